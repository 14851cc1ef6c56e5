import asyncio
import json
import sys

from assay.cli.application import run
from tests.model_server import answer
from tests.team_script import done, prompts, until


def test_delegate_prints_results_and_keeps_model_text_inert(crew, capsys):
    crew.server.script = [done("one\n::error::x \x1b[31m"), *[answer(wrong=1)] * 3]
    arguments = ["--template=bug-hunt", "--arg=path=a/", "--arg=path=b/", "--concurrency=1"]
    assert run(["team", "delegate", *arguments, *crew.flags]) == 3
    head, _, _, first, summary, rest, _, second, *_ = capsys.readouterr().out.splitlines()
    assert "partial, 1 of 2 ok, 1 failed" in head
    assert (first, second) == ("  1 completed   a/", "  2 error       b/")
    assert (summary, rest) == ("    summary: one", r"      \::error::x \x1b[31m")


def test_review_explore_and_run(crew, capsys):
    assert run(["team", "review", "the plan", *crew.flags]) == 0
    assert "risks:\n- It races. [1, 2]\n" in capsys.readouterr().out
    assert run(["team", "explore", "caching", "--direction=disk", "-f", "json", *crew.flags]) == 0
    assert json.loads(capsys.readouterr().out)["summary"][0]["output"]["confidence"] == 0.5
    crew.server.script = [answer(response="Four.")]
    assert run(["team", "run", "2 + 2?", *crew.flags]) == 0
    assert capsys.readouterr().out.startswith("Four.\n")


def test_the_live_view_shows_each_child(crew, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert run(["team", "delegate", "slow 0.2 [bold]", *crew.flags]) == 0
    assert "1 running     slow 0.2 [bold]" in capsys.readouterr().err


def test_a_background_run_is_watched_and_stopped_from_other_processes(crew, capsys):
    assert run(["team", "delegate", "a", "hang", "--background", "--concurrency=1", *crew.flags]) == 0
    run_id, path = capsys.readouterr().out.strip(), f"--path={crew.root}"
    try:
        asyncio.run(until(lambda: "hang" in prompts(crew.server)))
        assert run(["team", "status", path, "-f", "json"]) == 0
        (state,) = json.loads(capsys.readouterr().out)
        assert (state["runId"], state["status"], state["shareDone"]) == (run_id, "running", 0.5)
    finally:
        assert run(["team", "stop", run_id, path]) == 0
    assert "2 aborted" in capsys.readouterr().out
    for command in (["team", "converge", run_id, path], ["runs", "show", run_id]):
        assert run(command) == 3
        assert "summary: a" in capsys.readouterr().out


def test_a_project_cannot_set_up_teams(crew, capsys):
    (crew.root / "assay.toml").write_text("[team]\nmax_depth = 5")
    assert run(["team", "delegate", "a", *crew.flags]) == 2
    assert "a project cannot set 'team.max_depth'" in capsys.readouterr().err
