"""`assay audit --prove` and `assay replay`, as a user meets them."""

import json
import sys

import pytest

import assay
from assay import reports
from assay.cli.application import run
from tests.model_server import ModelServer, answer
from tests.proof import applications, needs
from tests.trees import write_tree

_APP = """\
import os
from flask import Flask, abort, request, session

app = Flask(__name__)
app.secret_key = os.urandom(16)

@app.post("/login")
def login():
    session["user"] = "demo"
    return {}

@app.get("/echo")
def echo():
    os.system("echo " + request.args["word"])
    return {}
"""
_GUARDED = _APP.replace("def echo():\n", 'def echo():\n    if "user" not in session:\n        abort(401)\n')


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(write_tree(tmp_path / "project", {"app.py": _APP}))
    return tmp_path / "project"


def injection(report):
    return next(finding for finding in report.findings if finding.rule == "command-injection")


def test_nothing_runs_unless_asked(root):
    assert injection(assay.run_audit(root, jobs=1)).proof is None


@pytest.mark.parametrize("line", ["prove = true", 'start = "true"', 'python = "python"', 'node = "node"'])
def test_a_project_cannot_turn_it_on(root, line, capsys):
    write_tree(root, {"assay.toml": line})
    assert run(["audit"]) == 2
    assert "a project cannot set" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["audit", "--start", "true"], "no effect without --prove"), (["replay", "0123"], "assay audit --prove")],
)
def test_usage_errors(arguments, cause, capsys):
    assert run(arguments) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")
@pytest.mark.parametrize(
    ("script", "cause"), [(None, "not installed"), ("echo no namespaces; exit 1", "no namespaces")]
)
def test_without_a_sandbox_nothing_runs(root, tmp_path, monkeypatch, script, cause):
    write_tree(root, {"app.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n{_APP}"})
    if script:
        (write_tree(tmp_path, {"bwrap": f"#!/bin/sh\n{script}\n"}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    finding = injection(applications.prove(root))
    assert (finding.verdict, finding.level, finding.fidelity) == ("likely", "L1", "unverifiable")
    assert cause in finding.proof.detail and not (tmp_path / "ran").exists()


@needs.sandbox
def test_a_missing_dependency_is_the_reason(root):
    write_tree(root, {"app.py": f"import not_installed\n{_APP}"})
    finding = injection(applications.prove(root))
    assert finding.fidelity == "unverifiable" and "No module named 'not_installed'" in finding.proof.detail


@needs.sandbox
def test_a_failed_proof_refutes_nothing_and_says_what_stood_in_the_way(root):
    write_tree(root, {"app.py": _GUARDED})
    finding = injection(applications.prove(root))
    assert (finding.verdict, finding.fidelity) == ("likely", "reachable-unproven")
    assert "status 401" in finding.proof.detail


@needs.sandbox
def test_every_format_shows_the_evidence(root):
    report = applications.prove(root)
    for name in reports.FORMATS:
        assert "The canary file was made by an injected command." in reports.render(report, name, width=200), name


@needs.sandbox
def test_a_start_command_is_probed_and_broken_code_is_not_fixed_code(root, capsys):
    start = "python -m flask run --port 5123"
    assert run(["audit", "--prove", "--python", sys.executable, "--start", start, "--format", "json"]) == 1
    finding = json.loads(capsys.readouterr().out)["findings"][0]
    assert (finding["line"], finding["level"], finding["proof"]["command"]) == (14, "L3", ["sh", "-c", start])
    for broken, cause in (("os.system((", "SyntaxError"), ("misspelt(", "fails on a harmless input")):
        write_tree(root, {"app.py": _APP.replace("os.system(", broken)})
        assert run(["replay", finding["id"]]) == 3
        assert cause in capsys.readouterr().out


@needs.sandbox
def test_a_model_writes_the_harness_that_logs_in_and_no_judge_sees_the_result(root):
    write_tree(root, {"app.py": _GUARDED})
    plain = {"headers": [], "encoding": "none", "body": ""}
    login = {"method": "POST", "path": "/login", **plain}
    echo = {"method": "GET", "path": "/echo?word={probe}", **plain}
    written = [answer(file="app.py", function="", calls=calls) for calls in ([login], [login, echo])]

    def script(seen):
        return written.pop(0) if "You write a harness" in seen.text else answer(rulings=[])

    with ModelServer(script) as server:
        finding = injection(applications.prove(root, model="local", base_url=server.base_url, tools="native"))
    assert (finding.verdict, finding.level) == ("confirmed", "L3")
    assert [call["path"] for call in finding.proof.harness["cases"][0]] == ["/login", "/echo"]
    assert "must be a request to GET /echo" in server.requests[-1].last
