import pytest
from msgspec.structs import astuple

from assay.audit import decisions as d


@pytest.mark.parametrize(
    ("sinks", "budget", "plan"),
    [
        (10, 40_000, (3, "file", 0.3)),
        (10, 39_999, (2, "function", 0.25)),
        (10, 12_000, (2, "function", 0.25)),
        (10, 11_999, (2, "slice", 0.15)),
        (10, 0, (2, "slice", 0.15)),
        (0, 0, (3, "file", 0.3)),
    ],
)
def test_depth_follows_the_budget(sinks, budget, plan):
    given = d.BudgetInput(
        sink_total=sinks,
        reachable_count=0,
        file_count=1,
        token_budget_total=budget,
        full_depth_tokens=4_000 * sinks,
        tech_stack=(),
    )
    assert astuple(d.decide_budget(given).output) == plan


@pytest.mark.parametrize(
    ("files", "iterations", "budget", "idle", "plan"),
    [
        ("bab", 1, 10, 1, ("re_dispatch", ("a", "b"))),
        ("", 1, 10, 0, ("proceed", ())),
        ("a", 0, 10, 0, ("proceed", ())),
        ("a", 1, 0, 0, ("proceed", ())),
        ("a", 1, 10, 2, ("proceed", ())),
    ],
)
def test_uncovered_sinks_get_another_pass_while_that_can_help(files, iterations, budget, idle, plan):
    given = d.CoverageInput(
        sinks_total=3,
        sinks_covered=3 - len(files),
        sinks_uncovered=tuple(d.Uncovered(id=str(n), file=file) for n, file in enumerate(files)),
        iterations_left=iterations,
        budget_left=budget,
        idle_passes=idle,
    )
    assert astuple(d.decide_coverage(given).output) == plan


@pytest.mark.parametrize(
    ("severity", "reachability", "confidence", "located", "tier"),
    [
        ("critical", "unknown", 0.9, False, "static_only"),
        ("critical", "unknown", 0.39, True, "static_only"),
        ("critical", "unknown", 0.4, True, "cheap_judge"),
        ("critical", "reachable", 0.1, True, "ladder_L2L3"),
        ("high", "reachable", 0.9, True, "ladder_L2L3"),
        ("medium", "reachable", 0.9, True, "cheap_judge"),
        ("critical", None, 0.1, False, "cheap_judge"),
    ],
)
def test_triage(severity, reachability, confidence, located, tier):
    given = d.TriageInput(
        finding_id="f",
        severity_prelim=severity,
        fidelity="static-only",
        reachability=reachability,
        confidence=confidence,
        source_located=located,
    )
    assert d.decide_triage(given).verify_tier == tier
