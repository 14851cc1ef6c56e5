"""Every fact of a run. Stages hand over by candidate id."""

from __future__ import annotations

from dataclasses import dataclass, field

from msgspec import Struct

from assay.agents.usage import Usage
from assay.audit.decisions import BudgetDecision, CoverageDecision, TriageDecision
from assay.audit.report import Coverage, Recon, Redispatch
from assay.audit.subjects import Section, Subject
from assay.engine.facts import Sink
from assay.findings import Finding

NOT_REACHED = "the run ended first"


class Ruling(Struct, frozen=True, kw_only=True):
    """The answer for one candidate: its own finding, the ids of those `found` while it was read, or else safe."""

    reason: str
    finding: Finding | None = None
    found: tuple[str, ...] = ()


@dataclass(kw_only=True)
class AuditRunState:
    """`subjects` and `rulings` are keyed by candidate id. A candidate with no ruling is unreviewed.

    `unruled` holds the candidates that wait for Analysis, and `unjudged` the findings that wait for Verification, each
    with the cause. `agreed` holds the engine's findings that Analysis found too. `same_as` ties a finding to one that
    the same fix mends. `bus` holds the requests that go back from Verification to Analysis. `stopped` says why the
    pipeline did not reach its end.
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
    files_read: set[str] = field(default_factory=set)
    findings_dropped: int = 0
    stopped: str = ""
    usage: Usage = field(default_factory=Usage)
    budget_decision: BudgetDecision | None = None
    coverage_decisions: list[CoverageDecision] = field(default_factory=list)
    triage_decisions: list[TriageDecision] = field(default_factory=list)

    @property
    def sinks(self) -> dict[str, Sink]:
        return {key: subject for key, subject in self.subjects.items() if isinstance(subject, Sink)}

    @property
    def sections(self) -> dict[str, Section]:
        return {key: subject for key, subject in self.subjects.items() if isinstance(subject, Section)}

    @property
    def findings(self) -> list[Finding]:
        return [ruling.finding for ruling in self.rulings.values() if ruling.finding]
