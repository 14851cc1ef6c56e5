"""`tasks_next` and `tasks_submit`, with which the client answers a run whose model is `host`."""

import asyncio
import json
import time
from typing import Annotated, Any

from pydantic import Field

from assay.agents import host
from assay.errors import UsageError
from assay.mcp.project import Project
from assay.mcp.tools import Declaration, Reply
from assay.reports import tasks

_RESULT_TOOLS = {"audit": "findings", "review": "review", "team": "orchestrate_converge"}


def tools(project: Project) -> list[Declaration]:
    async def tasks_next(
        runId: str,
        waitSeconds: Annotated[float, Field(ge=0, le=600)] = 30,
        after: Annotated[str, Field(description="The task that you answered last. Its sequel comes first.")] = "",
    ) -> Reply:
        """Take the next task of a run whose model is `host`. Answer it with tasks_submit, and repeat until `done`."""
        give_up = time.monotonic() + waitSeconds
        started = project.audits.started.get(runId)
        while started and not (started.has_tasks or started.over.done()):  # It is not in the store yet.
            if time.monotonic() >= give_up:
                return Reply({"run_id": runId, "status": "running", "done": False, "task": None}, "Ask again.")
            await asyncio.sleep(host.POLL_SECONDS)
        run = project.run(runId)
        # No thread waits here: one that outlived a cancelled call would take a task that nobody sees.
        await asyncio.sleep(min(waitSeconds, host.SEQUEL_SECONDS) if after else 0)
        while True:
            found = host.next_task(project.store, run.id, after=after)
            if found.task or found.done or time.monotonic() >= give_up:
                break
            await asyncio.sleep(host.POLL_SECONDS)
        return Reply(json.loads(tasks.as_json(found)), _text(found))

    async def tasks_submit(
        taskId: str, reply: Annotated[dict[str, Any], Field(description="It must match the task's schema.")]
    ) -> Reply:
        """Answer a task. A reply that breaks the schema is refused, and the task stays open."""
        task = project.store.tasks.get(taskId)
        if task is None or not project.holds(project.store.runs.get(task.run_id)):
            raise UsageError(f"no task {taskId!r} is waiting in this folder")
        host.submit(project.store, taskId, json.dumps(reply))
        return Reply({"runId": task.run_id}, f"Accepted. Go on with tasks_next for {task.run_id}, after {taskId}.")

    return [Declaration(tasks_next), Declaration(tasks_submit)]


def _text(found: host.Next) -> str:
    if found.task:
        return tasks.as_text(found, f"Answer with tasks_submit, for taskId {found.task.id}.")
    if found.done and (tool := _RESULT_TOOLS.get(found.run.kind)):
        return f"DONE: run {found.run.id} is {found.run.status}. Read its result with `{tool}`."
    return tasks.as_text(found)
