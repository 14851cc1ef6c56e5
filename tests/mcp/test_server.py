"""The SDK's own client, over stdio or in this process. A server takes seconds to start, so tests are whole stories."""

import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

import assay
from assay.agents.request import compact_json, estimate_tokens
from assay.audit.history import save_report
from assay.mcp.project import open_project
from assay.mcp.server import Server
from assay.mcp.tools import declarations
from assay.team.roles import POLICY
from tests.daily.project import FILES, GUARDED, UNGUARDED, repository
from tests.model_server import ModelServer
from tests.team_script import FLAWED_APP, obey, prompts, until
from tests.trees import git, needs_git, write_tree


class Session:
    def __init__(self, client):
        self.client, self.progress, self.text = client, [], ""

    async def __call__(self, tool, **arguments):
        result = await self._call(tool, arguments)
        assert not result.is_error, self.text
        return result.structured_content

    async def error(self, tool, **arguments):
        assert (await self._call(tool, arguments)).is_error, self.text
        return self.text

    async def _call(self, tool, arguments):
        async def note(done, total, message):
            self.progress.append((done, total, message))

        result = await self.client.call_tool(tool, arguments, progress_callback=note)
        self.text = result.content[0].text
        return result


@pytest.fixture
def root(tmp_path):
    return write_tree(tmp_path / "project", {"app.py": FLAWED_APP})


def drive_in_process(root, story):
    async def run():
        async with asyncio.timeout(120), open_project(str(root), {}) as project, Client(Server(project)) as client:
            await story(Session(client))

    asyncio.run(run())


def drive(root, story, *flags, mode="auto"):
    arguments = ["-m", "assay", "mcp", *flags]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ), cwd=root)

    async def run():
        async with asyncio.timeout(120), Client(server, mode=mode) as client:
            await story(Session(client))

    asyncio.run(run())


def test_teams(root):
    async def story(call):
        assert call.client.instructions == POLICY
        result = await call("orchestrate_delegate", tasks=["a", "slow 0.4", "fail"], converge={"retryFailed": True})
        assert [(child["status"], child["attempts"]) for child in result["children"]] == [
            ("completed", 1),
            ("completed", 1),
            ("error", 2),
        ]
        assert (result["okCount"], result["failedCount"], result["costTokens"]) == (2, 1, model.billed_tokens)
        assert "summary: slow 0.4" in call.text
        done = [step[0] for step in call.progress]
        assert done == sorted(set(done)) and (done[0], done[-1]) == (0, 3)
        assert await call("orchestrate_converge", runId=result["runId"]) == result

        result = await call("orchestrate_delegate", template="bug-hunt", templateArgs={"path": ["x/", "y/"]})
        assert [each["label"] for each in result["summary"]] == ["x/", "y/"]
        result = await call("orchestrate_review", target="the plan", reviewers=3)
        assert result["merged"]["risks"][0] == {"text": "It races.", "childIds": [1, 2, 3]}
        result = await call("orchestrate_explore", topic="caching", directions=["disk"])
        assert result["summary"][0]["output"]["evidence"] == ["app.py:1"]

        run_id = (await call("orchestrate_delegate", task="hang 1", run_in_background=True))["runId"]
        cancelled = asyncio.create_task(call("orchestrate_delegate", task="hang 2"))
        await until(lambda: {"hang 1", "hang 2"} <= set(prompts(model)))
        cancelled.cancel()
        while (runs := (await call("orchestrate_status"))["runs"])[0]["status"] == "running":
            await asyncio.sleep(0.02)
        assert [(run["status"], run["children"][0]["status"]) for run in runs[:2]] == [
            ("stopped", "aborted"),
            ("running", "running"),
        ]
        assert [run["runId"] for run in (await call("orchestrate_stop"))["stopped"]] == [run_id]

        assert "from 1 to 20, not 21" in await call.error("orchestrate_delegate", tasks=["x"] * 21)
        assert "'researcher' or 'devil'" in await call.error("orchestrate_delegate", task="x", role="boss")
        assert "no argument 'max_tokens'" in await call.error("orchestrate_delegate", task="x", max_tokens=5)
        assert "converge.timeout" in await call.error("orchestrate_delegate", task="x", converge={"timeout": 5})
        assert "target" in await call.error("orchestrate_review")
        assert "no team run 'nope'" in await call.error("orchestrate_status", runId="nope")
        assert len((await call("orchestrate_status"))["runs"]) == len(runs)

        run_id = (await call("orchestrate_delegate", task="for the client", model="host"))["runId"]
        task = (await call("tasks_next", runId=run_id))["task"]
        assert task["prompt"] == "for the client"
        assert "summary" in await call.error("tasks_submit", taskId=task["id"], reply={"answer": {}})
        reply = {"answer": {"summary": "mine", "findings": [], "open_questions": []}}
        await call("tasks_submit", taskId=task["id"], reply=reply)
        assert (await call("tasks_next", runId=run_id))["done"]
        assert (await call("orchestrate_converge", runId=run_id))["summary"][0]["output"] == reply["answer"]

    with ModelServer(obey) as model:
        drive(root, story, "--model=local", f"--base-url={model.base_url}", "--tools=native")


def test_a_narrow_audit_says_so_and_short_names_are_understood(tmp_path):
    root = write_tree(tmp_path / "project", {"web/app.py": FLAWED_APP})
    report = assay.run_audit(root / "web/app.py", classes=["code-injection"], jobs=1)
    save_report(report)

    async def ask():
        async with open_project(str(root), {"jobs": 1}) as project:
            tools = {each.function.__name__: each.function for each in declarations(project)}
            page, one = await tools["findings"](), await tools["findings"](id=report.findings[0].id[:6])
            return page, one, await tools["explain"](file="web/app.py", line=8, path="web")

    page, one, explained = asyncio.run(ask())
    assert "app.py was audited" in page.text and "outside the chosen classes" in page.data["notes"][1]
    assert (one.data["line"], one.data["cwe"]) == (14, 94)
    assert explained.data["candidates"][0]["rule"] == "command-injection"


def test_audits_with_an_older_client(root, tmp_path):
    other = write_tree(tmp_path / "project-two", {"notes.txt": ""})
    (root / "link").symlink_to(other)
    foreign = save_report(assay.run_audit(other, jobs=1)).stem

    async def story(call):
        assert "no audit yet" in await call.error("findings")
        for path in ("..", "link", str(other)):
            assert "is outside" in await call.error("audit", path=path)
        assert "is outside" in await call.error("explain", file="link/notes.txt", line=1)
        for tool in ("findings", "audit_status", "tasks_next"):
            assert "there is no run" in await call.error(tool, runId=foreign)

        started = await call("audit", waitSeconds=0)
        assert started["status"] == "running"
        assert (await call("audit_status", runId=started["runId"], waitSeconds=60))["status"] == "complete"
        done = [step[0] for step in call.progress]
        assert len(done) > 1 and done == sorted(set(done))
        first = await call("findings", severity="high", limit=1)
        second = await call("findings", severity="high", limit=1, offset=first["nextOffset"])
        pages = first["findings"] + second["findings"]
        assert sorted((each["line"], each["cwe"]) for each in pages) == [(8, 78), (14, 94)]
        assert first["complete"] and second["nextOffset"] is None
        assert (await call("findings", id=pages[0]["id"]))["trace"][0]["role"] == "source"
        assert (await call("explain", file="app.py", line=8))["candidates"][0]["status"] == "reported"

        call.progress.clear()
        cancelled = asyncio.create_task(call("audit"))
        await until(lambda: call.progress)
        cancelled.cancel()
        run_id = (await call.error("findings")).split(" has no report")[0].split()[-1]
        assert (await call("audit_status", runId=run_id))["status"] == "stopped"

        run_id = (await call("audit", model="host"))["runId"]
        task = (await call("tasks_next", runId=run_id))["task"]
        assert "os.system" in task["prompt"]
        await call("tasks_submit", taskId=task["id"], reply={"calls": [{"tool": "list_files", "arguments": {}}]})
        await call("tasks_next", runId=run_id, after=task["id"])
        assert "NEW SINCE YOUR REPLY" in call.text and "os.system" not in call.text
        assert (await call("audit_status", runId=run_id, stop=True))["status"] == "incomplete"
        report = await call("findings")
        assert (report["runId"], report["complete"], report["total"] >= 2) == (run_id, False, True)

    drive(root, story, mode="legacy")


def test_the_definitions_stay_under_4000_tokens_and_the_policy_can_be_left_out(root):
    async def look():
        async with open_project(str(root), {"team": {"auto": False}}) as project:
            server = Server(project)
            return server.instructions, await server.list_tools()

    instructions, tools = asyncio.run(look())
    listed = [json.loads(tool.model_dump_json(by_alias=True, exclude_none=True)) for tool in tools]
    assert instructions is None
    assert len(tools) >= 12 and estimate_tokens(compact_json(listed)) < 4000
    hints = {tool["name"]: tool["annotations"] for tool in listed}
    risky = [name for name, hint in hints.items() if not hint.get("readOnlyHint") and hint.get("destructiveHint", True)]
    assert risky == ["audit_status", "orchestrate_stop"]


def test_a_folded_finding_is_listed_under_its_leader_and_found_by_id(root):
    call_once = 'os.system(request.args["a"])'
    head = "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n@app.route('/run')\ndef run():\n"
    write_tree(root, {"app.py": f"{head}    {call_once}; {call_once}\n"})
    save_report(assay.run_audit(root, jobs=1))

    async def story(call):
        [leader] = [each for each in (await call("findings"))["findings"] if each["cwe"] == 78]
        [folded] = leader["related"]
        assert f"related: {folded['id']}" in call.text
        whole = await call("findings", id=folded["id"])
        assert (whole["id"], whole["line"]) == (folded["id"], 6)

    drive_in_process(root, story)


async def commands_found(call, **arguments):
    assert (await call("audit", waitSeconds=100, **arguments))["status"] == "complete"
    return [(each["file"], each["line"]) for each in (await call("findings"))["findings"] if each["cwe"] == 78]


@needs_git
def test_a_change_is_audited_under_the_policy_of_its_base(tmp_path):
    repo = repository(tmp_path / "repo")
    git(repo, "branch", "1234")
    git(write_tree(repo, UNGUARDED), "add", "-A")
    write_tree(repo, {"assay.toml": 'exclude = ["store.py"]'})

    async def story(call):
        assert await commands_found(call, diff="1234") == [GUARDED]
        assert "against `1234`" in call.text and "1 already there" in call.text
        write_tree(repo, FILES)
        assert await commands_found(call, staged=True) == [GUARDED]
        assert "staged changes against `HEAD`" in call.text
        assert "is not a commit" in await call.error("audit", diff="--output=written", waitSeconds=100)

    drive_in_process(repo, story)
    assert not list(repo.glob("written*"))


@needs_git
@pytest.mark.parametrize("change", [{}, {"diff": "HEAD"}, {"staged": True}])
def test_a_file_takes_no_policy_from_above_the_servers_folder(tmp_path, change):
    harmless = FLAWED_APP.replace("os.system", "print")
    repo = repository(tmp_path / "repo", {"assay.toml": 'skip_classes = ["CWE-78"]', "web/app.py": harmless})
    git(write_tree(repo, {"web/app.py": FLAWED_APP}), "add", "-A")

    async def story(call):
        assert await commands_found(call, path="app.py", **change) == [("app.py", 8)]
        assert ("already there" in call.text and "0 already" not in call.text) == bool(change)

    drive_in_process(repo / "web", story)
