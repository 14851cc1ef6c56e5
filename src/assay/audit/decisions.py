"""The pipeline's three decisions. Each is a pure function, and the report records its input and output.

In a borderline case a model may advise. The `advised_*` functions clamp its advice to what the rule allows.
"""

from __future__ import annotations

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from assay.engine.facts import Reachability
from assay.findings import Fidelity, Severity

WEAK_CONFIDENCE = 0.4
"""Evidence under this confidence is weak."""

_FULL_DEPTH, _FUNCTION_DEPTH = 1.0, 0.3
_BUDGET_MARGIN, _CONFIDENCE_MARGIN = 0.1, 0.05


Depth: TypeAlias = Literal["file", "function", "slice"]
Decider: TypeAlias = Literal["rule", "model"]


class BudgetInput(Struct, frozen=True, kw_only=True):
    """`full_depth_tokens` is the estimated cost of an audit at full depth."""

    sink_total: int
    reachable_count: int
    file_count: int
    token_budget_total: int
    full_depth_tokens: int
    tech_stack: tuple[str, ...]


class BudgetPlan(Struct, frozen=True, kw_only=True):
    analysis_passes_max: int
    per_file_depth: Depth
    verify_budget_share: float


class BudgetDecision(Struct, frozen=True, kw_only=True):
    input: BudgetInput
    output: BudgetPlan
    decided_by: Decider = "rule"


def decide_budget(given: BudgetInput) -> BudgetDecision:
    """D1: how deep the analysis goes, from the share of a full-depth audit that the budget pays for."""
    budget, full_cost = given.token_budget_total, given.full_depth_tokens
    if budget >= _FULL_DEPTH * full_cost:
        plan = BudgetPlan(analysis_passes_max=3, per_file_depth="file", verify_budget_share=0.3)
    elif budget >= _FUNCTION_DEPTH * full_cost:
        plan = BudgetPlan(analysis_passes_max=2, per_file_depth="function", verify_budget_share=0.25)
    else:
        plan = BudgetPlan(analysis_passes_max=2, per_file_depth="slice", verify_budget_share=0.15)
    return BudgetDecision(input=given, output=plan)


def budget_options(given: BudgetInput) -> list[BudgetPlan]:
    """The plans that a slightly smaller or larger budget would get, shallowest first. Two make it borderline."""
    near = (round(given.token_budget_total / (1 + side * _BUDGET_MARGIN)) for side in (1, -1))
    return list(dict.fromkeys(decide_budget(replace(given, token_budget_total=tokens)).output for tokens in near))


def advised_budget(decision: BudgetDecision, advice: BudgetPlan) -> BudgetDecision:
    low, high = budget_options(decision.input)
    is_allowed = advice.per_file_depth in (low.per_file_depth, high.per_file_depth)
    plan = BudgetPlan(
        analysis_passes_max=max(low.analysis_passes_max, min(high.analysis_passes_max, advice.analysis_passes_max)),
        per_file_depth=(advice if is_allowed else decision.output).per_file_depth,
        verify_budget_share=max(low.verify_budget_share, min(high.verify_budget_share, advice.verify_budget_share)),
    )
    return replace(decision, output=plan, decided_by="model")


class Uncovered(Struct, frozen=True, kw_only=True):
    """A planned candidate with no ruling yet: a sink or, with a model, an entry point or a part of a file too."""

    id: str
    file: str


class CoverageInput(Struct, frozen=True, kw_only=True):
    """`idle_passes` counts the latest passes running that covered nothing new.

    `uncovered_tokens` is the estimated cost of a pass over all that is uncovered.
    """

    sinks_total: int
    sinks_covered: int
    sinks_uncovered: tuple[Uncovered, ...]
    iterations_left: int
    budget_left: int
    idle_passes: int
    uncovered_tokens: int = 0


class CoveragePlan(Struct, frozen=True, kw_only=True):
    action: Literal["re_dispatch", "proceed"]
    target_files: tuple[str, ...] = ()


class CoverageDecision(Struct, frozen=True, kw_only=True):
    input: CoverageInput
    output: CoveragePlan
    decided_by: Decider = "rule"


def decide_coverage(given: CoverageInput) -> CoverageDecision:
    """D2: whether the files with uncovered candidates get another pass."""
    spent = given.iterations_left <= 0 or given.budget_left <= 0
    if not given.sinks_uncovered or spent or given.idle_passes >= 2:
        return CoverageDecision(input=given, output=CoveragePlan(action="proceed"))
    files = tuple(sorted({sink.file for sink in given.sinks_uncovered}))
    return CoverageDecision(input=given, output=CoveragePlan(action="re_dispatch", target_files=files))


def is_coverage_borderline(decision: CoverageDecision) -> bool:
    return len(decision.output.target_files) > 1 and decision.input.budget_left < decision.input.uncovered_tokens


def advised_coverage(decision: CoverageDecision, advice: CoveragePlan) -> CoverageDecision:
    """It may choose among the files, and cannot end the loop."""
    files = tuple(sorted(set(advice.target_files) & set(decision.output.target_files)))
    if not files:
        return decision
    return replace(decision, output=replace(decision.output, target_files=files), decided_by="model")


VerifyTier: TypeAlias = Literal["static_only", "cheap_judge", "ladder_L2L3"]


class TriageInput(Struct, frozen=True, kw_only=True):
    """`reachability` is None for a finding that is not at a sink.

    `can_be_spared` says that the budget is tight, and that the engine and Analysis agree on the finding. `provable`
    says that proof is on and has an oracle for the class, which costs no tokens whatever the severity.
    """

    finding_id: str
    severity_prelim: Severity
    fidelity: Fidelity
    reachability: Reachability | None
    confidence: float
    source_located: bool
    can_be_spared: bool = False
    provable: bool = False


class TriageDecision(Struct, frozen=True, kw_only=True):
    input: TriageInput
    verify_tier: VerifyTier
    decided_by: Decider = "rule"


class TriagePlan(Struct, frozen=True, kw_only=True):
    verify_tier: VerifyTier


def decide_triage(given: TriageInput) -> TriageDecision:
    """D3: how much verification a finding gets."""
    weak = not given.source_located or given.confidence < WEAK_CONFIDENCE
    if (given.reachability == "unknown" and weak) or (given.can_be_spared and given.severity_prelim != "critical"):
        return TriageDecision(input=given, verify_tier="static_only")
    if given.reachability == "reachable" and (given.provable or given.severity_prelim in ("critical", "high")):
        return TriageDecision(input=given, verify_tier="ladder_L2L3")
    return TriageDecision(input=given, verify_tier="cheap_judge")


def triage_options(given: TriageInput) -> list[VerifyTier]:
    """The tiers that a slightly lower or higher confidence would get. Two make it borderline."""
    near = (round(given.confidence + side * _CONFIDENCE_MARGIN, 3) for side in (-1, 1))
    return list(dict.fromkeys(decide_triage(replace(given, confidence=value)).verify_tier for value in near))


def advised_triage(decision: TriageDecision, advice: TriagePlan) -> TriageDecision:
    if advice.verify_tier not in triage_options(decision.input):
        return decision
    return replace(decision, verify_tier=advice.verify_tier, decided_by="model")
