"""Calls that list and control runs."""

import re
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from assay import reports
from assay.audit.report import Report
from assay.reports import json, review
from assay.review.report import Review
from assay.server.api.schemas import Limit, Offset, Page
from assay.server.site import Here, readable
from assay.store.overview import RunFilter, RunState, Status
from assay.store.runs import Kind
from assay.team import results

router = APIRouter(tags=["Runs"])

_FILES = {
    "json": ("json", "application/json"),
    "sarif": ("sarif", "application/json"),
    "gitlab": ("json", "application/json"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
}
_Fleet = Annotated[str | None, Query(max_length=100, description="The id that `assay fleet` printed.")]


@router.get("/runs")
def list_runs(
    site: Here,
    kind: Kind | None = None,
    status: Status | None = None,
    fleet: _Fleet = None,
    offset: Offset = 0,
    limit: Limit = 50,
) -> Page[RunState]:
    """List runs, newest first, with those made on the command line."""
    site.arrivals.catch_up()
    wanted, overview = RunFilter(kind=kind, status=status, fleet=fleet), site.store.overview
    return Page(total=overview.count_runs(wanted), items=overview.runs(wanted, offset, limit))


@router.get("/audits")
def list_audits(
    site: Here, status: Status | None = None, fleet: _Fleet = None, offset: Offset = 0, limit: Limit = 50
) -> Page[RunState]:
    """List audits, newest first."""
    return list_runs(site, "audit", status, fleet, offset, limit)


@router.get("/audits/{run_id}", name="get_audit")
@router.get("/runs/{run_id}")
def get_run(site: Here, run_id: str) -> RunState:
    """Give the state of a run."""
    return site.run(run_id)


@router.post("/runs/{run_id}/stop")
def stop_run(site: Here, run_id: str) -> RunState:
    """Stop a job. The answers that its model has given are kept."""
    site.queue.stop(site.run(run_id).id)
    return site.run(run_id)


@router.post("/runs/{run_id}/resume")
def resume_run(site: Here, run_id: str) -> RunState:
    """Queue a stopped, failed or incomplete job again. It goes on from the stored answers."""
    site.queue.resume(site.run(run_id).id)
    return site.run(run_id)


@router.delete("/runs/{run_id}", status_code=204)
def delete_run(site: Here, run_id: str) -> None:
    """Delete a run that is over. The triage of its findings stays with the project."""
    site.queue.delete(site.run(run_id).id)


@router.get("/runs/{run_id}/report", responses={200: {"content": {media: {} for _, media in _FILES.values()}}})
def get_report(
    site: Here, run_id: str, format: Literal["json", "sarif", "gitlab", "markdown", "html"] = "json"
) -> Response:
    """Download a run's report as it was made, without triage. A review has json and markdown, and a team json."""
    run = site.run(run_id)
    if (result := site.store.runs.result(run.id)) is None:
        raise HTTPException(409, f"run {run.id} is {run.status}, and has no report")
    if run.kind == "team" and format == "json":
        text = json.render(results.stored(site.store, run.id))
    elif format == "json":
        text = json.render(result)
    elif run.kind == "audit":
        text = reports.render(readable(result, Report), format)
    elif run.kind == "review" and format == "markdown":
        text = review.render(readable(result, Review), "md")
    else:
        raise HTTPException(409, f"a {run.kind} run has no report in {format}")
    suffix, media = _FILES[format]
    name = re.sub(r"[^A-Za-z0-9-]", "_", run.id)
    saved_as = {"Content-Disposition": f'attachment; filename="{name}.{suffix}"'}
    return Response(text.encode(errors="backslashreplace"), headers=saved_as, media_type=media)
