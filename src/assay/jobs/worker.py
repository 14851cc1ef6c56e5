"""Takes jobs from the queue one at a time, watches the process that does each, and takes over from dead workers."""

from __future__ import annotations

import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from dbos import DBOS, DBOSPortableJSONSerializer
from sqlalchemy.exc import SQLAlchemyError

from assay.config import ROLES, load_settings
from assay.jobs.queue import APPLICATION, QUEUE, VERSION, WORKFLOW, Queue
from assay.jobs.runner import Runner
from assay.store import Store
from assay.store.workers import Worker

LEASE_SECONDS = 15.0
_BEATS_PER_LEASE = 5
_POLL_SECONDS = 0.2
_FIRST_PAUSE, _LONGEST_PAUSE, _OUTAGE_PAUSE = 0.02, 0.4, 2.0

_log = logging.getLogger(__name__)


@contextmanager
def working(store: Store, queue: Queue, flags: Mapping[str, object], lease: float = LEASE_SECONDS) -> Iterator[Worker]:
    """Work in the background for the length of the block; once in a process. `flags` are for `load_settings`.

    On leaving, the job in hand goes back to the queue.
    """
    worker = Worker(f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(2)}", _checked_model(flags))
    shift = _Shift(store, queue, worker, Runner(flags))
    DBOS(
        config={
            "name": APPLICATION,
            "system_database_url": queue.url,
            "application_version": VERSION,
            "executor_id": worker.id,
            "serializer": DBOSPortableJSONSerializer(),
            "sys_db_pool_size": 4,
            "log_level": "WARNING",
        }
    )

    @DBOS.step()
    def watch(run_id: str, number: int) -> None:
        shift.see_through(run_id, number)

    @DBOS.workflow(name=WORKFLOW)
    def attempt(run_id: str, number: int) -> None:
        watch(run_id, number)

    store.workers.renew(worker, lease)
    heart = threading.Thread(target=shift.beat, args=(lease,), name="assay-lease", daemon=True)
    heart.start()
    try:
        DBOS.launch()
        DBOS.register_queue(QUEUE, worker_concurrency=1, polling_interval_sec=_POLL_SECONDS)
        yield worker
    finally:
        shift.ending.set()
        DBOS.destroy(workflow_completion_timeout_sec=10, destroy_registry=True)
        shift.runner.kill()
        heart.join()
        store.workers.leave(worker)


def _checked_model(flags: Mapping[str, object]) -> str | None:
    """A worker with a wrong setting or without its key would fail every job in the queue."""
    settings = load_settings(None, **flags)
    if not settings.uses_model:
        return None
    from assay.agents.session import Session

    Session(settings, ROLES, "").store.close()
    return settings.model


class _Shift:
    def __init__(self, store: Store, queue: Queue, worker: Worker, runner: Runner) -> None:
        self._store, self._queue, self._worker, self.runner = store, queue, worker, runner
        self.ending = threading.Event()
        self._has_begun = False

    def beat(self, lease: float) -> None:
        renewed, trusted_from = time.time(), 0.0
        while not self.ending.wait(lease / _BEATS_PER_LEASE):
            try:
                self._store.workers.renew(self._worker, lease)
                # Whatever held this beat up, an outage or a long write, has held up the others' too.
                if time.time() - renewed > lease / 2:
                    trusted_from = time.time() + lease
                if (renewed := time.time()) > trusted_from:
                    self._queue.take_over()
            except Exception as error:  # Whatever it is, a worker without a heartbeat is worse.
                _log.warning("no heartbeat: %s", _first_line(error))

    def see_through(self, run_id: str, attempt: int) -> None:
        self._has_begun, pause = False, _FIRST_PAUSE
        while True:
            try:
                if self._advance(run_id, attempt):
                    return
            except SQLAlchemyError as error:
                _log.warning("cannot reach the store: %s", _first_line(error))
                if self.ending.wait(_OUTAGE_PAUSE):
                    return
            self.ending.wait(pause)
            pause = min(pause * 1.2, _LONGEST_PAUSE)

    def _advance(self, run_id: str, attempt: int) -> bool:
        """Whether the attempt is over."""
        job = self._store.jobs.get(run_id)
        if job and job.attempt == attempt and job.state in ("done", "failed", "stopped"):
            self.runner.rest()
        elif job is None or job.attempt != attempt:
            if self._has_begun:
                self.runner.kill()
        elif job.state == "stopping" or self.ending.is_set():
            self.runner.kill()
            self._queue.hand_back(job, "Its worker was shut down.", is_setback=False)
        elif job.state == "queued":
            self._store.jobs.move(job, "running", f"On worker {self._worker.id}.", worker=self._worker.id)
            return False
        elif not self._has_begun:
            self.runner.begin(job)
            self._has_begun = True
            return False
        elif cause := self.runner.cause_of_death():
            self._queue.hand_back(job, f"Its process died ({cause}).", is_setback=True)
        else:
            return False
        return True


def _first_line(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0]
