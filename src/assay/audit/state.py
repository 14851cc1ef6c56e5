"""Every fact of a run. Stages hand over by candidate id."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TypeAlias

from msgspec import Struct

from assay.audit.decisions import BudgetDecision, CoverageDecision, TriageDecision
from assay.audit.report import Coverage, Recon
from assay.engine.facts import EntryPoint, Flaw, Sink
from assay.engine.scope import Skipped
from assay.findings import Finding

Subject: TypeAlias = Sink | Flaw | EntryPoint | Skipped
"""The fact behind a candidate. A `Skipped` is a file in scope that the engine did not analyse."""


class Ruling(Struct, frozen=True, kw_only=True):
    """The answer for one candidate: a finding, or else safe."""

    reason: str
    finding: Finding | None = None


@dataclass(kw_only=True)
class AuditRunState:
    """`subjects` and `rulings` are keyed by candidate id. A candidate with no ruling is unreviewed."""

    recon: Recon
    coverage: Coverage
    subjects: dict[str, Subject]
    token_budget: int = 0
    rulings: dict[str, Ruling] = field(default_factory=dict)
    covered_by_pass: list[int] = field(default_factory=list)
    budget_decision: BudgetDecision | None = None
    coverage_decisions: list[CoverageDecision] = field(default_factory=list)
    triage_decisions: list[TriageDecision] = field(default_factory=list)

    @property
    def sinks(self) -> dict[str, Sink]:
        return {key: subject for key, subject in self.subjects.items() if isinstance(subject, Sink)}

    @property
    def findings(self) -> list[Finding]:
        return [ruling.finding for ruling in self.rulings.values() if ruling.finding]
