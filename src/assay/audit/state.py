"""Every fact of a run. Stages hand over by candidate id."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct

from assay.agents.usage import Usage
from assay.audit.decisions import BudgetDecision, CoverageDecision, TriageDecision
from assay.audit.report import Coverage, Diff, Recon, Redispatch
from assay.audit.subjects import Section, Subject, file_of
from assay.engine.facts import Sink
from assay.findings import Finding

NOT_REACHED = "the run ended first"


class Ruling(Struct, frozen=True, kw_only=True):
    """The answer for one candidate: its own finding, the ids of those `found` while it was read, or else safe."""

    reason: str
    finding: Finding | None = None
    found: tuple[str, ...] = ()


class Held(NamedTuple):
    """What keeps a finding out of the report's list."""

    by: Literal["selection", "base", "inline", "dismissal", "baseline"]
    reason: str = ""


class Sifting(NamedTuple):
    """By finding id: what is `held` back, and why a known finding is `worse`. `is_changed` takes a file."""

    held: Mapping[str, Held] = {}
    worse: Mapping[str, str] = {}
    diff: Diff | None = None
    is_changed: Callable[[str], bool] = lambda file: True


@dataclass(kw_only=True)
class AuditRunState:
    """`subjects` and `rulings` are keyed by candidate id. A candidate with no ruling is unreviewed.

    `unruled` holds the candidates that wait for Analysis, and `unjudged` the findings that wait for Verification, each
    with the cause. `agreed` holds the engine's findings that Analysis found too. `same_as` ties a finding to one that
    the same fix mends. `bus` holds the requests that go back from Verification to Analysis. `stopped` says why the
    pipeline did not reach its end. Of imported results, `refuted` are those that the engine shows to be safe, and
    `unplaced` name no line of the tree.
    """

    recon: Recon
    coverage: Coverage
    subjects: dict[str, Subject]
    rulings: dict[str, Ruling] = field(default_factory=dict)
    unruled: dict[str, str] = field(default_factory=dict)
    unjudged: dict[str, str] = field(default_factory=dict)
    agreed: set[str] = field(default_factory=set)
    same_as: dict[str, str] = field(default_factory=dict)
    bus: list[Redispatch] = field(default_factory=list)
    sifting: Sifting = field(default_factory=Sifting)
    refuted: list[Finding] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    files_read: set[str] = field(default_factory=set)
    findings_dropped: int = 0
    stopped: str = ""
    usage: Usage = field(default_factory=Usage)
    budget_decision: BudgetDecision | None = None
    coverage_decisions: list[CoverageDecision] = field(default_factory=list)
    triage_decisions: list[TriageDecision] = field(default_factory=list)

    def is_spared(self, key: str) -> bool:
        """Whether a model's answer could not show in the report: its finding is held back, or it did not change."""
        subject = self.subjects[key]
        if key in self.rulings or (isinstance(subject, Section) and subject.unread):
            return key in self.sifting.held
        files = (file_of(subject), *(step.file for step in (subject.trace if isinstance(subject, Sink) else ())))
        return not any(map(self.sifting.is_changed, files))

    @property
    def sinks(self) -> dict[str, Sink]:
        return {key: subject for key, subject in self.subjects.items() if isinstance(subject, Sink)}

    @property
    def sections(self) -> dict[str, Section]:
        return {key: subject for key, subject in self.subjects.items() if isinstance(subject, Section)}

    @property
    def findings(self) -> list[Finding]:
        return [ruling.finding for ruling in self.rulings.values() if ruling.finding]
