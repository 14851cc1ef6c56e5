"""What an audit with a model would spend."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct

from assay.agents.usage import Usage
from assay.audit.assisted.batches import Batch
from assay.audit.assisted.planner import Planner
from assay.audit.assisted.roles import Role
from assay.audit.decisions import BudgetDecision
from assay.audit.panel import Panel
from assay.audit.pipeline import plan_budget
from assay.audit.state import AuditRunState
from assay.findings import Finding


class Estimate(Struct, frozen=True, kw_only=True):
    """One pass of Analysis over the `planned` candidates, and one vote on each of the engine's findings.

    `thorough` is both with a turn of tools in each request, which sends it again, and twice the votes, for the findings
    that Analysis adds and those that need three. Remembered rulings and providers' caches make either less.
    """

    d1: BudgetDecision
    planned: int
    analysis: Usage
    verification: Usage
    thorough: Usage


class PlanningPanel(Panel):
    """The stages that need no call."""

    def __init__(self, planner: Planner) -> None:
        self.planner = planner

    def tokens_left(self) -> int:
        return self.planner.budget

    def full_depth_tokens(self, state: AuditRunState) -> int:
        return self.planner.full_depth_tokens(state)


def estimate_audit(state: AuditRunState, planner: Planner) -> Estimate:
    decision = plan_budget(state, PlanningPanel(planner))
    planner.plan(state, decision.output)
    depth, questions = decision.output.per_file_depth, planner.questions
    analysed = planner.analyst.batches(questions.candidate(state, key, depth) for key in state.unruled)
    judged = planner.judge.batches(questions.finding(found, depth, (), last_look=False) for found in state.findings)
    analysis = _usage(planner.analyst, analysed, state.findings)
    verification = _usage(planner.judge, judged, state.findings)
    without_tools = analysis + verification + verification
    return Estimate(
        d1=decision,
        planned=len(state.unruled),
        analysis=analysis,
        verification=verification,
        thorough=without_tools + without_tools,
    )


def _usage(role: Role, batches: Iterable[Batch], findings: Sequence[Finding]) -> Usage:
    return sum(
        (role.agent.estimate(role.choice, role.prompt(batch, findings), batch.reply_tokens) for batch in batches),
        Usage(),
    )
