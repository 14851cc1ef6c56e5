"""One run of a suite, and how it differs from an earlier one. Its JSON serves as a later run's baseline."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from assay.errors import ExitCode, UsageError
from assay.scoreboard.metrics import Accuracy, Band, SeverityAgreement
from assay.scoreboard.outcomes import Outcome
from assay.scoreboard.scanner import Cost

F1_TOLERANCE = 1.0


class Comparison(Struct, frozen=True, kw_only=True):
    """`changes` is this run less the baseline. `appeared` and `disappeared` are the misses and extras that differ.

    `cost_changes` is the same for tokens, mistakes and time, which compares two models or two ways of calling tools.
    """

    regressed: bool
    changes: dict[str, int | float]
    cost_changes: dict[str, int | float] = {}
    appeared: tuple[Outcome, ...]
    disappeared: tuple[Outcome, ...]


class Scorecard(Struct, frozen=True, kw_only=True):
    """`figures` are those of the suite's matching rule. A suite without labels has no `overall` accuracy."""

    suite: str
    assay_version: str
    figures: dict[str, int | float]
    overall: Accuracy | None
    by_cwe: dict[int, Accuracy]
    severity_agreement: SeverityAgreement | None
    calibration: tuple[Band, ...]
    sink_coverage: float
    cost: Cost
    outcomes: tuple[Outcome, ...]
    comparison: Comparison | None = None

    @property
    def exit_code(self) -> ExitCode:
        if self.comparison and self.comparison.regressed:
            return ExitCode.FINDINGS
        return ExitCode.INCOMPLETE if self.cost.failed else ExitCode.CLEAN

    def headline(self) -> dict[str, int | float]:
        return (msgspec.structs.asdict(self.overall) if self.overall else {}) | self.figures


def load_baseline(file: Path, suite: str) -> Scorecard:
    try:
        baseline = msgspec.json.decode(file.read_bytes(), type=Scorecard)
    except OSError as error:
        raise UsageError(f"cannot read the baseline {file}: {error.strerror}") from None
    except msgspec.DecodeError as error:
        raise UsageError(f"{file} is not the JSON of an `assay eval` run: {error}") from None
    if baseline.suite != suite:
        raise UsageError(f"the baseline {file} is of the suite {baseline.suite!r}, not {suite!r}")
    return baseline


def compare(current: Scorecard, baseline: Scorecard) -> Comparison:
    before, spent_before = baseline.headline(), baseline.cost.figures()
    changes = {key: round(value - before[key], 1) for key, value in current.headline().items() if key in before}
    return Comparison(
        regressed=changes.get("f1", 0) < -F1_TOLERANCE,
        changes=changes,
        cost_changes={key: round(value - spent_before[key], 1) for key, value in current.cost.figures().items()},
        appeared=_faults_only_in(current.outcomes, baseline.outcomes),
        disappeared=_faults_only_in(baseline.outcomes, current.outcomes),
    )


def _faults_only_in(these: Sequence[Outcome], those: Sequence[Outcome]) -> tuple[Outcome, ...]:
    """A change of confidence or severity does not make an outcome new."""
    spare = Counter(map(_identity, those))
    only = []
    for outcome in these:
        spare[_identity(outcome)] -= 1
        if outcome.kind != "hit" and spare[_identity(outcome)] < 0:
            only.append(outcome)
    return tuple(only)


def _identity(outcome: Outcome) -> tuple[str, str, str, int, int]:
    return outcome.kind, outcome.target, outcome.file, outcome.line, outcome.cwe
