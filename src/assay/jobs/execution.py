"""Does one attempt at a job, and records its events and how it ended."""

from __future__ import annotations

import os
import tempfile
import time
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

import msgspec
from sqlalchemy.exc import DBAPIError

from assay.agents.budget import Account, job_account
from assay.audit import api, history
from assay.audit.targets import Terms, archive, open_target, remote
from assay.audit.targets.snapshot import snapshot
from assay.config import load_settings
from assay.errors import UsageError
from assay.events import Event, Listener, Progress
from assay.jobs.orders import AuditOrder, Order, ReviewOrder
from assay.review import api as reviews
from assay.review.plan import Request
from assay.review.report import Review
from assay.store import Store
from assay.store.jobs import Job, State
from assay.tracking.indexing import index
from assay.workspace import Workspace

_PROGRESS_SECONDS = 0.25


def execute(store: Store, run_id: str, attempt: int, flags: Mapping[str, object]) -> None:
    """An error of the database is raised, since another attempt may get through."""
    if (job := store.jobs.get(run_id)) is None or job.attempt != attempt:
        return
    state: State = "failed"
    outer = job_account.set(Account(job.spent_tokens, job.spent_cost, partial(store.jobs.charge, run_id)))
    try:
        order: Order = msgspec.convert(job.request, Order)
        with store.runs.keep_alive(run_id):
            if isinstance(order, AuditOrder):
                _audit(store, run_id, order, flags, _recorder(store, job))
            else:
                _review(run_id, order, flags, _recorder(store, job))
        state, note = "done", ""
    except UsageError as error:
        note = str(error)
    except DBAPIError:
        raise
    except Exception as error:
        traceback.print_exc()
        note = f"Assay itself failed: {type(error).__name__}: {error}"
    finally:
        job_account.reset(outer)
    # A request to stop may arrive at any moment, and has now come too late.
    while (job := store.jobs.get(run_id)) and job.attempt == attempt and job.state in ("running", "stopping"):
        store.jobs.move(job, state, note)
    if (run := store.overview.run(run_id)) and run.status == "complete":
        store.jobs.drop_upload(run_id)


def _audit(store: Store, run_id: str, order: AuditOrder, flags: Mapping[str, object], notify: Listener) -> None:
    with _opened(store, run_id, order) as (workspace, terms):
        settings = load_settings(terms.policy, **(flags if order.use_model else {**flags, "model": "none"}))
        report = api.audit(workspace, settings, notify, terms=terms, run_id=run_id).report
    if not settings.uses_model:
        store.runs.add_report(history.save_report(report))
    index(store, report, run_id)


@contextmanager
def _opened(store: Store, run_id: str, order: AuditOrder) -> Iterator[tuple[Workspace, Terms]]:
    if order.source == "path":
        with open_target(_unmoved(order.target)) as opened:
            yield opened
        return
    with snapshot(order.subject) as copy:
        if order.source == "git":
            # A redirect could lead to a host that the operator has not allowed.
            remote.fetch(order.target, copy, follow_redirects=False)
        else:
            with tempfile.NamedTemporaryFile() as file:
                file.write(store.jobs.upload(run_id) or b"")
                file.flush()
                archive.unpack(file.name, copy)
        yield copy, Terms(None)


def _review(run_id: str, order: ReviewOrder, flags: Mapping[str, object], notify: Listener) -> None:
    request = Request(
        folder=_unmoved(order.folder),
        confined=True,
        file=order.file and _unmoved(order.file),
        diff=order.diff,
        mode=order.mode,
        max_rounds=order.max_rounds,
    )
    prepared = reviews.prepare(request, flags)
    assert not isinstance(prepared, Review), "only a checkpoint can have nothing to do"
    prepared.run(reviews.answering("degrade"), notify, run_id=run_id)


def _unmoved(path: str) -> str:
    """It was admitted with its links resolved."""
    if os.path.realpath(path) != path:
        raise UsageError(f"{path} leads through a link here, and did not when it was queued")
    return path


def _recorder(store: Store, job: Job) -> Listener:
    quiet_until = 0.0

    def record(event: Event) -> None:
        nonlocal quiet_until
        if isinstance(event, Progress) and 0 < event.done < event.total:
            if time.monotonic() < quiet_until:
                return
            quiet_until = time.monotonic() + _PROGRESS_SECONDS
        store.jobs.record(job, msgspec.to_builtins(event))

    return record
