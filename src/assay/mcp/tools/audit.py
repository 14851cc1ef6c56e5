"""`audit` and `audit_status`."""

import asyncio
import time
from typing import Annotated, Any, Literal

from pydantic import Field

from assay.errors import UsageError
from assay.mcp import progress
from assay.mcp.auditor import Job
from assay.mcp.audits import STAGES, Audit
from assay.mcp.project import Project
from assay.mcp.tools import Declaration, Reply
from assay.reports.escaping import inert
from assay.run_ids import new_run_id

_POLL_SECONDS = 0.05

Wait = Annotated[float, Field(ge=0, le=3600, description="How long to wait for the end. The audit goes on after it.")]


def tools(project: Project) -> list[Declaration]:
    async def audit(
        path: str = ".",
        diff: Annotated[
            str | None, Field(description="List only what is new since this commit or branch. HEAD: your edits.")
        ] = None,
        staged: Annotated[bool, Field(description="List only what the staged change brings.")] = False,
        model: Annotated[
            Literal["none", "host"] | None,
            Field(description="Default: the server's. `host` makes you the model, through tasks_next."),
        ] = None,
        waitSeconds: Wait = 30,
    ) -> Reply:
        """Start a security audit of a folder or file, in the background. It follows untrusted data across files, and
        needs no model. Read its result with `findings`."""
        target = project.inside(path)
        flags = {**project.flags, "model": model, "models": {}} if model else project.flags
        job = Job(new_run_id(), dict(flags), diff, staged)
        started = await project.audits.launch(job.run_id, "audit", job, str(target), str(project.workspace.root))
        try:
            await _follow(started, waitSeconds)
        except asyncio.CancelledError:
            started.ask_to_stop()
            raise
        return _state(project, started.id)

    async def audit_status(runId: str, waitSeconds: Wait = 30, stop: bool = False) -> Reply:
        """Wait for an audit, or stop it."""
        if started := project.audits.started.get(runId):
            await (started.stop() if stop else _follow(started, waitSeconds))
        elif stop and project.run(runId).status == "running":
            raise UsageError(f"run {runId} was not started by this server, which cannot stop it")
        return _state(project, runId)

    return [Declaration(audit), Declaration(audit_status, can_stop_a_run=True)]


async def _follow(audit: Audit, seconds: float) -> None:
    """An audit with tasks is not waited for, since the caller is the one who must answer them."""
    give_up = time.monotonic() + seconds
    while not audit.over.done() and not audit.has_tasks and time.monotonic() < give_up:
        progress.report(audit.position, len(STAGES), audit.stage)
        await asyncio.wait([audit.over], timeout=_POLL_SECONDS)
    if audit.over.done():
        progress.report(len(STAGES), len(STAGES), "over")


def _state(project: Project, run_id: str) -> Reply:
    started = project.audits.started.get(run_id)
    if started and not started.over.done():
        advice = "Answer its tasks with tasks_next." if started.has_tasks else "Wait with audit_status."
        return _reply(run_id, "running", f"At {started.stage}. {advice}", stage=started.stage)
    run = project.audit(run_id)
    if run and (counts := run.summary.get("findings")) is not None:
        found = ", ".join(f"{number} {severity}" for severity, number in counts.items()) or "none"
        return _reply(run_id, run.status, f"Findings: {found}. Read them with `findings`.", findings=counts)
    if started and not started.stopped:
        raise UsageError(f"the audit failed: {started.message or 'its process died'}")
    return _reply(run_id, run.status if run and not started else "stopped", "It has no report.")


def _reply(run_id: str, status: str, text: str, **data: Any) -> Reply:
    return Reply({"runId": run_id, "status": status, **data}, inert(f"Audit {run_id} is {status}. {text}"))
