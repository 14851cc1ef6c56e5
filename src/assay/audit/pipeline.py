"""The order of an audit. Code fixes it; who answers at each stage is an argument."""

from __future__ import annotations

from collections.abc import Collection
from itertools import takewhile

from assay.audit import narration
from assay.audit.analysis import rule_from_facts
from assay.audit.decisions import (
    BudgetDecision,
    BudgetInput,
    BudgetPlan,
    CoverageInput,
    TriageInput,
    Uncovered,
    decide_budget,
    decide_coverage,
    decide_triage,
)
from assay.audit.panel import Panel
from assay.audit.recon import map_project
from assay.audit.state import AuditRunState
from assay.audit.subjects import file_of
from assay.engine.facts import Facts, Sink
from assay.engine.intake.scan import Scan
from assay.events import Covered, Listener, StageStarted, ignore
from assay.findings import Finding


def start(scan: Scan, facts: Facts) -> AuditRunState:
    """Recon, and the engine's own rulings."""
    state = map_project(scan, facts)
    state.rulings = rule_from_facts(state)
    return state


def run_pipeline(state: AuditRunState, panel: Panel, notify: Listener = ignore) -> None:
    """D1, Analysis until D2 proceeds, D3, Verification, and once more for what Verification asked for."""
    state.budget_decision = panel.review_budget(plan_budget(state, panel))
    notify(narration.of_budget(state.budget_decision))
    plan = state.budget_decision.output
    panel.plan(state, plan)
    _cover(state, panel, plan, notify, list(state.unruled))
    _verify(state, panel, plan, notify, ())
    if state.bus:
        asking = {request.finding_id for request in state.bus}
        panel.reopen(state, state.bus)
        _cover(state, panel, plan, notify, None)
        _verify(state, panel, plan, notify, asking)


def plan_budget(state: AuditRunState, panel: Panel) -> BudgetDecision:
    return decide_budget(
        BudgetInput(
            sink_total=state.coverage.sinks_found,
            reachable_count=sum(sink.reachability == "reachable" for sink in state.sinks.values()),
            file_count=state.coverage.files_scanned,
            token_budget_total=panel.tokens_left(),
            full_depth_tokens=panel.full_depth_tokens(state),
            tech_stack=state.recon.tech_stack,
        )
    )


def _cover(state: AuditRunState, panel: Panel, plan: BudgetPlan, notify: Listener, pending: list[str] | None) -> None:
    """Passes of Analysis, until D2 proceeds. With no `pending` candidates given, D2 chooses the first pass too."""
    notify(StageStarted("analysis"))
    notify(_covered(state))
    covered_by_pass: list[int] = []
    while True:
        if pending is not None:
            before = len(state.unruled)
            panel.analyse(state, pending)
            covered_by_pass.append(before - len(state.unruled))
        decision = panel.review_coverage(decide_coverage(_coverage_input(state, plan, covered_by_pass, panel)))
        state.coverage_decisions.append(decision)
        notify(_covered(state))
        notify(narration.of_coverage(decision))
        if decision.output.action == "proceed":
            return
        targets = set(decision.output.target_files)
        pending = [candidate.id for candidate in decision.input.sinks_uncovered if candidate.file in targets]


def _verify(state: AuditRunState, panel: Panel, plan: BudgetPlan, notify: Listener, again: Collection[str]) -> None:
    notify(StageStarted("verification"))
    repeated = [decision for decision in state.triage_decisions if decision.input.finding_id in again]
    seen = {decision.input.finding_id for decision in state.triage_decisions}
    fresh = [
        panel.review_triage(decide_triage(_triage_input(state, plan, found, panel)), found)
        for found in state.findings
        if found.id not in seen and found.id not in state.sifting.held
    ]
    state.triage_decisions += fresh
    notify(narration.of_triage([*repeated, *fresh]))
    panel.verify(state, panel.prove(state, [*repeated, *fresh], notify))


def _covered(state: AuditRunState) -> Covered:
    sinks = state.sinks
    ruled = sum(key in state.rulings and key not in state.unruled for key in sinks)
    return Covered(state.coverage.files_scanned, len(sinks), ruled)


def _coverage_input(state: AuditRunState, plan: BudgetPlan, covered_by_pass: list[int], panel: Panel) -> CoverageInput:
    covered = _covered(state)
    return CoverageInput(
        sinks_total=covered.sinks,
        sinks_covered=covered.ruled,
        sinks_uncovered=tuple(Uncovered(id=key, file=file_of(state.subjects[key])) for key in state.unruled),
        iterations_left=plan.analysis_passes_max - len(covered_by_pass),
        budget_left=panel.tokens_left(),
        uncovered_tokens=panel.uncovered_tokens(state, plan),
        idle_passes=sum(1 for _ in takewhile(lambda covered: not covered, reversed(covered_by_pass))),
    )


def _triage_input(state: AuditRunState, plan: BudgetPlan, finding: Finding, panel: Panel) -> TriageInput:
    subject = state.subjects[finding.id]
    return TriageInput(
        finding_id=finding.id,
        severity_prelim=finding.severity,
        fidelity=finding.fidelity,
        reachability=subject.reachability if isinstance(subject, Sink) else None,
        confidence=finding.confidence,
        source_located=any(step.role == "source" for step in finding.trace),
        can_be_spared=plan.per_file_depth == "slice" and finding.id in state.agreed,
        provable=panel.can_prove(finding),
    )
