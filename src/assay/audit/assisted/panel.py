"""The panel of an audit with a model."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from assay.agents.session import Session
from assay.audit.assisted.analyst import Analyst
from assay.audit.assisted.estimate import PlanningPanel
from assay.audit.assisted.judge import Judge
from assay.audit.assisted.planner import Planner
from assay.audit.decisions import BudgetPlan, TriageDecision
from assay.audit.report import Redispatch
from assay.audit.state import NOT_REACHED, AuditRunState
from assay.audit.subjects import identify
from assay.engine.facts import Facts
from assay.engine.intake.scan import Scan
from assay.workspace import Workspace

_SECTIONS_OF_A_FILE = 2
"""Of a long file that the judge asks for. Both agents can read on with their tools."""


class ModelPanel(PlanningPanel):
    def __init__(self, workspace: Workspace, scan: Scan, facts: Facts, session: Session) -> None:
        super().__init__(Planner(workspace, scan, facts, session.settings, session.choices))
        self._session = session
        self._kept_for_verification = 0.0

    def tokens_left(self) -> int:
        budget = self._session.budget
        return 0 if budget.fault else self.planner.affordable(budget.tokens_left, budget.cost_left)

    def plan(self, state: AuditRunState, plan: BudgetPlan) -> None:
        self.planner.plan(state, plan)
        self._kept_for_verification = self.planner.budget * plan.verify_budget_share
        self._analyst = Analyst(state, self.planner, self._session, plan.per_file_depth, self._analysis_may_spend)
        self._judge = Judge(state, self.planner, self._session, plan.per_file_depth)

    def analyse(self, state: AuditRunState, candidates: Sequence[str]) -> None:
        self._analyst.analyse(candidates)

    def verify(self, state: AuditRunState, triage: Sequence[TriageDecision]) -> None:
        self._judge.verify(triage)

    def reopen(self, state: AuditRunState, requests: Sequence[Redispatch]) -> None:
        """What Verification asks for is paid from its own share."""
        self._kept_for_verification = 0
        sections = identify(
            replace(section, question=request.question, about=request.finding_id)
            for request in requests
            for file in request.files
            for section in self.planner.cut(file)[:_SECTIONS_OF_A_FILE]
        )
        state.subjects |= sections
        state.unruled |= dict.fromkeys(sections, NOT_REACHED)

    def _analysis_may_spend(self) -> bool:
        # After a fatal fault, the call itself fails, with the provider's message.
        return bool(self._session.budget.fault) or self.tokens_left() >= self._kept_for_verification
