"""The commands that use a model. Those that need a process of their own run the real engine."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from assay.cli.application import run
from assay.config import user_file
from assay.store import Store
from tests.assisted.shop import Model, flaw, is_judge
from tests.model_server import HANG, Fault, Reply, Seen
from tests.trees import write_tree

SITE = """\
import os
from flask import Flask, request
app = Flask(__name__)

@app.route("/ping")
def ping():
    os.system("ping " + request.args["host"])
    return "ok"
"""


def flags(server):
    return ["--model", "local", "--base-url", server.base_url, "--tools", "native"]


def output(capsys, *arguments, code=0):
    assert run(list(map(str, arguments))) == code
    return capsys.readouterr().out


def injections(report):
    return [found["line"] for found in report["findings"] if found["rule"] == "command-injection"]


def test_an_estimate_calls_nothing_needs_no_key_and_is_near_the_real_prompt(serve, project, capsys, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    assert "$0." in output(capsys, "audit", project, "--model", "openai:gpt-4o", "--estimate")
    server = serve(Model())
    estimate = json.loads(output(capsys, "audit", project, *flags(server), "--estimate", "-f", "json"))
    assert server.requests == []
    output(capsys, "audit", project, *flags(server), code=1)
    assert 0.8 < estimate["analysis"]["input_tokens"] / server.requests[0].billed[0] < 1.3
    assert sum(seen.billed[0] for seen in server.requests) < estimate["thorough"]["input_tokens"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--estimate"], "needs a model"),
        (["--model", "bare"], "PROVIDER:NAME"),
        (["--model", "host", "--max-cost", "1"], "needs a price"),
        (["--model", "host", "--max-cost", "nan"], "max_cost must be a number"),
        (["--model", "host", "--max-tokens", "-1"], "0 or more"),
        (["--model", "host", "--role-model", "jury=a:b"], "the roles are analysis, verification"),
        (["--model", "host", "--role-model", "analysis"], "ROLE=MODEL"),
        (["--base-url", "http://127.0.0.1:1"], "without a model"),
    ],
)
def test_a_wrong_model_setting_names_its_cause_and_starts_no_run(project, capsys, arguments, cause):
    assert run(["audit", str(project), *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert output(capsys, "runs") == "No runs yet.\n"


@pytest.mark.parametrize("line", ['model = "host"', 'base_url = "x"', "max_tokens = 9", 'models = {analysis = "a:b"}'])
def test_a_project_cannot_choose_a_model_or_a_budget(project, capsys, line):
    assert run(["audit", str(write_tree(project, {"assay.toml": line}))]) == 2
    assert "a project cannot set" in capsys.readouterr().err


def test_runs_are_listed_shown_and_deleted_and_explain_replays_one(serve, project, capsys):
    server = serve(Model())
    write_tree(user_file().parent, {user_file().name: f'model = "local"\nbase_url = "{server.base_url}"'})
    report = json.loads(output(capsys, "audit", project, "-f", "json", code=1))
    run_id = report["run"]["id"]
    assert "1 critical, 1 high" in next(row for row in output(capsys, "runs").splitlines() if run_id in row)
    assert json.loads(output(capsys, "runs", "show", run_id, "-f", "json", code=1)) == report
    server.requests.clear()
    assert "UNREVIEWED" in output(capsys, "explain", "app.py:14", project)
    assert "Missing ownership check" in output(capsys, "explain", "app.py:17", project, "--model", "local")
    assert server.requests == []
    output(capsys, "runs", "delete", run_id)
    assert run_id not in [each["id"] for each in json.loads(output(capsys, "runs", "list", "-f", "json"))]
    output(capsys, "runs", "show", run_id, code=2)


def test_eval_compares_the_two_ways_of_calling(serve, project, capsys, tmp_path):
    server, saved = serve(Model()), tmp_path / "native.json"
    write_tree(tmp_path, {"cases/one/app.py": "run(q)  # expect: CWE-89\n"})
    output(capsys, "eval", tmp_path / "cases", *flags(server), "-o", saved)
    native, server.requests = server.billed_tokens, []
    text = ["--tools", "text", "--model", "other", "--baseline", saved, "-f", "json"]
    changes = json.loads(output(capsys, "eval", tmp_path / "cases", *flags(server), *text))["comparison"][
        "cost_changes"
    ]
    assert changes["input_tokens"] + changes["output_tokens"] == server.billed_tokens - native != 0
    assert {"seconds", "malformed_replies", "bad_tool_arguments"} < changes.keys()


@pytest.mark.parametrize(
    ("behaviour", "step", "code", "said"),
    [
        ("use", None, 0, "calls tools natively"),
        ("drop", None, 1, "Use --tools text"),
        ("use", Fault(401, "wrong key"), 1, "wrong key"),
    ],
)
def test_doctor_checks_the_model_and_its_tools(serve, capsys, monkeypatch, behaviour, step, code, said):
    monkeypatch.setenv("PATH", "")
    server = serve(lambda seen: step or Reply("Ready."), tools=behaviour)
    shown = output(capsys, "doctor", *flags(server), code=code)
    assert said in shown and "install the bubblewrap package" in shown


@pytest.mark.parametrize(
    ("script", "code", "said"), [("exit 0", 0, "starts a sandbox"), ("echo denied >&2; exit 1", 1, "denied")]
)
def test_doctor_starts_the_sandbox(tmp_path, capsys, monkeypatch, script, code, said):
    (write_tree(tmp_path, {"bwrap": f"#!/bin/sh\n{script}\n"}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert said in output(capsys, "doctor", code=code)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill-9"])
def test_a_run_that_is_ended_keeps_the_engines_findings_and_its_answers(serve, tmp_path, capsys, ending):
    site, judging = write_tree(tmp_path, {"site.py": SITE}), threading.Event()
    server = serve(lambda seen: (judging.set() or HANG) if is_judge(seen) else Model()(seen))
    # A test runner in the background passes on an ignored SIGINT.
    start = "import signal, assay.cli; signal.signal(2, signal.default_int_handler); assay.cli.main()"
    command = [sys.executable, "-P", "-c", start, "audit", site, *flags(server), "-f", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            # Starting can take minutes on a busy machine, so only the end of the process ends the wait.
            while not judging.wait(0.1):
                assert process.poll() is None
            process.send_signal(ending)
            printed = process.communicate(timeout=300)[0]
        finally:
            process.kill()
    [listed] = json.loads(output(capsys, "runs", "list", "-f", "json"))
    kept = json.loads(output(capsys, "runs", "show", listed["id"], "-f", "json", "--fail-on", "none", code=3))
    assert (injections(kept), kept["complete"]) == ([7], False)
    if ending == signal.SIGINT:
        assert (process.returncode, json.loads(printed)) == (130, kept)
    server.script, server.requests = Model(), []
    output(capsys, "audit", site, *flags(server), "--fail-on", "none")
    assert server.requests and all(map(is_judge, server.requests))


def reply_to(task):
    messages = [{"role": "system", "content": task["instructions"]}, {"role": "user", "content": task["prompt"]}]
    [(_, arguments)] = Model()(Seen("chat", "", {}, b"", {"messages": messages}, 0)).calls
    return json.dumps({"answer": arguments})


@pytest.fixture
def hosted(tmp_path, capsys):
    site = write_tree(tmp_path / "site", {"site.py": SITE})
    run_id = output(capsys, "audit", site, "--model", "host", "-o", tmp_path / "report.json").strip()
    yield run_id
    with Store() as store:
        store.tasks.withdraw(run_id)


def test_a_coding_agent_answers_a_detached_run(hosted, tmp_path, capsys):
    reply, answered = tmp_path / "reply.json", 0
    while not (found := json.loads(output(capsys, "tasks", "next", hosted, "-f", "json")))["done"]:
        if task := found["task"]:
            reply.write_text('{"answer": {"rulings": [{}]}}')
            output(capsys, "tasks", "submit", task["id"], reply, code=2)
            reply.write_text(reply_to(task))
            output(capsys, "tasks", "submit", task["id"], reply)
            answered += 1
    report = json.loads((tmp_path / "report.json").read_text())
    assert (answered, injections(report), report["complete"]) == (2, [7], True)
    assert report["usage"]["estimated_requests"] == 2
    assert os.path.isfile(found["report_path"])


def test_a_stopped_run_reports_what_it_has(hosted, tmp_path, capsys):
    output(capsys, "tasks", "next", hosted, "-o", tmp_path / "task.txt")
    task = (tmp_path / "task.txt").read_text()
    assert all(part in task for part in ("You are the analyst", '"rulings"', '7|     os.system("ping "'))
    output(capsys, "tasks", "stop", hosted)
    said = output(capsys, "tasks", "next", hosted, "-o", tmp_path / "task.txt", code=3)
    assert said.startswith("DONE") and "is incomplete" in said
    assert (tmp_path / "task.txt").read_text().strip() == said.strip()
    assert injections(json.loads((tmp_path / "report.json").read_text())) == [7]


def test_a_follow_up_gives_only_what_is_new_and_a_false_quote_comes_back_once(hosted, tmp_path, capsys):
    def follow_up(task_id, reply):
        (tmp_path / "reply.json").write_text(json.dumps(reply))
        assert f"--after {task_id}" in output(capsys, "tasks", "submit", task_id, tmp_path / "reply.json")
        text = output(capsys, "tasks", "next", hosted, "--after", task_id)
        return text.split()[1], text

    first = output(capsys, "tasks", "next", hosted).split()[1]
    second, text = follow_up(first, {"calls": [{"tool": "search", "arguments": {"query": "import os"}}]})
    assert "site.py:1| import os" in text and "You are the analyst" not in text
    assert "You are the analyst" in output(capsys, "tasks", "show", second)
    invented = flaw("xss", {"file": "site.py", "line": 8, "quote": "render(it)"})
    reply = {"answer": {"rulings": [{"number": 1, "reasoning": "", "flaws": [invented]}]}}
    third, text = follow_up(second, reply)
    assert "ruling 1: the quote for site.py:8 is not in the code" in text
    assert "You are the analyst" in follow_up(third, reply)[1]


def test_a_correction_holds_only_the_rulings_that_change(hosted, tmp_path, capsys):
    reply, notes = tmp_path / "reply.json", []
    while not (found := json.loads(output(capsys, "tasks", "next", hosted, "-f", "json")))["done"]:
        if task := found["task"]:
            if "Your rulings are kept" in task["prompt"]:
                notes.append(task["prompt"].splitlines()[-1])
                rulings = []
            else:
                rulings = json.loads(reply_to(task))["answer"]["rulings"]
                if "You are the judge" in task["instructions"]:
                    own = {"file": "site.py", "line": 7, "quote": "os.system", "reason": "no_effect"}
                    rulings[0] |= {"verdict": "false_positive", "refutation": own}
            reply.write_text(json.dumps({"answer": {"rulings": rulings}}))
            output(capsys, "tasks", "submit", task["id"], reply)
    report = json.loads((tmp_path / "report.json").read_text())
    [note] = notes
    assert "the quote is the finding's own line" in note
    assert (injections(report), report["complete"], report["usage"]["malformed_replies"]) == ([7], True, 0)
    assert report["findings"][0]["disputed"]


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
def test_doctor_says_whether_the_real_bubblewrap_isolates(capsys):
    isolates = subprocess.run(["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"]).returncode == 0
    said = output(capsys, "doctor", code=0 if isolates else 1)
    assert ("starts a sandbox with no network" if isolates else "cannot start a sandbox") in said
