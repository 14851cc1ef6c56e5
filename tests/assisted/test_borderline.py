"""A model's advice on a borderline decision, over HTTP."""

import pytest
from msgspec.structs import astuple

from assay.audit.assisted.planner import Planner
from tests.assisted.shop import EXPECTED, Model, cite, flaw, listed
from tests.model_server import Reply, answer


def advising(step, model=None):
    return lambda seen: step if "You are the planner" in seen.text else (model or Model())(seen)


def plan(passes, depth, share):
    return answer(analysis_passes_max=passes, per_file_depth=depth, verify_budget_share=share)


@pytest.mark.parametrize(
    ("full_cost", "step", "decided", "by"),
    [
        (1_050_000, plan(3, "file", 0.3), (3, "file", 0.3), "model"),
        (1_050_000, plan(99, "slice", 0.0), (3, "function", 0.25), "model"),
        (1_050_000, Reply("No idea."), (2, "function", 0.25), "rule"),
        (1_200_000, plan(3, "file", 0.3), (2, "function", 0.25), "rule"),
    ],
)
def test_d1_near_a_step_takes_clamped_advice(serve, audit, monkeypatch, full_cost, step, decided, by):
    monkeypatch.setattr(Planner, "full_depth_tokens", lambda *_: full_cost)
    report = audit(serve(advising(step)))
    assert (astuple(report.decisions.d1.output), report.decisions.d1.decided_by) == (decided, by)
    assert (listed(report.findings), report.complete) == (EXPECTED, True)


@pytest.mark.parametrize(("named", "files"), [(["store.py", "other.py"], ("store.py",)), ([], ("app.py", "store.py"))])
def test_d2_lets_a_model_choose_among_the_files_but_not_stop(serve, audit, monkeypatch, named, files):
    monkeypatch.setattr(Planner, "cost_of", lambda *_: 2_000_000)
    report = audit(serve(advising(answer(action="proceed", target_files=named), Model({"Section": None}))))
    assert astuple(report.decisions.d2[0].output) == ("re_dispatch", files)


@pytest.mark.parametrize(("tier", "verdict"), [("cheap_judge", "likely"), ("ladder_L2L3", "uncertain")])
def test_d3_near_the_threshold_takes_an_allowed_tier(serve, audit, tier, verdict):
    weak = flaw("command-injection", cite("tar cf"), source=cite("def backup"), confidence="low")
    server = serve(advising(answer(verify_tier=tier), Model({"in backup": [weak]})))
    assert [each.verdict for each in audit(server, report_unverified=True).findings if each.line == 20] == [verdict]
    server.requests.clear()
    audit(server)
    assert server.requests == []
