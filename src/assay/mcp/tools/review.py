"""`review`."""

import asyncio
from typing import Literal

import msgspec

from assay.errors import UsageError
from assay.mcp.audits import Audit
from assay.mcp.project import Project
from assay.mcp.reviewer import Job
from assay.mcp.tools import Declaration, Reply
from assay.reports.review import render
from assay.review import api
from assay.review.plan import Request
from assay.review.report import Choice, Mode, Review
from assay.run_ids import new_run_id

_WAIT_SECONDS = 45
_POLL_SECONDS = 0.05


def tools(project: Project) -> list[Declaration]:
    async def review(
        file: str | None = None,
        diff: str | None = None,
        checkpoint: str | None = None,
        changeId: str | None = None,
        mode: Mode | None = None,
        maxRounds: int | None = None,
        agents: tuple[str, ...] = (),
        title: str | None = None,
        hotfix: bool = False,
        onExhausted: Choice = "degrade",
        model: Literal["host"] | None = None,
        runId: str | None = None,
        stop: bool = False,
    ) -> Reply:
        """Have a team review, in rounds until it converges, a `file`, the change since the base `diff`, or a workflow
        `checkpoint` of `changeId`. While it runs, call again with `runId` alone."""
        if runId is None:
            request = Request(
                folder=str(project.workspace.root),
                confined=True,
                file=None if file is None else str(project.inside(file)),
                diff=diff,
                checkpoint=checkpoint,
                change_id=changeId,
                mode=mode,
                max_rounds=maxRounds,
                agents=agents,
                title=title,
                hotfix=hotfix,
            )
            flags = {**project.flags, **({"model": model, "models": {}} if model else {})}
            if isinstance(skipped := await asyncio.to_thread(api.prepare, request, flags), Review):
                return _reply(skipped)
            runId = new_run_id()
            await project.audits.launch(runId, "review", Job(runId, request, flags, onExhausted))
        started = project.audits.started.get(runId)
        if started:
            await (started.stop() if stop else _follow(started))
        return _state(project, runId, started)

    return [Declaration(review)]


async def _follow(started: Audit) -> None:
    """A review with tasks is not waited for, since the caller is the one who must answer them."""
    try:
        for _ in range(int(_WAIT_SECONDS / _POLL_SECONDS)):
            if (await asyncio.wait([started.over], timeout=_POLL_SECONDS))[0] or started.has_tasks:
                return
    except asyncio.CancelledError:
        started.ask_to_stop()
        raise


def _state(project: Project, run_id: str, started: Audit | None) -> Reply:
    is_live = started is not None and not started.over.done()
    if started and is_live and not started.has_tasks:
        return _running(run_id, "Call again with its runId.")
    if started and started.failed:
        raise UsageError(f"the review failed: {started.message or 'its process died'}")
    run = project.run(run_id)
    if run.kind != "review":
        raise UsageError(f"run {run_id} is not a review")
    if run.status == "running":
        return _running(run_id, "Answer its tasks with tasks_next." if is_live else "Another process runs it.")
    if (result := project.store.runs.result(run_id)) is None:
        return Reply({"runId": run_id, "status": run.status}, f"Review {run_id} is {run.status}, and has no result.")
    return _reply(msgspec.convert(result, Review), runId=run_id, status=run.status)


def _running(run_id: str, advice: str) -> Reply:
    return Reply({"runId": run_id, "status": "running"}, f"Review {run_id} is running. {advice}")


def _reply(result: Review, **state: str) -> Reply:
    """The rounds' history would take many of the client's tokens, and `assay runs show` has it."""
    data = msgspec.to_builtins(result)
    del data["history"]
    return Reply(data | state, render(result, "text"))
