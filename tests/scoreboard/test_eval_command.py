import json

import pytest

from assay.cli.application import run

FLAW = "flag xss  # expect: CWE-79\n"
MISSED = "quiet  # expect: CWE-79\n"


def evaluate(*arguments):
    return run(["eval", *map(str, arguments)])


def test_real_pipeline_is_scored(bench, capsys):
    app = """\
import os
from flask import Flask, request

app = Flask(__name__)

@app.route("/ping")
def ping():
    os.system("ping " + request.args["host"])
"""
    label = {"file": "app.py", "start_line": 8, "end_line": 8, "cwes": [78], "flawed": True}
    suite = bench.suite("findings", {"commit": bench.commit({"app.py": app}), "labels": [label]})
    assert evaluate(suite, "--clones", bench.clones, "--format", "json") == 0
    outcomes = json.loads(capsys.readouterr().out)["outcomes"]
    assert [(each["kind"], each["line"], each["cwe"]) for each in outcomes] == [("hit", 8, 78)]


@pytest.mark.parametrize(("missed", "change", "code"), [(2, "f1=-1.0", 0), (3, "f1=-1.5", 1)])
def test_fall_of_over_a_point_fails(bench, scripted_audit, capsys, missed, change, code):
    cases, baseline = bench.write(bench.folder / "cases", {"one/app.py": FLAW * 100}), bench.folder / "before.json"
    assert evaluate(cases, "--output", baseline) == 0
    bench.write(cases, {"one/app.py": MISSED * missed + FLAW * (100 - missed)})
    assert evaluate(cases, "--baseline", baseline) == code
    output = capsys.readouterr().out
    assert change in output
    assert "miss  CWE-79   one app.py:2\n" in output.partition("New since the baseline")[2]
    assert ("REGRESSED" in output) == bool(code)


def test_mended_miss_is_listed_as_gone(bench, scripted_audit, capsys):
    cases, baseline = bench.write(bench.folder / "cases", {"one/app.py": MISSED * 2}), bench.folder / "before.json"
    evaluate(cases, "--output", baseline)
    bench.write(cases, {"one/app.py": MISSED + FLAW})
    assert evaluate(cases, "--baseline", baseline, "--format", "json") == 0
    comparison = json.loads(capsys.readouterr().out)["comparison"]
    assert comparison["appeared"] == []
    assert [(each["kind"], each["line"]) for each in comparison["disappeared"]] == [("miss", 2)]


def test_failed_audit_is_named_and_is_not_a_clean_exit(bench, scripted_audit, capsys):
    assert evaluate(bench.write(bench.folder / "cases", {"one/app.py": FLAW + "crash"})) == 3
    assert "failed  one: RuntimeError: the engine broke" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("scoring", "target", "message"),
    [
        ("ranking", {}, "is not a suite: Invalid value 'ranking'"),
        ("noise", {"commit": "--help"}, "$.targets[0].commit"),
        ("noise", {"commit": "0" * 40}, "`git ls-tree"),
        ("noise", {"repo": "acme/absent"}, "has no clone, as OWNER+NAME/repo, of: acme/absent"),
        ("cases", {"folder": "..", "expected": "a.csv"}, "$.targets[0].folder"),
        ("cases", {"folder": ".", "expected": "a.csv"}, "cannot read a.csv in acme/shop"),
        ("cases", {"folder": ".", "expected": "app.py"}, "app.py in acme/shop needs rows of"),
    ],
)
def test_bad_suite_gives_one_line(bench, capsys, scoring, target, message):
    suite = bench.suite(scoring, {"commit": bench.commit({"app.py": "code"})} | target)
    assert evaluate(suite, "--clones", bench.clones) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.json"], "cannot read the suite absent.json"),
        (["cases/one"], "has no cases"),
        (["bare"], "has no line labelled"),
        (["cases", "--baseline", "absent.json"], "cannot read the baseline absent.json"),
        (["cases", "--baseline", "cases/one/app.py"], "is not the JSON of an `assay eval` run"),
        (["bare", "--baseline", "before.json"], "is of the suite 'cases', not 'bare'"),
    ],
)
def test_bad_argument_gives_one_line(bench, scripted_audit, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(bench.write(bench.folder, {"cases/one/app.py": FLAW, "bare/one/app.py": "code"}))
    evaluate("cases", "--output", "before.json")
    assert evaluate(*arguments) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
