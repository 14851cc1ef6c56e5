"""The queue. Each attempt at a job is one DBOS workflow, enqueued in the transaction that records it."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import Self

import msgspec
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from sqlalchemy import Connection

from assay.errors import UsageError
from assay.jobs.orders import AuditOrder, Order
from assay.run_ids import new_run_id
from assay.store import Store
from assay.store.jobs import Job, NewJob, Room

APPLICATION = "assay"
QUEUE = "jobs"
WORKFLOW = "attempt"
VERSION = "1"
"""DBOS gives a workflow only to workers of its version, so this changes with the workflow and not with Assay."""

ROOM = Room(jobs=1_000, upload_bytes=1_000_000_000)
FLEET_ROOM = Room(jobs=20_000, upload_bytes=0)
MOST_SETBACKS = 3
"""A job whose process or worker dies this often may be what kills them."""


class WrongState(UsageError):
    """The run cannot be stopped, resumed or deleted as it stands."""


class Queue:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.url = store.database.engine.url.render_as_string(hide_password=False)
        logging.getLogger("dbos").setLevel(logging.WARNING)
        DBOS.migrate(self.url)
        self._client = DBOSClient(
            system_database_url=self.url,
            application_name=APPLICATION,
            serializer=DBOSPortableJSONSerializer(),
            retry_connection_errors=False,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.destroy()

    def submit(self, order: Order, upload: bytes | None = None) -> str:
        """The id of its run."""
        new = _new_job(order, upload)
        self._store.jobs.add([new], None, ROOM, self._enqueue)
        return new.run_id

    def submit_fleet(self, orders: Sequence[Order]) -> str:
        """The id of the fleet."""
        fleet = f"fleet-{new_run_id()}"
        self._store.jobs.add([_new_job(order, None) for order in orders], fleet, FLEET_ROOM, self._enqueue)
        return fleet

    def stop(self, run_id: str) -> None:
        """A job that waits is stopped at once. One that runs is stopped by its worker, within a second."""
        while (job := self._job(run_id)).state in ("queued", "running"):
            if self._store.jobs.move(job, "stopped" if job.state == "queued" else "stopping"):
                return
        if job.state not in ("stopping", "stopped"):
            raise WrongState(f"run {run_id} is over")

    def resume(self, run_id: str) -> None:
        job, run = self._job(run_id), self._store.overview.run(run_id)
        if not (run and run.can_resume and job.state in ("stopped", "failed", "done")):
            raise WrongState("only a run that is stopped, failed or incomplete can be resumed")
        self._store.jobs.requeue(job, "Resumed.", 0, self._enqueue)

    def delete(self, run_id: str) -> None:
        """The triage of its findings stays with the project."""
        if (run := self._store.overview.run(run_id)) and run.is_active:
            raise WrongState(f"run {run_id} is {run.status}; stop it first")
        self._store.runs.delete(run_id)

    def hand_back(self, job: Job, why: str, *, is_setback: bool) -> None:
        """For a job that nobody works on any more. It goes back in the queue, unless it was to stop."""
        setbacks = job.setbacks + is_setback
        if job.state == "stopping":
            self._store.jobs.move(job, "stopped")
        elif setbacks >= MOST_SETBACKS:
            self._store.jobs.move(job, "failed", f"{why} It was given up after {setbacks} such attempts.")
        else:
            self._store.jobs.requeue(job, why, setbacks, self._enqueue)

    def take_over(self) -> None:
        """Hand back the jobs of dead workers. Any number of workers may do this at once.

        `resume_workflow` would not do: called twice, it takes the job from the worker that has just taken it over.
        """
        in_hand = self._store.jobs.in_hand()
        taken = self._client.list_workflows(status="PENDING", name=WORKFLOW, load_input=False, load_output=False)
        alive = {worker.id for worker in self._store.workers.alive()}
        is_held = {each.workflow_id: each.executor_id in alive for each in taken}
        abandoned = [key for key, held in is_held.items() if not held]
        for job in in_hand:
            if not is_held.get(_workflow_id(job)):
                self.hand_back(job, "Its worker stopped answering.", is_setback=True)
        for key in abandoned:
            waiting = self._store.jobs.get(key.partition(".")[0])
            if waiting and waiting.state == "queued" and _workflow_id(waiting) == key:
                self.hand_back(waiting, "Its worker stopped answering before it began.", is_setback=False)
            self._client.cancel_workflow(key)

    def _job(self, run_id: str) -> Job:
        if (job := self._store.jobs.get(run_id)) is None:
            raise WrongState(f"run {run_id} did not come through the queue; control it where it was started")
        return job

    def _enqueue(self, connection: Connection, job: Job) -> None:
        options: EnqueueOptions = {
            "workflow_name": WORKFLOW,
            "queue_name": QUEUE,
            "workflow_id": _workflow_id(job),
            "app_version": VERSION,
            # Lower goes first: work that was begun, then what a person waits for, then fleets.
            "priority": 1 if job.attempt > 1 else 3 if job.fleet else 2,
        }
        self._client.enqueue_in_transaction(connection, options, job.run_id, job.attempt)


def _workflow_id(job: Job) -> str:
    return f"{job.run_id}.{job.attempt}"


def _new_job(order: Order, upload: bytes | None) -> NewJob:
    is_audit = isinstance(order, AuditOrder)
    return NewJob(new_run_id(), "audit" if is_audit else "review", order.subject, msgspec.to_builtins(order), upload)
