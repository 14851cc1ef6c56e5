"""The panel of an audit with a model."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from assay.agents.session import Session
from assay.audit import decisions
from assay.audit.assisted.adviser import advise
from assay.audit.assisted.analyst import Analyst
from assay.audit.assisted.estimate import PlanningPanel
from assay.audit.assisted.judge import Judge
from assay.audit.assisted.planner import Planner
from assay.audit.decisions import BudgetDecision, BudgetPlan, CoverageDecision, TriageDecision, TriagePlan
from assay.audit.report import Redispatch
from assay.audit.state import NOT_REACHED, AuditRunState
from assay.audit.subjects import identify
from assay.engine.facts import Facts
from assay.engine.intake.scan import Scan
from assay.findings import Finding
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

    def uncovered_tokens(self, state: AuditRunState, plan: BudgetPlan) -> int:
        return self.planner.cost_of(state, state.unruled, plan.per_file_depth)

    def review_budget(self, decision: BudgetDecision) -> BudgetDecision:
        if len(options := decisions.budget_options(decision.input)) == 1:
            return decision
        question = f"How deep should the analysis go? Stay between {options[0]} and {options[1]}."
        advice = advise(self._session, question, decision.input, decision.output)
        return decisions.advised_budget(decision, advice) if advice else decision

    def review_coverage(self, decision: CoverageDecision) -> CoverageDecision:
        if not decisions.is_coverage_borderline(decision):
            return decision
        question = "The budget left pays for only some of these files. Which should be analysed next? Name one or more."
        advice = advise(self._session, question, decision.input, decision.output)
        return decisions.advised_coverage(decision, advice) if advice else decision

    def review_triage(self, decision: TriageDecision, finding: Finding) -> TriageDecision:
        if len(options := decisions.triage_options(decision.input)) == 1:
            return decision
        question = f"Is this finding worth a judge's time? Choose {' or '.join(options)}."
        given = {"triage": decision.input, "rule": finding.rule, "message": finding.message}
        advice = advise(self._session, question, given, TriagePlan(verify_tier=decision.verify_tier))
        return decisions.advised_triage(decision, advice) if advice else decision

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
