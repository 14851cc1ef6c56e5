"""What reviewers are shown, and what is refused before they are asked."""

import re

import pytest

from assay.cli.application import run
from assay.review.anchors import find_anchor
from assay.review.change import FileChange
from assay.review.subject import of_change, of_document
from tests.reviewers import PROPOSAL, commit, finds, opinion, point, publish
from tests.trees import git, needs_git, write_tree

pytestmark = needs_git

APP = """\
import os
from flask import Flask, request
app = Flask(__name__)

@app.route("/old")
def old():
    os.system("ping " + request.args["host"])
"""


def test_a_change_runs_from_the_merge_base_to_the_work_tree(cli, repo):
    publish(repo, {".gitignore": "ignored.txt\n", "gone.txt": "was here\n", "same.txt": "same\n"})
    commit(repo, {"committed.txt": "in a commit\n"})
    (repo / "gone.txt").unlink()
    (repo / "link.txt").symlink_to(write_tree(repo.parent, {"outside.txt": "far away"}) / "outside.txt")
    files = {"notes.txt": "one\ntwo\n", "a b/né.txt": "untracked\n", "ignored.txt": "hidden", "same.txt": "same\n"}
    write_tree(repo, files | {".env": "PRIVATE=yes", "logo.png": b"\x89PNG\0\0", "db.ini": "password = h7Kq2mZx9Lw4\n"})
    ran = cli("review --diff origin/main")
    prompt = ran.team.asked[0].prompt
    assert re.findall(r"^=== (.*) \(", prompt, re.MULTILINE) == [
        *(".env", "a b/né.txt", "committed.txt", "db.ini", "gone.txt", "link.txt", "logo.png", "notes.txt")
    ]
    assert all(shown in prompt for shown in ("1| one\n+2| two", "-| was here", "+1| untracked"))
    assert not any(hidden in prompt for hidden in ("PRIVATE", "far away", "h7Kq2mZx9Lw4"))
    assert [note.split()[0] for note in ran.json["notes"]] == [".env", "link.txt", "logo.png"]


def test_no_filter_or_diff_driver_of_the_repository_runs(cli, repo):
    publish(repo, {".gitattributes": "*.txt filter=mark diff=mark\n"})
    for key in ("filter.mark.clean", "filter.mark.process", "diff.mark.textconv", "diff.external"):
        git(repo, "config", key, f"touch {repo.parent}/ran")
    git(repo, "config", "filter.mark.required", "true")
    write_tree(repo, {"notes.txt": "two\n"})
    assert "+1| two" in cli("review --diff HEAD").team.asked[0].prompt
    assert not (repo.parent / "ran").exists()


def test_the_engines_new_findings_start_the_list_under_the_bases_policy(cli, repo):
    publish(repo, {"app.py": APP})
    added = '\n@app.route("/new")\ndef new():\n    os.system(request.args["line"])\n'
    write_tree(repo, {"app.py": APP + added, "assay.toml": 'exclude = ["app.py"]\n[review]\nmax_rounds = 1'})
    ran = cli("review --diff HEAD", lambda asked: opinion(asked, keep=[]))
    assert ran.ending == (1, "FAIL", "converged", 2)
    points = [each for conclusion in ran.json["conclusions"] for each in conclusion["variants"]]
    injections = [(each["scope"], each["line"], each["found_by"]) for each in points if "CWE-78" in each["summary"]]
    assert injections == [("app.py", 11, ["engine"])]


@pytest.mark.parametrize("is_merged", [False, True])
def test_only_the_bases_baseline_keeps_a_finding_off_the_list(cli, repo, capsys, is_merged):
    write_tree(repo, {"index.php": "<?php\nsystem($_GET['a']);\n"})
    assert run(["baseline"]) == 0
    capsys.readouterr()
    if is_merged:
        git(repo, "add", "assay-baseline.jsonl")
        git(repo, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Accept it")
    listed = [(each["scope"], each["severity"]) for each in cli("review --diff HEAD").json["conclusions"]]
    assert listed == ([] if is_merged else [("index.php", "critical")])


def test_a_secret_that_only_the_analysis_recognises_is_not_shown_in_a_change(cli, repo):
    publish(repo, {"app.py": APP})
    write_tree(repo, {"app.py": APP + '\nimport jwt\ntoken = jwt.encode({"a": 1}, "k9-signing-material")\n'})
    prompts = "".join(each.prompt for each in cli("review --diff HEAD", lambda asked: None).team.asked)
    assert 'jwt.encode({"a": 1}, "****' in prompts and "signing-material" not in prompts


def test_a_subject_larger_than_the_window_is_split_and_wholly_read(cli, repo):
    sections = (
        f"## Part {part}\n" + "".join(f"rule {part}.{line} holds\n" for line in range(150)) for part in range(4)
    )
    write_tree(repo, {"long.md": "".join(sections)})
    last = point("The last rule is wrong.", scope="Part 3")
    ran = cli(
        "review long.md --context-window 8000 --agents tech-lead",
        lambda asked: finds(last)(asked) if "rule 3.149" in asked.prompt else None,
    )
    prompts = [each.prompt for each in ran.team.asked if each.step == "first"]
    assert len(prompts) > 1
    assert sorted(re.findall(r"rule \d\.\d+", "".join(prompts))) == sorted(
        f"rule {part}.{line}" for part in range(4) for line in range(150)
    )
    assert (ran.ending, ran.listed) == ((1, "FAIL", "converged", 2), [("critical", "Part 3")])


def test_even_one_long_line_is_split_without_loss():
    parts = of_document("a.txt", "é" * 5000).split(1000)
    assert all(part.size <= 1000 for part in parts)
    assert sum(line.count("é") for part in parts for line in part.lines) == 5000


@pytest.mark.parametrize(
    ("claimed", "line", "scope"),
    [("## design", None, "Design"), ("spec.md#Design", 99, "Design"), ("Add login", 5, "Why"), ("?", None, "spec.md")],
)
def test_a_scope_becomes_a_real_section(claimed, line, scope):
    assert of_document("spec.md", PROPOSAL).scope(claimed, line, lambda path: False) == scope


@pytest.mark.parametrize(
    ("claimed", "scope"),
    [("b/src/app.py:12-14", "src/app.py"), ("app.py", "src/app.py"), ("./old.py", "old.py"), ("no.py", "all")],
)
def test_a_scope_becomes_a_real_path(claimed, scope):
    subject = of_change("all", [FileChange("src/app.py", "added", "src/app.py")])
    assert subject.scope(claimed, None, lambda path: path == "old.py") == scope


def test_a_decision_records_anchor():
    record = "# Sessions\n\n```\n# Topic\n```\n## Confirmed decisions\n- Use cookies\n- DEFERRED: single sign-on\n"
    anchor = find_anchor("post_brainstorm", record, "a title")
    assert (anchor.primary_goal, anchor.in_scope) == ("Sessions", ("Use cookies",))
    assert (anchor.out_of_scope_hints, anchor.anchor_source) == (("DEFERRED: single sign-on",), "decision_record")


@pytest.mark.parametrize(
    ("command", "files", "cause"),
    [
        ("review", {}, "a FILE, or a change with --diff"),
        ("review spec.md --diff HEAD", {}, "name one thing"),
        ("review nope.md", {}, "nope.md: no such file"),
        ("review openspec", {}, "not a regular file"),
        ("review a.md", {"a.md": " \n"}, "it is empty"),
        ("review a.md", {"a.md": b"\x89PNG\0\0"}, "it is not text"),
        ("review --diff HEAD", {}, "there is no change since HEAD"),
        ("review --diff HEAD", {".env": "A=1"}, "nothing can be read"),
        ("review --diff nowhere", {}, "'nowhere' is not a commit"),
        ("review --diff=--all", {}, "is not a commit"),
        ("review spec.md --max-rounds 21", {}, "from 1 to 20"),
        ("review spec.md --agents poet", {}, ".assay/roles/poet.md"),
        ("review spec.md --agents ../spec", {}, "cannot name a role"),
        ("review spec.md --model none", {}, "--model host"),
        ("review spec.md --context-window 1024", {}, "too small"),
        ("review spec.md -f sarif", {}, "text, json, md"),
        ("review spec.md", {"assay.toml": "[review]\nmax_round = 2"}, "the nearest valid key is 'max_rounds'"),
        ("review spec.md", {"assay.toml": "[review]\nmax_rounds = 0"}, "assay.toml: review.max_rounds: Expected"),
        ("review spec.md", {"assay.toml": "[review.checkpoints]\npre_marge = 'off'"}, "key is 'pre_merge'"),
        ("review spec.md", {"assay.toml": "[review]\nmode = 'on'"}, "one of adaptive, challenge, convergence, manual"),
        ("review spec.md", {"assay.toml": "[review]\nreports_dir = 'a/../..'"}, "inside the project"),
        ("review spec.md", {"assay.toml": "[review.drift_guard]\nwarn_threshold = 0.9"}, "must not be above"),
        ("review spec.md", {".aria/config.json": "{"}, "config.json: not valid JSON"),
    ],
)
def test_bad_input_is_refused_before_any_call(cli, repo, server, command, files, cause):
    write_tree(repo, files)
    ran = cli(command)
    assert (ran.code, server.requests) == (2, [])
    assert cause in ran.err
