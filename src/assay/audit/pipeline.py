"""The order of an audit. Code fixes it; who answers at each stage is an argument."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from assay.audit.analysis import Analyst, rule_from_facts
from assay.audit.decisions import (
    BudgetInput,
    BudgetPlan,
    CoverageInput,
    TriageInput,
    Uncovered,
    decide_budget,
    decide_coverage,
    decide_triage,
)
from assay.audit.recon import map_project
from assay.audit.state import AuditRunState
from assay.audit.verification import Verifier, keep_static_evidence
from assay.engine.facts import Facts, Sink
from assay.engine.intake.scan import Scan
from assay.events import Listener, StageStarted, ignore
from assay.findings import Finding


def run_pipeline(
    scan: Scan,
    facts: Facts,
    *,
    token_budget: int = 0,
    analyst: Analyst = rule_from_facts,
    verifier: Verifier = keep_static_evidence,
    notify: Listener = ignore,
) -> AuditRunState:
    """Recon, D1, Analysis and D2 until D2 proceeds, D3, Verification. The gate turns the state into a report."""
    state = map_project(scan, facts)
    state.token_budget = token_budget
    state.budget_decision = decide_budget(_budget_input(state))

    notify(StageStarted("analysis"))
    pending = list(state.subjects)
    while True:
        _analyse(state, analyst, pending)
        decision = decide_coverage(_coverage_input(state, state.budget_decision.output))
        state.coverage_decisions.append(decision)
        if decision.output.action == "proceed":
            break
        targets = set(decision.output.target_files)
        pending = [sink.id for sink in decision.input.sinks_uncovered if sink.file in targets]

    notify(StageStarted("verification"))
    state.triage_decisions = [decide_triage(_triage_input(state, finding)) for finding in state.findings]
    state.rulings.update(verifier(state, state.triage_decisions))
    return state


def _analyse(state: AuditRunState, analyst: Analyst, candidates: Sequence[str]) -> None:
    before = len(state.rulings)
    state.rulings.update(analyst(state, candidates))
    state.covered_by_pass.append(len(state.rulings) - before)


def _budget_input(state: AuditRunState) -> BudgetInput:
    return BudgetInput(
        sink_total=state.coverage.sinks_found,
        reachable_count=sum(sink.reachability == "reachable" for sink in state.sinks.values()),
        file_count=state.coverage.files_scanned,
        token_budget_total=state.token_budget,
        tech_stack=state.recon.tech_stack,
    )


def _coverage_input(state: AuditRunState, plan: BudgetPlan) -> CoverageInput:
    uncovered = tuple(
        Uncovered(id=key, file=sink.file) for key, sink in state.sinks.items() if key not in state.rulings
    )
    return CoverageInput(
        sinks_total=state.coverage.sinks_found,
        sinks_covered=state.coverage.sinks_found - len(uncovered),
        sinks_uncovered=uncovered,
        iterations_left=plan.analysis_passes_max - len(state.covered_by_pass),
        budget_left=state.token_budget,
        idle_passes=sum(1 for _ in takewhile(lambda covered: not covered, reversed(state.covered_by_pass))),
    )


def _triage_input(state: AuditRunState, finding: Finding) -> TriageInput:
    subject = state.subjects[finding.id]
    return TriageInput(
        finding_id=finding.id,
        severity_prelim=finding.severity,
        fidelity=finding.fidelity,
        reachability=subject.reachability if isinstance(subject, Sink) else None,
        confidence=finding.confidence,
        source_located=any(step.role == "source" for step in finding.trace),
    )
