import asyncio
import subprocess
import sys

import pytest

from assay import UsageError
from assay.team import open_team
from tests.team_script import done, prompts, until


def interrupted(crew, *tasks, **options):
    async def job(team):
        run_id = (await team.delegate(tasks, concurrency=1, background=True, **options)).run_id
        await until(lambda: "hang" in prompts(crew.server))
        return run_id

    return crew.work(job)


def test_after_kill_9_converge_runs_only_the_unfinished_children(crew):
    command = [sys.executable, "-m", "assay", "team", "delegate", "a", "fail", "hang", "d", "--concurrency=1"]
    with subprocess.Popen([*command, *crew.flags]) as process:
        try:
            asyncio.run(until(lambda: len(crew.server.requests) == 3))
        finally:
            process.kill()
    crew.server.script = lambda seen: done("again")

    async def job(team):
        (before,) = team.status()
        async with crew.open() as rival:
            return before, *await asyncio.gather(team.converge(before.run_id), rival.converge(before.run_id))

    before, after, same = crew.work(job, model=None, base_url=None)
    assert (before.status, before.share_done, before.ok_count) == ("interrupted", 0.5, 1)
    assert prompts(crew.server) == ["a", "fail", "hang", "hang", "d"]
    assert [(each.child_id, each.output["summary"]) for each in after.summary] == [(1, "a"), (3, "again"), (4, "again")]
    assert after == same
    assert after.cost_tokens == crew.server.billed_tokens
    assert after.unconfirmed_tokens == before.unconfirmed_tokens > 0, "the lost call still counts against the cap"


def test_a_resumed_any_counts_its_earlier_successes(crew):
    run_id = interrupted(crew, "a", "hang", "c", mode="any", min_completed=2)
    crew.server.script = lambda seen: done()
    result = crew.work(lambda team: team.converge(run_id))
    assert (result.status, prompts(crew.server)) == ("completed", ["a", "hang", "hang"])


def test_a_stopped_run_is_not_resumed(crew):
    run_id = interrupted(crew, "hang")
    crew.work(lambda team: team.stop(run_id))
    assert crew.work(lambda team: team.converge(run_id)).status == "stopped"
    assert prompts(crew.server) == ["hang"]


def test_resuming_sends_no_key_to_a_server_that_the_settings_do_not_name(crew, monkeypatch):
    run_id = interrupted(crew, "hang")
    monkeypatch.setenv("ASSAY_API_KEY", "for-another-server")
    with pytest.raises(UsageError, match="give --base-url"):
        crew.work(lambda team: team.converge(run_id), base_url=None)
    assert prompts(crew.server) == ["hang"]


def test_the_oldest_finished_run_is_evicted_and_never_a_running_one(crew):
    async def job(team):
        await team.delegate(["hang"], background=True)
        for task in "abc":
            await team.delegate([task])
        return [each.subject for each in team.status()]

    assert crew.work(job, team={"registry_capacity": 3}) == ["c", "b", "hang"]


def test_a_run_belongs_to_its_folder(crew, tmp_path_factory):
    run_id = crew.delegate("a").run_id

    async def look():
        async with open_team(tmp_path_factory.mktemp("other")) as team:
            assert team.status() == []
            await team.converge(run_id)

    with pytest.raises(UsageError, match="no team run"):
        asyncio.run(look())
