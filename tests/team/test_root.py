import json
from dataclasses import replace

import pytest

from assay.team.roles import POLICY
from tests.model_server import answer, calls
from tests.team_script import done, obey, prompts, tool_names, until

READING = ["read_file", "list_files", "search", "call_graph", "dataflow", "answer"]


def root_that_delegates(children=obey, **arguments):
    def script(seen):
        if seen.prompt != "goal":
            return children(seen)
        if len(seen.messages) == 1:
            return calls("orchestrate_delegate", **arguments)
        return answer(response=seen.messages[-1]["content"])

    return script


def test_a_child_sees_neither_the_policy_nor_an_orchestrate_tool(crew):
    crew.server.script = root_that_delegates(tasks=["a", "b"])
    result = crew.work(lambda team: team.run("goal"))
    root, *children, _ = crew.server.requests
    assert POLICY in root.text
    assert sum(name.startswith("orchestrate_") for name in tool_names(root)) == 6
    assert sorted(child.prompt for child in children) == ["a", "b"]
    for child in children:
        assert tool_names(child) == READING
        assert "orchestrate" not in child.text and POLICY.partition(".")[0] not in child.text
    assert json.loads(result.summary[0].output["response"])["okCount"] == result.teams[0].ok_count == 2
    assert result.cost_tokens == result.children[0].cost_tokens == crew.server.billed_tokens


@pytest.mark.filterwarnings("error:Could not generate")
@pytest.mark.parametrize("model", ["anthropic:claude-sonnet-5-5", "google:gemini-3.5-flash-lite", "openai:gpt-6.1-sol"])
def test_the_roots_tools_go_out_in_each_providers_format(crew, monkeypatch, model):
    for name, value in crew.server.environment.items():
        monkeypatch.setenv(name, value)
    delegation = calls("orchestrate_delegate", template="bug-hunt", templateArgs={"path": ["a/"]})
    crew.server.script = [delegation, done(), answer(response="ok")]
    result = crew.work(lambda team: team.run("goal"), model=model, base_url=None)
    assert result.status == "completed", result.children[0].reason
    assert result.teams[0].summary[0].label == "a/"
    assert "bug-hunt(path)" in crew.server.requests[0].text


def test_without_auto_the_root_has_the_tools_and_no_policy(crew):
    crew.server.script = [answer(response="alone")]
    crew.work(lambda team: team.run("goal"), team={"auto": False})
    (root,) = crew.server.requests
    assert POLICY not in root.text and "orchestrate_delegate" in tool_names(root)


def test_the_depth_limit_holds_with_an_empty_deny_list(crew):
    crew.work(lambda team: team.delegate(["a"]), team={"deny_tools": []})
    assert tool_names(crew.server.requests[0]) == READING


def test_at_depth_two_a_child_delegates_and_a_grandchild_cannot(crew):
    crew.server.script = [calls("orchestrate_delegate", task="b"), done("b"), done("a")]
    result = crew.work(lambda team: team.delegate(["a"]), team={"deny_tools": ["search"], "max_depth": 2})
    child, grandchild, _ = crew.server.requests
    assert "orchestrate_delegate" in tool_names(child) and POLICY not in child.text
    assert tool_names(grandchild) == [name for name in READING if name != "search"]
    assert result.teams[0].summary[0].output["summary"] == "b"


def test_one_budget_covers_the_root_and_its_teams(crew):
    dear = replace(done(), input_tokens=3000, output_tokens=3000)
    crew.server.script = root_that_delegates(lambda seen: dear, tasks=list("abcdefgh"))
    result = crew.work(lambda team: team.run("goal"), max_tokens=30_000)
    assert result.budget_exceeded and 0 < result.teams[0].ok_count < 8
    assert result.cost_tokens == crew.server.billed_tokens <= 30_000
    assert result.unconfirmed_tokens == result.teams[0].unconfirmed_tokens == 0


@pytest.mark.parametrize(
    ("arguments", "cause"), [({"tasks": ["x"] * 21}, "from 1 to 20"), ({"task": "x", "model": "dear"}, "only the user")]
)
def test_a_bad_call_goes_back_to_the_root(crew, arguments, cause):
    crew.server.script = root_that_delegates(**arguments)
    result = crew.work(lambda team: team.run("goal"))
    assert cause in result.summary[0].output["response"] and result.teams == []


def test_a_resumed_root_pays_for_no_finished_child_again(crew):
    crew.server.script = root_that_delegates(tasks=["a", "hang"], concurrency=1)

    async def job(team):
        run_id = (await team.run("goal", background=True)).run_id
        await until(lambda: "hang" in prompts(crew.server))
        return run_id

    run_id = crew.work(job)
    crew.server.script = root_that_delegates(lambda seen: done())
    result = crew.work(lambda team: team.converge(run_id))
    assert (result.status, result.teams[0].ok_count) == ("completed", 2)
    assert prompts(crew.server) == ["goal", "a", "hang", "hang", "goal"]


def test_stopping_a_root_stops_its_team(crew):
    crew.server.script = root_that_delegates(task="hang")

    async def job(team):
        run_id = (await team.run("goal", background=True)).run_id
        await until(lambda: "hang" in prompts(crew.server))
        return await team.stop(run_id)

    (result,) = crew.work(job)
    assert (result.status, result.teams[0].status) == ("stopped", "stopped")
