"""The ways of asking for a job. Each gives, by name, the jobs that it has, and fails if one of them does."""

from __future__ import annotations

import json
import re
import secrets
import subprocess
import sys
import sysconfig
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from benchmarks.speed.project import Failure, Project

Jobs: TypeAlias = dict[str, Callable[[], object]]

_ASSAY = str(Path(sysconfig.get_path("scripts"), "assay"))
_BASE = "HEAD~1"
_AUDITED = (0, 1, 3)
"""A real tree may have findings, or a file that cannot be parsed."""
_POLL_SECONDS = 0.025
_INTERPRETER = """
import asyncio, sys, assay

async def delegate(tasks, **model):
    async with assay.team.open_team(".", **model) as team:
        assert (await team.delegate(tasks)).ok_count == len(tasks)

for line in sys.stdin:
    try:
        exec(line)
        print("done", flush=True)
    except Exception as error:
        print(repr(error), flush=True)
"""


def _model_flags(base_url: str) -> list[str]:
    return ["--model", "scripted", "--base-url", base_url]


@contextmanager
def command_line(project: Project, base_url: str) -> Iterator[Jobs]:
    assay, model, out = partial(project.run, _ASSAY), _model_flags(base_url), project.scratch
    audit = partial(assay, "audit", "--output", f"{out}/out.sarif", success=_AUDITED)
    yield {
        "help": lambda: assay("--help"),
        "audit": lambda: audit(".", "--output", f"json={out}/out.json"),
        "diff": lambda: audit(".", "--diff", _BASE),
        "file": lambda: audit(project.file),
        "explain": lambda: assay("explain", f"{project.file}:1"),
        "report": lambda: assay("report", f"{out}/out.json", "--format", "sarif", success=_AUDITED),
        "review": lambda: assay("review", project.proposal(), *model),
        "team": lambda: assay("team", "delegate", *project.tasks(), *model),
    }


@contextmanager
def python(project: Project, base_url: str) -> Iterator[Jobs]:
    with _running(project, sys.executable, "-P", "-c", _INTERPRETER) as process:

        def run(statement: str) -> None:
            assert process.stdin and process.stdout
            print(statement, file=process.stdin, flush=True)
            if (reply := process.stdout.readline().strip()) != "done":
                raise Failure(f"`{statement}` failed: {reply}")

        model = f"model='scripted', base_url={base_url!r}"
        run("assay.run_audit")
        yield {
            "audit": lambda: run("report = assay.run_audit('.')"),
            "diff": lambda: run(f"assay.run_audit('.', diff={_BASE!r})"),
            "file": lambda: run(f"assay.run_audit({project.file!r})"),
            "report": lambda: run("assay.reports.render(report, 'sarif')"),
            "review": lambda: run(f"assert assay.run_review({project.proposal()!r}, {model}).complete"),
            "team": lambda: run(f"asyncio.run(delegate({project.tasks()!r}, {model}))"),
        }


@contextmanager
def mcp(project: Project, base_url: str) -> Iterator[Jobs]:
    arguments = ["mcp", *_model_flags(base_url)]
    server = StdioServerParameters(command=_ASSAY, args=arguments, env=project.environment, cwd=project.root)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:

        def call(tool: str, **arguments: object) -> None:
            result = portal.call(client.call_tool, tool, arguments)
            if result.is_error:
                raise Failure(f"the tool {tool} failed: {result.content}")
            _check_status(tool, result.structured_content.get("status", "completed"))

        audit = partial(call, "audit", model="none", waitSeconds=3600)
        yield {
            "audit": audit,
            "diff": lambda: audit(diff=_BASE),
            "file": lambda: audit(path=project.file),
            "explain": lambda: call("explain", file=project.file, line=1),
            "report": lambda: call("findings"),
            "review": lambda: call("review", file=project.proposal()),
            "team": lambda: call("orchestrate_delegate", tasks=project.tasks()),
        }


@contextmanager
def web(project: Project, base_url: str) -> Iterator[Jobs]:
    token, audits = secrets.token_urlsafe(), []
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with _running(project, _ASSAY, "serve", "--port", "0", *_model_flags(base_url), ASSAY_TOKEN=token) as process:
        if not process.stdout or not (address := re.search(r"http://\S+/", process.stdout.readline())):
            raise Failure("`assay serve` did not start")

        def call(path: str, **body: object) -> Any:
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            data = json.dumps(body).encode() if body else None
            with opener.open(urllib.request.Request(f"{address[0]}api/{path}", data, headers)) as reply:
                return json.load(reply)

        def job(kind: str, **body: object) -> str:
            run = call(kind, **body)
            while run["status"] in ("queued", "running"):
                time.sleep(_POLL_SECONDS)
                run = call(f"runs/{run['id']}")
            _check_status(f"/api/{kind}", run["status"])
            return str(run["id"])

        call("queue")
        yield {
            "audit": lambda: audits.append(job("audits", target=str(project.root), use_model=False)),
            "report": lambda: call(f"runs/{audits[-1]}/report?format=sarif"),
            "review": lambda: job("reviews", target=str(project.root / project.proposal())),
        }


@contextmanager
def semgrep(project: Project, rules: Path) -> Iterator[Jobs]:
    offline = "--metrics=off", "--disable-version-check", "--oss-only"
    scan = partial(project.run, "semgrep", "scan", *offline, "--config", str(rules), "--sarif")
    yield {
        "help": lambda: project.run("semgrep", "--help"),
        "audit": lambda: scan("."),
        "diff": lambda: scan("--baseline-commit", _BASE, "."),
        "file": lambda: scan(project.file),
    }


@contextmanager
def foxguard(project: Project) -> Iterator[Jobs]:
    run = partial(project.run, "foxguard", success=(0, 1))
    yield {
        "help": lambda: run("--help"),
        "audit": lambda: run(".", "--format", "sarif"),
        "diff": lambda: run("diff", _BASE, "--format", "sarif"),
        "file": lambda: run(project.file, "--format", "sarif"),
    }


@contextmanager
def _running(project: Project, *command: str, **variables: str) -> Iterator[subprocess.Popen[str]]:
    pipe, environment = subprocess.PIPE, project.environment | variables
    with subprocess.Popen(command, cwd=project.root, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def _check_status(job: str, status: str) -> None:
    if status not in ("complete", "completed") and not (status == "incomplete" and "audit" in job):
        raise Failure(f"{job} ended as {status}")
