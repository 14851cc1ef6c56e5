"""Faults, the memory of answers and the caps, over HTTP."""

import itertools
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assay.audit.gate import exit_code
from tests.assisted.shop import APP, EXPECTED, SQL, Model, is_judge, listed, questions
from tests.model_server import DROP, REFUSAL, Fault, Garbage, Reply
from tests.trees import write_tree


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (Garbage(), "local: "),
        (Reply("All is well {"), "no valid answer"),
        (REFUSAL, "refused"),
        (Fault(429, "slow down"), "slow down"),
        (Fault(401, "wrong key"), "wrong key"),
        (DROP, "local: "),
    ],
    ids=["garbage", "prose", "refusal", "429", "401", "dropped"],
)
def test_the_engines_findings_survive_a_fault_and_nothing_looks_clean(serve, audit, step, cause):
    server = serve(lambda seen: step)
    report = audit(server, max_tokens=10**7)
    assert (listed(report.findings), exit_code(report, "none")) == (SQL, 3)
    assert cause in report.incomplete_reasons[0]
    assert report.coverage.entry_points.unreviewed == 3
    if cause == "wrong key":
        assert len(server.requests) == 1


def test_a_rerun_after_a_fault_repeats_no_finished_call(serve, audit):
    server = serve(lambda seen: Fault(401) if is_judge(seen) else Model()(seen))
    assert not audit(server).complete
    server.script, server.requests = Model(), []
    report = audit(server)
    assert (listed(report.findings), report.complete) == (EXPECTED, True)
    assert all(map(is_judge, server.requests))


def test_an_unchanged_rerun_makes_no_call_and_nor_do_moved_lines(serve, audit, project):
    server = serve(Model())
    first = audit(server)
    server.requests.clear()
    again = audit(server)
    assert (again.findings, again.dismissed, again.usage.requests) == (first.findings, first.dismissed, 0)
    write_tree(project, {"app.py": "# A licence.\n" * 30 + APP})
    moved = audit(server)
    assert [(found.id, found.line - 30) for found in moved.findings] == [
        (found.id, found.line) for found in first.findings
    ]
    assert (len(moved.dismissed), server.requests) == (1, [])


def test_an_edit_of_one_function_asks_only_about_its_flows(serve, audit, project):
    server = serve(Model())
    audit(server)
    server.requests.clear()
    write_tree(project, {"app.py": APP.replace('request.args["name"]', 'request.args["title"]')})
    assert listed(audit(server).findings) == EXPECTED
    asked = [text for seen in server.requests for _, text in questions(seen)]
    assert ["search" in text for text in asked] == [True] * 3


@settings(max_examples=6, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(cap=st.integers(0, 150_000), concurrency=st.integers(1, 12), by_cost=st.booleans())
def test_no_cap_is_passed_at_any_concurrency(serve, audit, project, monkeypatch, cap, concurrency, by_cost):
    handlers = "".join(f'def page{n}(request):\n    return db.execute(request.args["q{n}"])\n\n' for n in range(60))
    write_tree(project, {"pages.py": handlers})
    turns = itertools.count()

    def dearest(seen):
        """Bills a token for each byte and the whole output limit, and now and then leaves everything out."""
        calls = (Model({"": None}) if next(turns) % 3 == 0 else Model())(seen).calls
        return Reply(calls=calls, input_tokens=len(seen.text.encode()), output_tokens=seen.max_output)

    server = serve(dearest)
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    caps = {"max_cost": cap / 200_000} if by_cost else {"max_tokens": cap}
    report = audit(server, model="openai-chat:gpt-4o", base_url=None, concurrency=concurrency, **caps)
    assert report.usage.tokens == server.billed_tokens
    assert report.usage.cost <= cap / 200_000 if by_cost else server.billed_tokens <= cap
    assert SQL[0] in listed(report.findings)
    assert not report.complete


@pytest.mark.parametrize("tools", ["native", "text"])
def test_a_reply_that_is_cut_off_keeps_its_whole_rulings_and_not_its_last(serve, audit, tools):
    model = Model()

    def script(seen):
        reply = model(seen)
        if seen is not server.requests[0]:
            return reply
        rulings = json.dumps(reply.calls[0][1]["rulings"][:1])
        cut = f'{{"rulings": {rulings[:-1]}, {{"number": 2, "reasoning": "So.", "flaws": ['
        return Reply(calls=(("answer", cut),), ending="length") if tools == "native" else Reply(cut, ending="length")

    server = serve(script)
    report = audit(server, tools=tools)
    first, second = ([text for _, text in questions(seen)] for seen in server.requests[:2])
    assert second == first[1:]
    assert server.requests[1].max_output > server.requests[0].max_output
    assert (listed(report.findings), report.complete) == (EXPECTED, True)


def test_a_small_output_limit_is_sent_and_makes_batches_that_fit_it(serve, audit, monkeypatch):
    monkeypatch.setenv("ASSAY_MAX_OUTPUT", "400")
    server = serve(Model())
    assert listed(audit(server).findings) == EXPECTED
    assert {(seen.max_output, len(questions(seen))) for seen in server.requests} == {(400, 1)}


def test_the_python_api_takes_the_limits_of_a_slow_model(serve, audit):
    server = serve(Model())
    assert audit(server, max_output=900, request_timeout=1800).complete
    assert {seen.max_output for seen in server.requests} == {900}
