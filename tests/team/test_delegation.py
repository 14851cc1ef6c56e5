import asyncio
import socket
from dataclasses import replace

import pytest

from assay import UsageError
from assay.engine import solver
from tests.model_server import REFUSAL, Fault, answer, calls
from tests.team_script import done, prompts, until


def states(result):
    return [child.status for child in result.children]


def test_results_come_in_task_order_and_name_their_child(crew):
    result = crew.delegate("slow 0.1 first", "fail", "refuse", "ramble", "last")
    assert states(result) == ["completed", "error", "refusal", "max-tokens", "completed"]
    assert [(each.child_id, each.output["summary"]) for each in result.summary] == [(1, "slow 0.1 first"), (5, "last")]
    assert (result.status, result.ok_count, result.failed_count) == ("partial", 2, 3)
    assert "scripted failure" in result.children[1].reason
    assert result.children[3].partial == "I had got as far as"
    assert result.cost_tokens == crew.server.billed_tokens == sum(child.cost_tokens for child in result.children)


def test_one_task_is_never_split_and_a_new_run_asks_afresh(crew):
    for _ in range(2):
        assert crew.delegate(task="a; b\nc").status == "completed"
    assert prompts(crew.server) == ["a; b\nc"] * 2


def test_a_role_is_held_to_its_schema(crew):
    assert "challenge: Field required" in crew.delegate("x", role="devil").children[0].reason
    crew.server.script = [answer(challenge="no", counterpoints=["a"], what_if=[])]
    assert crew.delegate("x", role="devil").summary[0].output["counterpoints"] == ["a"]


def test_any_stops_the_rest(crew):
    result = crew.delegate("hang", "a", "b", mode="any", min_completed=2)
    assert (result.status, result.early_stopped, result.failed_count) == ("completed", True, 0)
    assert states(result) == ["aborted", "completed", "completed"]


def test_any_with_no_success_ends(crew):
    result = crew.delegate("fail 1", "fail 2", mode="any")
    assert (result.status, result.timed_out, states(result)) == ("failed", False, ["error", "error"])
    assert result.note == "0 completed, of the 1 needed."
    assert states(crew.delegate("fail", "hang", mode="any", min_completed=2)) == ["error", "aborted"]


def test_a_background_run_keeps_its_concurrency_limit(crew):
    async def job(team):
        started = await team.delegate([f"hang {n}" for n in range(5)], concurrency=2, background=True)
        await until(lambda: len(crew.server.requests) >= 2)
        return started, await team.converge(started.run_id, wait=0.1)

    started, later = crew.work(job)
    assert started.status == later.status == "running"
    assert states(later) == ["running"] * 2 + ["pending"] * 3
    assert sorted(prompts(crew.server)) == ["hang 0", "hang 1"]


def test_a_failure_is_retried_once(crew):
    crew.server.script = [Fault(400), done(), Fault(400), Fault(400)]
    result = crew.delegate("a", "b", retry_failed=True, concurrency=1)
    assert [(child.status, child.attempts) for child in result.children] == [("completed", 2), ("error", 2)]


def test_a_retry_keeps_the_deadline(crew):
    crew.delegate("The first call of a process loads its libraries.")
    # Each attempt alone fits the deadline, and the two together do not.
    crew.server.script = [replace(REFUSAL, delay=0.5), replace(done(), delay=1.1)]
    result = crew.delegate("a", retry_failed=True, timeout=1.5)
    assert (result.timed_out, result.children[0].status, result.children[0].attempts) == (True, "aborted", 2)
    assert result.failed_count == 0


def test_a_stop_keeps_finished_results_and_is_final(crew):
    async def job(team):
        run_id = (await team.delegate(["a", "hang", "c"], concurrency=1, background=True)).run_id
        await until(lambda: len(crew.server.requests) == 2)
        async with crew.open() as another:
            assert [each.run_id for each in await another.stop()] == [run_id]
        assert await team.stop() == []
        return await team.converge(run_id)

    result = crew.work(job)
    assert (result.status, states(result)) == ("stopped", ["completed", "aborted", "aborted"])
    assert result.summary[0].output["summary"] == "a"
    assert crew.work(lambda team: team.converge(result.run_id)) == result
    assert prompts(crew.server) == ["a", "hang"]


def test_cancelling_a_call_stops_its_run_and_cancelling_a_wait_does_not(crew):
    async def job(team):
        kept = await team.delegate(["hang 1"], background=True)
        calls = [asyncio.create_task(each) for each in (team.converge(kept.run_id), team.delegate(["hang 2"]))]
        await until(lambda: len(crew.server.requests) == 2)
        for call in calls:
            call.cancel()
        await until(lambda: team.status()[0].status != "running")
        return team.status()

    assert [(each.subject, each.status) for each in crew.work(job)] == [("hang 2", "stopped"), ("hang 1", "running")]


def test_the_budget_is_a_hard_cap_that_a_caller_cannot_raise(crew):
    crew.server.script = lambda seen: replace(done(), input_tokens=3000, output_tokens=1000)
    result = crew.work(lambda team: team.delegate(list("abcdef"), max_tokens=10**6), max_tokens=16_000)
    assert result.budget_exceeded and "16,000" in result.note
    assert set(states(result)) == {"completed", "max-tokens"}
    assert result.cost_tokens == crew.server.billed_tokens <= 16_000


def test_a_caller_cannot_raise_the_users_concurrency(crew):
    result = crew.work(lambda team: team.delegate(["hang 1", "hang 2"], concurrency=2, timeout=0.2), concurrency=1)
    assert [child.attempts for child in result.children] == [1, 0] and "concurrency is 1" in result.note


def test_a_provider_that_cannot_be_reached_fails_each_child(crew):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/v1"
        result = crew.work(lambda team: team.delegate(["a", "b", "c"], concurrency=1), base_url=url)
    assert result.status == "failed"
    assert all("cannot reach" in child.reason for child in result.children)


def test_reviews_are_merged_and_every_aspect_has_a_reviewer(crew):
    result = crew.work(lambda team: team.review("the plan", aspects=["speed", "safety", "cost"]))
    assert [child.label for child in result.children] == ["speed, cost", "safety"]
    assert [point.child_ids for point in result.merged["risks"]] == [[1, 2], [1], [2]]
    assert result.merged["risks"][0].text == "It races."


def test_directions_past_six_are_cut_with_a_note(crew):
    result = crew.work(lambda team: team.explore("caching", directions=list("abcdefgh")))
    assert [each.output["summary"] for each in result.summary] == list("abcdef")
    assert result.note == "Only the first 6 of 8 directions are explored."
    assert crew.work(lambda team: team.explore("caching")).ok_count == 3


def test_the_engine_runs_once_and_only_if_a_child_asks(crew, monkeypatch):
    solved, solve = [], solver.solve
    monkeypatch.setattr(solver, "solve", lambda *given, **named: solved.append(1) or solve(*given, **named))
    crew.delegate("a")
    assert not solved
    first = {"graph": calls("call_graph", function="run"), "flow": calls("dataflow", path="app.py", line=8)}
    crew.server.script = lambda seen: first[seen.prompt] if len(seen.messages) == 1 else done(seen.last)
    graph, flow = (each.output["summary"] for each in crew.delegate("graph", "flow").summary)
    assert "called by: ping" in graph and "app.py:8 is reachable" in flow
    assert solved == [1]


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (lambda team: team.delegate(["x"] * 21), "from 1 to 20, not 21"),
        (lambda team: team.delegate([]), "from 1 to 20, not 0"),
        (lambda team: team.delegate("text"), "tasks must be a list"),
        (lambda team: team.delegate(["x", " "]), "not empty"),
        (lambda team: team.delegate(), "exactly one of"),
        (lambda team: team.delegate(["x"], task="y"), "exactly one of"),
        (lambda team: team.delegate(["x"], role="boss"), "executor, reviewer, researcher, devil"),
        (lambda team: team.delegate(["x"], mode="some"), "all or any"),
        (lambda team: team.delegate(["x"], mode="any", min_completed=2), "minCompleted must be from 1 to 1"),
        (lambda team: team.delegate(["x"], concurrency=0), "concurrency"),
        (lambda team: team.delegate(["x"], timeout=0), "timeout"),
        (lambda team: team.delegate(["x"], model="none"), "needs a model"),
        (lambda team: team.delegate(template="nope"), "no template 'nope'; the templates are api-doc"),
        (lambda team: team.delegate(template="bug-hunt"), "needs the argument path"),
        (lambda team: team.delegate(template="bug-hunt", template_args={"path": ["a"], "b": ["c"]}), "path and b are"),
        (lambda team: team.review("x", reviewers=6), "from 1 to 5"),
        (lambda team: team.explore("x", directions_count=0), "directionsCount"),
        (lambda team: team.converge("nope"), "no team run 'nope'"),
        (lambda team: team.stop("nope"), "no team run 'nope'"),
    ],
)
def test_bad_input_names_its_cause_and_starts_nothing(crew, job, cause):
    async def attempt(team):
        with pytest.raises(UsageError, match=cause):
            await job(team)
        return team.status()

    assert crew.work(attempt) == crew.server.requests == []
