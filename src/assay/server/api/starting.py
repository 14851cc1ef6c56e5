"""Calls that put a job on the queue."""

import io
import zipfile
from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool

from assay.errors import UsageError
from assay.jobs.orders import AuditOrder
from assay.server.api.schemas import AuditRequest, QueueState, ReviewRequest
from assay.server.site import Here
from assay.store.overview import RunState

router = APIRouter(tags=["Starting"])

_ZIP = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


@router.post("/audits", status_code=202)
def start_audit(site: Here, asked: AuditRequest) -> RunState:
    """Queue an audit of a folder, a zip on the server or a git URL."""
    return site.run(site.queue.submit(site.admission.audit(asked.target, asked.use_model)))


@router.post("/uploads", status_code=202, openapi_extra={"requestBody": _ZIP})
async def upload_audit(
    site: Here,
    request: Request,
    name: Annotated[str, Query(pattern=r"^[^/:\\\x00-\x1f]+$", max_length=200, description="Names the project.")],
    use_model: bool = True,
) -> RunState:
    """Queue an audit of the zip in the body."""
    content = await request.body()
    if not zipfile.is_zipfile(io.BytesIO(content)):
        raise UsageError(f"{name} is not a zip")
    order = AuditOrder(source="upload", target=name, use_model=use_model)
    return await run_in_threadpool(lambda: site.run(site.queue.submit(order, content)))


@router.post("/reviews", status_code=202)
def start_review(site: Here, asked: ReviewRequest) -> RunState:
    """Queue a review of a file or of a change. The worker needs a model."""
    return site.run(site.queue.submit(site.admission.review(asked.target, asked.diff, asked.mode, asked.max_rounds)))


@router.get("/queue")
def queue_state(site: Here) -> QueueState:
    """Count the workers that are alive, and the jobs that wait or run."""
    jobs = site.store.jobs.count()
    queued = jobs.get("queued", 0)
    return QueueState(workers=len(site.store.workers.alive()), queued=queued, running=sum(jobs.values()) - queued)
