"""What every matching rule produces: hits, misses and extras."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from assay import catalog
from assay.findings import Finding, Severity

Kind: TypeAlias = Literal["hit", "miss", "extra", "unlabelled"]

# Labellers and tools name one flaw by neighbouring CWEs.
_FAMILIES = (
    (22, 23, 35, 36, 73, 98),
    (77, 78, 88),
    (79, 80, 83),
    (89, 564, 943),
    (94, 95, 96, 917, 1336),
    (326, 327, 329),
    (327, 328, 916),
    (330, 338),
    (611, 776),
    (915, 1321),
)


class Outcome(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A label, a finding or the two matched. It is located at the label where there is one; line 0 is a whole file."""

    kind: Kind
    target: str
    file: str
    line: int
    cwe: int
    confidence: float | None = None
    severity: Severity | None = None
    labelled_severity: Severity | None = None


class Result(Struct, frozen=True):
    """`figures` are those that only this matching rule defines."""

    outcomes: list[Outcome]
    figures: dict[str, int | float]


def unmatched(kind: Kind, target: str, finding: Finding) -> Outcome:
    """The outcome of a finding that has no label."""
    return Outcome(
        kind=kind,
        target=target,
        file=finding.file,
        line=finding.line,
        cwe=finding.cwe,
        confidence=finding.confidence,
        severity=finding.severity,
    )


def judge(
    target: str,
    file: str,
    line: int,
    cwes: Sequence[int],
    matches: Sequence[Finding],
    *,
    flawed: bool,
    severity: Severity | None = None,
) -> list[Outcome]:
    """The outcome of a label, given the findings that match it. Safe code that was left alone has none."""
    if not matches:
        return [Outcome(kind="miss", target=target, file=file, line=line, cwe=_reported_as(cwes))] if flawed else []
    best = max(matches, key=lambda finding: finding.confidence)
    outcome = Outcome(
        kind="hit" if flawed else "extra",
        target=target,
        file=file,
        line=line,
        cwe=best.cwe,
        confidence=best.confidence,
        severity=best.severity,
        labelled_severity=severity,
    )
    return [outcome]


def of_family(findings: Iterable[Finding], cwes: Sequence[int]) -> list[Finding]:
    """The findings whose CWE is one of `cwes` or a neighbour of one."""
    accepted = set(cwes).union(*(family for family in _FAMILIES if not set(cwes).isdisjoint(family)))
    return [finding for finding in findings if finding.cwe in accepted]


def classes_of(cwe: int) -> list[str]:
    return [rule for rule in catalog.ids() if catalog.weakness(rule).cwe == cwe]


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def _reported_as(cwes: Sequence[int]) -> int:
    """The CWE under which Assay would have reported a label, so that a class's misses and hits share a row."""
    return next((cwe for cwe in cwes if classes_of(cwe)), cwes[0])
