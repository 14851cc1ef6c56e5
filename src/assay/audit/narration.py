"""The pipeline's decisions as events, each with one sentence for whoever watches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from assay.audit.decisions import BudgetDecision, CoverageDecision, TriageDecision, VerifyTier
from assay.events import Decided

_TIERS: dict[VerifyTier, str] = {
    "ladder_L2L3": "at the top (a judge, and a proof under `--prove`)",
    "cheap_judge": "in the middle (a judge)",
    "static_only": "at the bottom (static evidence only)",
}


def of_budget(decision: BudgetDecision) -> Decided:
    given, plan = decision.input, decision.output
    summary = f"Dangerous operations: {given.sink_total:,}, of which {given.reachable_count:,} are reachable."
    if given.token_budget_total:
        summary += (
            f" A budget of {given.token_budget_total:,} tokens pays for depth `{plan.per_file_depth}`, in at most "
            f"{plan.analysis_passes_max} passes."
        )
    return Decided("D1", summary, decision.decided_by == "model")


def of_coverage(decision: CoverageDecision) -> Decided:
    given, files = decision.input, decision.output.target_files
    summary = f"{given.sinks_covered:,} of {given.sinks_total:,} dangerous operations have a ruling."
    summary += f" Files that get another pass: {len(files):,}." if files else " On to verification."
    return Decided("D2", summary, decision.decided_by == "model")


def of_triage(decisions: Sequence[TriageDecision]) -> Decided:
    tiers = Counter(decision.verify_tier for decision in decisions)
    shares = ", ".join(f"{tiers[tier]:,} {words}" for tier, words in _TIERS.items() if tiers[tier])
    summary = f"Findings by tier of verification: {shares}." if shares else "There is no finding to verify."
    return Decided("D3", summary, any(decision.decided_by == "model" for decision in decisions))
