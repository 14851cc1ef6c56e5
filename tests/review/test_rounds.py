"""Whole reviews, over HTTP."""

import io
import json
import subprocess
import sys
import threading

import pytest

import assay
from assay.cli.application import run
from assay.review import panel
from assay.store import Store
from tests.model_server import HANG, Fault, Seen, answer
from tests.reviewers import Reviewers, finds, objection, opinion, point, rulings
from tests.trees import needs_git, write_tree

pytestmark = needs_git

PLAIN = point("Passwords are plain text.", line=9)
GUARDED = {"assay.toml": "[review.drift_guard]\nconvergence_mode = true"}


def stubborn(asked):
    return opinion(asked, PLAIN, vote="REVISE")


def test_a_review_converges_on_fail_and_lists_what_to_do(cli):
    def behave(asked):
        if asked.step == "first":
            return opinion(asked, PLAIN if asked.role == "TL" else point("No hashing.", scope="## design"))
        return opinion(asked, same=[list(asked.listed)])

    ran = cli("review spec.md -f text", behave)
    assert ran.code == 1
    assert ran.out.splitlines()[:5] == [
        " CRITICAL   Design  architecture; qa-engineer, tech-lead",
        "            No hashing.",
        "       fix  Mend it.",
        "",
        "   verdict  FAIL. The reviewers converged.",
    ]
    assert ran.err.splitlines() == [
        "assay: round 1: 1 conclusion (+1, -0); tech-lead REVISE, qa-engineer REVISE",
        "assay: round 2: 1 conclusion (+0, -0); tech-lead PASS, qa-engineer PASS",
    ]
    [listed] = cli("runs list").json
    shown = cli(f"runs show {listed['id']} -f text")
    assert (shown.code, shown.out, listed["status"]) == (1, ran.out, "complete")


def test_the_api_passes_a_sound_subject_and_writes_nothing_into_the_project(repo, server):
    before = sorted(repo.rglob("*"))
    review = assay.run_review("spec.md", folder=repo)
    assert (review.verdict, review.rounds, review.converged) == ("PASS", 2, True)
    assert (len(server.requests), review.usage.tokens) == (4, server.billed_tokens)
    assert sorted(repo.rglob("*")) == before


def test_an_endorsement_does_not_fail_a_review(cli):
    ran = cli("review spec.md", finds(point("Sound.", stance="endorses")))
    assert ran.ending == (0, "PASS", "converged", 2)


@pytest.mark.parametrize(
    ("status", "ending", "listed"),
    [
        ("resolved", (1, "FAIL", "converged", 2), [("critical", "Design")]),
        ("overruled", (0, "PASS", "converged", 2), []),
        ("new", (1, "FAIL", "degraded", 2), []),
    ],
)
def test_a_challenge_runs_its_steps_in_series(cli, status, ending, listed):
    def behave(asked):
        if (asked.step, asked.turn) == ("object", 1):
            return objection("Passwords are plain text.")
        return rulings(asked, status) if asked.step == "rule" else None

    ran = cli("review spec.md --mode challenge --max-rounds 2", behave)
    assert (ran.ending, ran.listed) == (ending, listed)
    assert [step for _, step in ran.team.steps()[:5]] == ["first", "object", "revise", "revise", "rule"]
    assert [(each["id"], each["status"]) for each in ran.json["objections"]] == [("obj-001", status)]


def test_an_objection_can_have_a_false_point_withdrawn(cli):
    def behave(asked):
        if (asked.step, asked.turn) == ("object", 1):
            return objection("That is false.", "major", target="d-001")
        return opinion(asked, withdraw=["d-001"]) if asked.step == "revise" else finds(PLAIN)(asked)

    ran = cli("review spec.md --mode challenge", behave)
    assert (ran.ending, ran.listed) == ((0, "PASS", "converged", 2), [])
    assert ran.json["history"][0]["withdrawals"][0]["by"] == ["qa-engineer", "tech-lead"]


def test_a_refocus_restates_the_anchor_and_keeps_an_off_topic_critical(cli):
    def behave(asked):
        if "# Refocus" in asked.prompt and asked.step == "later":
            assert "Goal: Customers need to sign in.\nOut of scope: Billing" in asked.prompt
            return opinion(asked, withdraw=asked.ids("billing"))
        off = [point("billing leaks", scope="Why"), point("billing is slow", "major", "Out of scope")]
        return finds(*off, point("a", "major"), point("b", "major"))(asked)

    ran = cli("review spec.md --mode challenge", behave)
    assert (ran.ending, ran.listed) == ((1, "FAIL", "converged", 3), [("critical", "Why"), ("major", "Design")])
    assert [each["is_refocus"] for each in ran.json["history"]] == [False, True, False]
    assert (ran.json["drift_metrics"]["ratios"], ran.json["drift_warning"]) == ([0.5, 1 / 3, 1 / 3], True)
    assert ran.team.steps().count(("checker", "drift")) == 1


def test_drifting_twice_ends_the_review(cli, repo):
    write_tree(repo, GUARDED)
    ran = cli("review spec.md", finds(point("billing is slow", "minor")))
    assert (ran.ending, ran.json["drift_terminated"]) == ((1, "FAIL", "drift_terminated", 2), True)


def test_a_drift_check_waits_as_long_as_the_request_timeout(cli, repo, monkeypatch):
    monkeypatch.setattr(panel, "DRIFT_SECONDS", 0)
    monkeypatch.setenv("ASSAY_REQUEST_TIMEOUT", "900")
    write_tree(repo, GUARDED)
    ran = cli("review spec.md", finds(point("billing is slow", "minor")))
    assert (ran.json["drift_check_skipped"], ran.json["drift_terminated"]) == (False, True)


@pytest.mark.parametrize("fault", [Fault(400), HANG, answer(labels=[])])
def test_a_failed_drift_check_is_skipped_and_leaves_the_review_complete(cli, repo, monkeypatch, fault):
    monkeypatch.setattr(panel, "DRIFT_SECONDS", 0.1 if fault == HANG else 60)
    write_tree(repo, GUARDED)
    ran = cli(
        "review spec.md", lambda asked: fault if asked.step == "drift" else finds(point("billing", "minor"))(asked)
    )
    assert (ran.ending, ran.json["drift_metrics"]["ratios"]) == ((0, "PASS", "converged", 2), [None, None])
    assert (ran.json["drift_check_skipped"], ran.json["history"][0]["incomplete"]) == (True, False)


@pytest.mark.parametrize(("title", "source"), [("--title Login", "degraded"), ("", None)])
def test_without_a_goal_the_anchor_is_the_title_or_is_missing(cli, title, source):
    metrics = cli(f"review notes.txt --mode challenge {title}").json["drift_metrics"]
    assert ((metrics["anchor"] or {}).get("anchor_source"), metrics["drift_anchor_missing"]) == (source, not source)


def test_an_oscillation_keeps_what_fell_off_the_list_as_disputed(cli):
    def behave(asked):
        scope = "Why" if (asked.step, asked.turn) == ("later", 1) else "Design"
        return opinion(asked, point("Unclear.", "minor", scope), keep=[])

    ran = cli("review spec.md", behave)
    assert ran.ending == (0, "PASS", "oscillation", 3)
    assert [(each["scope"], each["disputed"]) for each in ran.json["conclusions"]] == [("Design", False), ("Why", True)]


@pytest.mark.parametrize(
    ("flag", "ending", "rounds"),
    [("accept", "overridden_by_user", 2), ("extend", "degraded", 4), ("degrade", "degraded", 2), (None, "degraded", 2)],
)
def test_no_choice_changes_the_verdict(cli, flag, ending, rounds):
    ran = cli(f"review spec.md --max-rounds 2 {f'--on-exhausted {flag}' if flag else ''}", stubborn)
    assert (ran.ending, ran.json[ending]) == ((1, "FAIL", ending, rounds), True)


@pytest.mark.parametrize(
    ("typed", "ending", "rounds"), [("what\ne\nA\n", "overridden_by_user", 4), ("", "degraded", 2)]
)
def test_a_terminal_is_asked(cli, monkeypatch, typed, ending, rounds):
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    ran = cli("review spec.md --max-rounds 2", stubborn)
    assert ran.ending == (1, "FAIL", ending, rounds)
    assert all(part in ran.err for part in ("+ critical architecture in Design", "tech-lead votes REVISE", "[e]xtend"))


def test_a_void_round_uses_no_round(cli):
    ran = cli("review spec.md --max-rounds 2", lambda asked: (asked.step, asked.turn) == ("first", 1) and Fault(400))
    assert ran.ending == (0, "PASS", "converged", 2)
    assert [(each["number"], each["void"]) for each in ran.json["history"]] == [(1, True), (1, False), (2, False)]


@pytest.mark.parametrize(("flag", "cause"), [("", "no such thing"), ("--max-tokens 10", "the budget is spent")])
def test_two_void_rounds_are_an_error(cli, flag, cause):
    ran = cli(f"review spec.md {flag}", lambda asked: Fault(400, "no such thing"))
    assert ran.ending == (3, "INCOMPLETE", "error", 0)
    assert cause in ran.json["incomplete_reasons"][0]


def test_half_a_team_cannot_pass_a_subject(cli):
    ran = cli("review spec.md --max-rounds 2", lambda asked: asked.role == "QA" and Fault(400))
    assert ran.ending == (3, "INCOMPLETE", "degraded", 2)


def test_an_agent_that_takes_too_long_is_skipped(cli, repo):
    write_tree(repo, {"assay.toml": "[review]\nagent_timeout = 0.2"})
    ran = cli("review spec.md --agents tech-lead", lambda asked: HANG)
    assert ran.json["history"][0]["skipped"] == {"tech-lead": "no answer within 0.2 s"}


def test_a_529_is_retried_within_the_round(cli):
    ran = cli("review spec.md", lambda asked: (asked.role, asked.step, asked.turn) == ("TL", "first", 1) and Fault(529))
    assert (ran.ending, ran.json["history"][0]["skipped"]) == ((0, "PASS", "converged", 2), {})
    assert ran.team.steps().count(("TL", "first")) == 2


def test_a_killed_review_repeats_no_finished_call(cli, server):
    waiting = threading.Event()

    def behave(asked):
        return (waiting.set() or HANG) if (asked.role, asked.step) == ("QA", "later") else finds(PLAIN)(asked)

    server.script = Reviewers(behave)
    command = [sys.executable, "-P", "-m", "assay", "review", "spec.md", "--concurrency", "1"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        assert waiting.wait(120)
        process.kill()
    assert cli(f"runs show {cli('runs list').json[0]['id']}").ending == (1, "FAIL", "unfinished", 1)
    ran = cli("review spec.md")
    assert (ran.ending, ran.team.steps()) == ((1, "FAIL", "converged", 2), [("QA", "later")])


def test_a_coding_agent_answers_a_detached_review(cli, tmp_path, capsys):
    assert run(["review", "spec.md", "--model", "host"]) == 0
    run_id, team = capsys.readouterr().out.strip(), Reviewers(finds(PLAIN))
    try:
        while not (found := cli(f"tasks next {run_id}").json)["done"]:
            if task := found["task"]:
                body = {"system": task["instructions"], "messages": [{"content": task["prompt"]}]}
                [(_, arguments)] = team(Seen("chat", "", {}, b"", body, 0)).calls
                write_tree(tmp_path, {"reply.json": json.dumps({"answer": arguments})})
                assert run(["tasks", "submit", task["id"], str(tmp_path / "reply.json")]) == 0
                capsys.readouterr()
    finally:
        with Store() as store:
            store.tasks.withdraw(run_id)
    assert (cli(f"runs show {run_id}").ending, len(team.asked)) == ((1, "FAIL", "converged", 2), 4)
