"""The state of each queued run, and its events.

A job changes hands by attempts. Whoever works on it names the attempt in each write, so a worker that was presumed dead
and comes back can change nothing but what the job has spent.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Connection, Row, delete, func, select, update

from assay.errors import UsageError
from assay.store.database import Database
from assay.store.runs import Kind
from assay.store.tables import job_events, jobs, plain, runs, uploads

State: TypeAlias = Literal["queued", "running", "stopping", "stopped", "failed", "done"]
ACTIVE: tuple[State, ...] = ("queued", "running", "stopping")

_RUN_STATUS = {"queued": "queued", "running": "running", "stopped": "interrupted", "failed": "failed"}


class QueueFull(UsageError):
    """A limit on what may wait has been reached."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """`setbacks` counts the attempts that died, and `events` is the number of the last event.

    What it has spent is over all attempts, and holds the most that each call without a reply can have taken.
    """

    run_id: str
    state: State
    attempt: int
    setbacks: int
    events: int
    spent_tokens: int
    spent_cost: Decimal
    worker: str
    fleet: str | None
    error: str
    request: dict[str, Any]


class NewJob(NamedTuple):
    run_id: str
    kind: Kind
    subject: str
    request: dict[str, Any]
    upload: bytes | None = None


class Room(NamedTuple):
    """The most jobs that may be unfinished, and the most bytes of uploads that may be kept."""

    jobs: int
    upload_bytes: int


Enqueue: TypeAlias = Callable[[Connection, Job], None]
"""Puts a job's attempt on the queue, in the transaction that makes it `queued`."""


class Jobs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, added: Sequence[NewJob], fleet: str | None, room: Room, enqueue: Enqueue) -> None:
        """All of them, or none."""
        with self._database.transaction() as connection:
            self._admit(connection, added, fleet, room)
            for new in added:
                now = time.time()
                run = {"kind": new.kind, "subject": plain(new.subject), "status": "queued", "summary": {}}
                connection.execute(runs.insert().values(id=new.run_id, started=now, updated=now, **run))
                counts = {"attempt": 1, "setbacks": 0, "events": 0, "spent_tokens": 0, "spent_cost": 0}
                fields = {"state": "queued", "worker": "", "fleet": fleet, "error": "", "request": new.request}
                insert = jobs.insert().values(run_id=new.run_id, **counts, **fields)
                job = _job(connection.execute(insert.returning(jobs)).one())
                if new.upload is not None:
                    upload = {"size": len(new.upload), "content": new.upload}
                    connection.execute(uploads.insert().values(run_id=new.run_id, **upload))
                _announce(connection, job, "")
                enqueue(connection, job)

    def get(self, run_id: str) -> Job | None:
        rows = self._database.read(select(jobs).where(jobs.c.run_id == run_id))
        return _job(rows[0]) if rows else None

    def in_hand(self) -> list[Job]:
        """Those that a worker has taken up."""
        return [_job(row) for row in self._database.read(select(jobs).where(jobs.c.state.in_(("running", "stopping"))))]

    def count(self, fleet: str | None = None) -> dict[State, int]:
        """By state: of one fleet, or else all that are active."""
        chosen = jobs.c.state.in_(ACTIVE) if fleet is None else jobs.c.fleet == plain(fleet)
        query = select(jobs.c.state, func.count()).where(chosen).group_by(jobs.c.state)
        return {row[0]: row[1] for row in self._database.read(query)}

    def move(self, job: Job, state: State, note: str = "", *, worker: str | None = None) -> Job | None:
        """None if the job has moved since it was read. The `note` of one that failed is its error."""
        with self._database.transaction() as connection:
            fields = {"error": note if state == "failed" else "", "worker": worker or job.worker}
            return _move(connection, job, state, note, fields)

    def requeue(self, job: Job, note: str, setbacks: int, enqueue: Enqueue) -> Job | None:
        """Begin its next attempt. None if the job has moved since it was read."""
        with self._database.transaction() as connection:
            fields = {"attempt": job.attempt + 1, "setbacks": setbacks, "worker": "", "error": ""}
            if moved := _move(connection, job, "queued", note, fields):
                enqueue(connection, moved)
            return moved

    def record(self, job: Job, event: Mapping[str, object]) -> None:
        with self._database.transaction() as connection:
            _append(connection, job, event)

    def charge(self, run_id: str, tokens: int, cost: Decimal) -> None:
        """Add to what it has spent, or give back with negative amounts. An attempt that was taken over counts too."""
        added = {"spent_tokens": jobs.c.spent_tokens + tokens, "spent_cost": jobs.c.spent_cost + float(cost)}
        self._database.write(update(jobs).where(jobs.c.run_id == run_id).values(**added))

    def events(self, run_id: str, after: int, limit: int) -> list[tuple[int, dict[str, Any]]]:
        """With their numbers, which count from 1 without a gap."""
        query = select(job_events).where(job_events.c.run_id == run_id, job_events.c.number > after)
        return [(row.number, row.event) for row in self._database.read(query.order_by("number").limit(limit))]

    def upload(self, run_id: str) -> bytes | None:
        rows = self._database.read(select(uploads.c.content).where(uploads.c.run_id == run_id))
        return rows[0].content if rows else None

    def drop_upload(self, run_id: str) -> None:
        self._database.write(delete(uploads).where(uploads.c.run_id == run_id))

    def _admit(self, connection: Connection, added: Sequence[NewJob], fleet: str | None, room: Room) -> None:
        """Fleets and single jobs are counted apart, so that a long fleet does not shut out the rest."""
        self._database.lock(connection, "admission")
        alike: ColumnElement[bool] = jobs.c.fleet.is_not(None) if fleet else jobs.c.fleet.is_(None)
        unfinished = connection.execute(select(func.count()).where(jobs.c.state.in_(ACTIVE), alike)).scalar_one()
        if unfinished + len(added) > room.jobs:
            raise QueueFull(f"the queue holds at most {room.jobs:,} jobs, and has {unfinished:,}")
        if size := sum(len(new.upload or b"") for new in added):
            kept = connection.execute(select(func.sum(uploads.c.size))).scalar() or 0
            if kept + size > room.upload_bytes:
                raise QueueFull(
                    f"at most {room.upload_bytes:,} bytes of uploads are kept; delete or finish runs that hold one"
                )


def _move(connection: Connection, job: Job, state: State, note: str, fields: Mapping[str, object]) -> Job | None:
    unmoved = update(jobs).where(jobs.c.run_id == job.run_id, jobs.c.attempt == job.attempt, jobs.c.state == job.state)
    if (row := connection.execute(unmoved.values(state=state, **fields).returning(jobs)).first()) is None:
        return None
    if status := _RUN_STATUS.get(state):
        connection.execute(update(runs).where(runs.c.id == job.run_id).values(status=status, updated=time.time()))
    moved = _job(row)
    _announce(connection, moved, note)
    return moved


def _announce(connection: Connection, job: Job, note: str) -> None:
    _append(connection, job, {"type": "job", "state": job.state, "attempt": job.attempt, "note": note})


def _append(connection: Connection, job: Job, event: Mapping[str, object]) -> None:
    """Counting in the job's row locks it, so events are committed in the order of their numbers."""
    current = update(jobs).where(jobs.c.run_id == job.run_id, jobs.c.attempt == job.attempt)
    if number := connection.execute(current.values(events=jobs.c.events + 1).returning(jobs.c.events)).scalar():
        stamped = {**event, "at": round(time.time(), 3)}
        connection.execute(job_events.insert().values(run_id=job.run_id, number=number, event=stamped))


def _job(row: Row[*tuple[Any, ...]]) -> Job:
    columns: dict[str, Any] = row._asdict()
    columns["spent_cost"] = Decimal(str(row.spent_cost))
    return Job(**columns)
