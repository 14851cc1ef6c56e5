import asyncio
import json
from functools import partial

import pytest

from assay.agents.budget import Budget
from assay.agents.choice import ModelChoice
from assay.agents.client import Client
from assay.agents.deadlines import deadline, paused
from assay.agents.host import next_task, submit
from assay.errors import UsageError
from assay.team.fanout import fan_out


def ruling(line):
    return json.dumps({"answer": {"rulings": [{"verdict": "flaw", "line": line}]}})


def relay(store, agent, prompts, answerer, **limits):
    """Runs a fan-out on `host`, with `answerer(run_id)` in a thread beside it."""
    run_id = store.runs.start("audit", "project")

    async def run():
        async with Client(ModelChoice("host"), Budget(), store, run_id) as client:
            tasks = [partial(agent.ask, client, prompt) for prompt in prompts]
            return (await asyncio.gather(fan_out(tasks, **limits), asyncio.to_thread(answerer, run_id)))[0]

    return run_id, asyncio.run(run())


def test_tasks_are_self_contained_and_validated(store, agent, tmp_path):
    def answerer(run_id):
        first = next_task(store, run_id, wait=30).task
        assert first.instructions.startswith("Judge it.")
        assert first.prompt == 'Is password = "*******" safe?'
        with pytest.raises(UsageError, match="not JSON"):
            submit(store, first.id, "It is fine.")
        with pytest.raises(UsageError, match=r"\$\.answer\.rulings\[0\]\.line: 0 is less than the minimum"):
            submit(store, first.id, ruling(0))
        submit(store, first.id, json.dumps({"calls": [{"tool": "read_file", "arguments": {"path": "app.py"}}]}))
        with pytest.raises(UsageError, match="answered already"):
            submit(store, first.id, ruling(1))
        second = next_task(store, run_id, wait=30).task
        assert second.prompt.startswith(first.prompt)
        assert second.prompt.endswith("2| os.system(input())")
        submit(store, second.id, ruling(2))

    run_id, outcome = relay(store, agent, ['Is password = "hunter2" safe?'], answerer)
    assert outcome.children[0].value.value.rulings[0].line == 2
    assert outcome.usage.estimated_requests == outcome.usage.requests == 2
    assert not next_task(store, run_id).done
    store.runs.finish(run_id, "complete", tmp_path / "report.json")
    end = next_task(store, run_id, wait=30)
    assert (end.task, end.done, end.run.report_path) == (None, True, str(tmp_path / "report.json"))


def test_answerers_get_different_tasks_until_a_lease_ends(store, agent):
    def answerer(run_id):
        abandoned = next_task(store, run_id, wait=30, lease=0).task
        taken = [next_task(store, run_id, wait=30).task for _ in range(3)]
        assert taken[0] == abandoned
        assert next_task(store, run_id).task is None
        for task in reversed(taken):
            submit(store, task.id, ruling(int(task.prompt)))

    _, outcome = relay(store, agent, ["1", "2", "3"], answerer)
    assert [child.value.value.rulings[0].line for child in outcome.children] == [1, 2, 3]


def test_deadlines_pause_while_a_task_waits(store, agent):
    def answerer(run_id):
        task = next_task(store, run_id, wait=30).task
        assert next_task(store, run_id, wait=1.2).task is None
        submit(store, task.id, ruling(1))

    assert relay(store, agent, ["1"], answerer, timeout=1, task_timeout=1)[1].ok


def test_a_deadline_runs_again_after_a_pause():
    async def run():
        async with deadline(0.01):
            with paused(), paused():
                await asyncio.sleep(0.03)
            steps.append("survived")
            await asyncio.Event().wait()

    steps = []
    with pytest.raises(TimeoutError):
        asyncio.run(run())
    assert steps == ["survived"]


def test_a_run_that_is_ended_elsewhere_stops_waiting(store, agent):
    def answerer(run_id):
        next_task(store, run_id, wait=30)
        store.runs.finish(run_id, "interrupted")

    assert "was ended" in relay(store, agent, ["1"], answerer)[1].children[0].reason
