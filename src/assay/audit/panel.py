"""Who answers at each stage of the pipeline."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from assay.audit.decisions import BudgetDecision, BudgetPlan, CoverageDecision, TriageDecision
from assay.audit.report import Redispatch
from assay.audit.state import AuditRunState
from assay.events import Listener
from assay.findings import Finding

if TYPE_CHECKING:
    from assay.audit.proof.ladder import Ladder


class Panel:
    """The panel of an audit without a model: it has no budget, and leaves the engine's rulings as they are."""

    ladder: Ladder | None = None
    """Set under `--prove`."""

    def tokens_left(self) -> int:
        return 0

    def full_depth_tokens(self, state: AuditRunState) -> int:
        return 0

    def uncovered_tokens(self, state: AuditRunState, plan: BudgetPlan) -> int:
        return 0

    def review_budget(self, decision: BudgetDecision) -> BudgetDecision:
        """Each review gives the rule's decision, or in a borderline case a model's."""
        return decision

    def review_coverage(self, decision: CoverageDecision) -> CoverageDecision:
        return decision

    def review_triage(self, decision: TriageDecision, finding: Finding) -> TriageDecision:
        return decision

    def plan(self, state: AuditRunState, plan: BudgetPlan) -> None:
        """Put the candidates that the budget pays for in `state.unruled`."""

    def analyse(self, state: AuditRunState, candidates: Sequence[str]) -> None:
        """One pass. Each candidate that gets a valid ruling leaves `state.unruled`."""

    def can_prove(self, finding: Finding) -> bool:
        return bool(self.ladder and self.ladder.has_oracle(finding))

    def prove(self, state: AuditRunState, triage: list[TriageDecision], notify: Listener) -> list[TriageDecision]:
        """Gives those that are not confirmed, so no model can overrule a proof."""
        return self.ladder.climb(state, triage, notify) if self.ladder else triage

    def verify(self, state: AuditRunState, triage: Sequence[TriageDecision]) -> None:
        """Test each finding as far as its tier says, or post a request for more context on `state.bus`."""

    def reopen(self, state: AuditRunState, requests: Sequence[Redispatch]) -> None:
        """Put the files that these requests name in `state.unruled`."""
