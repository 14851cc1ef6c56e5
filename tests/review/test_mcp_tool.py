import asyncio

import pytest
from mcp.server.mcpserver.exceptions import ToolError

from assay.mcp.project import open_project
from assay.mcp.server import Server
from tests.reviewers import Reviewers, finds, point
from tests.trees import needs_git

pytestmark = needs_git


def serve(folder, story):
    async def run():
        async with asyncio.timeout(120), open_project(str(folder), {}) as project:
            server = Server(project)

            async def call(tool="review", **arguments):
                return (await server.call_tool(tool, arguments)).structured_content

            await story(call)

    asyncio.run(run())


def test_a_client_runs_a_review_and_can_stop_one(repo, server):
    async def story(call):
        result = await call(file="spec.md")
        while result["status"] == "running":
            result = await call(runId=result["runId"])
        assert (result["verdict"], result["conclusions"][0]["scope"]) == ("FAIL", "Design")
        assert (await call(checkpoint="pre_merge", changeId="login"))["verdict"] == "SKIPPED"

        run_id = (await call(file="spec.md", model="host"))["runId"]
        assert "9| Passwords are stored" in (await call("tasks_next", runId=run_id, waitSeconds=100))["task"]["prompt"]
        assert (await call(runId=run_id, stop=True))["status"] == "interrupted"

    server.script = Reviewers(finds(point("Passwords are plain text.")))
    serve(repo, story)


def test_a_review_stays_inside_the_servers_folder(repo, server):
    async def story(call):
        for arguments, cause in [({"file": "../spec.md"}, "is outside"), ({"diff": "HEAD"}, "needs git and a repo")]:
            with pytest.raises(ToolError, match=cause):
                await call(**arguments)

    serve(repo / "openspec", story)
