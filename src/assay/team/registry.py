"""The stored runs of one folder, and which process, if any, is working on each.

The worker holds a file lock, which the system releases however it dies. So a run can be resumed right after `kill -9`,
and never by two processes at once.
"""

from __future__ import annotations

import socket
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from assay.agents.usage import Usage
from assay.config import data_folder
from assay.errors import UsageError
from assay.store import Store
from assay.store.runs import Run
from assay.team.fanout import State
from assay.team.plans import Plan
from assay.workspace import printable

Ending: TypeAlias = Literal["finished", "timed-out", "early-stopped", "stopped"]


class ChildRecord(msgspec.Struct, kw_only=True):
    state: State = "pending"
    output: dict[str, Any] | None = None
    reason: str = ""
    partial: str = ""
    attempts: int = 0
    tokens: int = 0

    @property
    def unfinished(self) -> bool:
        return self.state in ("pending", "running", "aborted")


class Record(msgspec.Struct, kw_only=True):
    """A run without an `ending` is running or was interrupted. `machine` is empty until a process takes it up.

    `usage` counts calls in flight as unconfirmed. `teams` are the runs that this run's agents started.
    """

    id: str
    plan: Plan
    children: list[ChildRecord]
    usage: Usage = Usage()
    budget_exceeded: bool = False
    ending: Ending | None = None
    machine: str = ""
    teams: list[str] = []

    @classmethod
    def new(cls, plan: Plan, run_id: str) -> Record:
        return cls(id=run_id, plan=plan, children=[ChildRecord() for _ in plan.work.tasks])

    @property
    def ok_count(self) -> int:
        return sum(child.state == "completed" for child in self.children)

    def abort(self, reason: str) -> None:
        for child in self.children:
            if child.unfinished:
                child.state, child.reason = "aborted", reason


class Registry:
    def __init__(self, store: Store, root: Path) -> None:
        self.store = store
        self._root = printable(str(root))
        self._folder = data_folder() / "teams"
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)

    def ids(self) -> list[str]:
        """Newest first."""
        return [run.id for run in self.store.runs.list("team") if self.holds(run)]

    def holds(self, run: Run) -> bool:
        return run.kind == "team" and run.summary.get("root") == self._root

    def find(self, run_id: str) -> Record | None:
        try:
            stored = self.store.runs.result(run_id) if self.holds(self.store.runs.get(run_id)) else None
        except UsageError:
            return None
        return None if stored is None else msgspec.convert(stored, Record)

    def load(self, run_id: str) -> Record:
        if (record := self.find(run_id)) is None:
            raise UsageError(f"there is no team run {run_id!r} in {self._root}")
        return record

    def begin(self, record: Record) -> None:
        self.store.runs.start("team", record.plan.work.subject, record.id)
        self.save(record)

    def save(self, record: Record) -> None:
        self.store.runs.save(record.id, msgspec.to_builtins(record), {"root": self._root})

    def end(self, record: Record, ending: Ending) -> None:
        record.ending = ending
        self.save(record)
        self.store.runs.finish(record.id, "complete" if record.ok_count >= record.plan.work.needed else "incomplete")
        self._stop_file(record.id).unlink(missing_ok=True)

    def claim(self, run_id: str) -> BaseFileLock | None:
        """The right to work on a run, unless another has it. Release it when done."""
        lock = FileLock(self._folder / f"{run_id}.lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        return lock

    def is_elsewhere(self, record: Record) -> bool:
        """Machines that share a database share no locks, so there the heartbeat decides."""
        return record.machine not in ("", socket.gethostname()) and self._has_heartbeat(record)

    def is_running(self, record: Record) -> bool:
        if record.ending:
            return False
        if record.machine != socket.gethostname():
            return self._has_heartbeat(record)
        if lock := self.claim(record.id):
            lock.release()
        return lock is None

    def ask_to_stop(self, run_id: str) -> None:
        self._stop_file(run_id).touch()

    def is_asked_to_stop(self, run_id: str) -> bool:
        return self._stop_file(run_id).exists()

    def evict(self, capacity: int) -> None:
        """Delete the oldest runs beyond `capacity`, but none that is running."""
        ids = self.ids()
        surplus = len(ids) - capacity
        for run_id in reversed(ids):
            if surplus > 0 and (record := self.find(run_id)) and not self.is_running(record):
                self.store.runs.finish(run_id, "interrupted")  # A killed run's heartbeat may not have lapsed yet.
                self.store.runs.delete(run_id)
                self._stop_file(run_id).unlink(missing_ok=True)
                (self._folder / f"{run_id}.lock").unlink(missing_ok=True)
                surplus -= 1

    def _has_heartbeat(self, record: Record) -> bool:
        return self.store.runs.get(record.id).status == "running"

    def _stop_file(self, run_id: str) -> Path:
        return self._folder / f"{run_id}.stop"
