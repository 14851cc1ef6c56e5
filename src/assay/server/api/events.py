"""A run's events as they happen. They are read from the store, so any server can stream any worker's job."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header
from fastapi.sse import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from assay.server.site import Here, Site
from assay.store.overview import RunState

router = APIRouter(tags=["Runs"])

_POLL_SECONDS = 0.25
_BATCH = 500


def _existing(site: Here, run_id: str) -> str:
    """As a dependency, this can still answer 404: the stream has not begun."""
    return site.run(run_id).id


@router.get("/runs/{run_id}/events", response_class=EventSourceResponse)
async def stream_events(
    site: Here, found: Annotated[str, Depends(_existing)], last_event_id: Annotated[int, Header(ge=0, le=10**9)] = 0
) -> AsyncIterator[ServerSentEvent]:
    """Stream a run's events from its first, or from after `Last-Event-ID`. The last is named `end`."""
    while not site.closing.is_set():
        run, events = await run_in_threadpool(_next, site, found, last_event_id)
        for last_event_id, event in events:
            yield ServerSentEvent(id=str(last_event_id), raw_data=json.dumps(event))
        if len(events) == _BATCH:
            continue
        if run is None or not run.is_active:
            yield ServerSentEvent(event="end", data={"type": "end", "status": run.status if run else "deleted"})
            return
        await asyncio.sleep(_POLL_SECONDS)


def _next(site: Site, run_id: str, after: int) -> tuple[RunState | None, list[tuple[int, dict[str, Any]]]]:
    """The state is read first, so that no event can come between the last one read and the end."""
    return site.store.overview.run(run_id), site.store.jobs.events(run_id, after, _BATCH)
