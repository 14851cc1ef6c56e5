"""Holds rounds until the stopping rules end the review, and sums it up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

import msgspec

from assay.agents.session import Session
from assay.events import RoundEnded, StageStarted
from assay.review import stopping
from assay.review.briefing import Briefing
from assay.review.conclusions import points_of
from assay.review.evidence import evidence
from assay.review.ledger import Ledger
from assay.review.panel import Panel
from assay.review.plan import Plan
from assay.review.report import Choice, DriftMetrics, Ending, Review, Round

EXTRA_ROUNDS = 2


def run_rounds(plan: Plan, briefing: Briefing, session: Session, ask: Callable[[Review], Choice]) -> Review:
    """`ask` is shown the review so far when its rounds are spent."""
    panel = Panel(plan, briefing, session, Ledger(evidence(plan, briefing, session.notify)))
    history: list[Round] = []
    rules, is_refocus = plan.rules, False

    def so_far(ending: Ending) -> Review:
        return _sum_up(plan, history, ending, panel, session)

    while True:
        session.notify(StageStarted("analysis"))
        history.append(session.run(panel.hold(len(stopping.held(history)) + 1, is_refocus=is_refocus)))
        session.notify(_announcement(history[-1]))
        session.save(msgspec.to_builtins(so_far("unfinished")))
        decision = stopping.decide(history, rules)
        if decision == "exhausted":
            if (choice := ask(so_far("degraded"))) != "extend":
                return so_far("overridden_by_user" if choice == "accept" else "degraded")
            rules = replace(rules, max_rounds=rules.max_rounds + EXTRA_ROUNDS)
            decision = stopping.decide(history, rules)
        if decision not in ("continue", "refocus", "exhausted"):
            return so_far(decision)
        is_refocus = decision == "refocus"


def _announcement(held: Round) -> RoundEnded:
    return RoundEnded(
        number=held.number,
        void=held.void,
        is_refocus=held.is_refocus,
        votes=dict(held.votes),
        skipped=held.skipped,
        conclusions=len(held.conclusions),
        added=len(held.added),
        removed=len(held.removed),
        open_objections=len(held.open_objections),
        drift_ratio=held.drift_ratio,
    )


def _sum_up(plan: Plan, history: Sequence[Round], ending: Ending, panel: Panel, session: Session) -> Review:
    rounds, conclusions = stopping.held(history), stopping.result(history, ending)
    shortfall = stopping.shortfall(history, ending, plan.rules)
    amends = plan.checkpoint.name == "mid_post_spec"
    return Review(
        checkpoint=plan.checkpoint.name,
        verdict=stopping.verdict(history, ending, plan.rules),
        ending=ending,
        change_id=plan.change_id,
        context=plan.subject.name,
        mode=plan.rules.mode,
        agents=plan.team.members,
        blocking=plan.blocking,
        complete=shortfall is None,
        incomplete_reasons=(shortfall,) if shortfall else (),
        rounds=len(rounds),
        converged=ending == "converged",
        oscillation=ending == "oscillation",
        overridden_by_user=ending == "overridden_by_user",
        degraded=ending == "degraded",
        drift_terminated=ending == "drift_terminated",
        drift_check_skipped=any(each.drift_check_skipped for each in rounds),
        drift_warning=any(each.drift_warning for each in rounds),
        conclusions=conclusions,
        objections=history[-1].objections,
        amendment=tuple(dict.fromkeys(point.fix for point in points_of(conclusions) if amends and point.fix)),
        notes=plan.notes,
        history=tuple(history),
        drift_metrics=DriftMetrics(
            enabled=plan.guards_drift,
            anchor=plan.anchor if plan.guards_drift else None,
            drift_anchor_missing=plan.guards_drift and plan.anchor is None,
            ratios=tuple(each.drift_ratio for each in rounds),
            labels=dict(sorted(panel.labels.items())),
        ),
        usage=session.budget.usage,
        run_id=session.run_id,
        timestamp=datetime.now(UTC).isoformat(timespec="milliseconds"),
    )
