"""Audits, reviews and team runs: which there are, how they ended, and their results."""

from __future__ import annotations

import json
import os
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec
from sqlalchemy import Row, delete, select, update
from sqlalchemy.exc import DBAPIError

from assay.errors import UsageError
from assay.store.database import Database
from assay.store.tables import plain, runs, tasks

Kind: TypeAlias = Literal["audit", "review", "team", "collab"]
Ending: TypeAlias = Literal["complete", "incomplete", "failed", "interrupted"]

HEARTBEAT_SECONDS = 5.0
PRESUMED_DEAD_SECONDS = 60.0

_SAVING_SECONDS = 5.0
_LISTED = [column for column in runs.c if column.name != "result"]


@dataclass(frozen=True, kw_only=True)
class Run:
    """`subject` is the audited root, the reviewed file or the goal. `summary` is a few figures for a list of runs."""

    id: str
    kind: Kind
    subject: str
    status: Literal["queued", "running"] | Ending
    started: datetime
    updated: datetime
    summary: dict[str, Any]
    report_path: str | None


class Runs:
    """`reports` is the folder where audits leave `ID.json`, with or without a store."""

    def __init__(self, database: Database, reports: Path) -> None:
        self._database = database
        self.reports = reports

    def start(self, kind: Kind, subject: str, run_id: str | None = None) -> str:
        """Record a run as running, and give its id. Starting an id again resumes it, and keeps what it saved."""
        run_id = run_id or secrets.token_hex(6)
        alive = {"status": "running", "updated": time.time()}
        insert = self._database.insert(runs).values(
            id=run_id, kind=kind, subject=plain(subject), started=alive["updated"], summary={}, **alive
        )
        with self._database.transaction() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=alive))
            connection.execute(delete(tasks).where(tasks.c.run_id == run_id))
        return run_id

    @contextmanager
    def keep_alive(self, run_id: str) -> Iterator[None]:
        """Wrap the work on a run. Without this heartbeat it soon reads as `interrupted`, as it should after kill -9."""
        over = threading.Event()

        def beat() -> None:
            while not over.wait(HEARTBEAT_SECONDS):
                with suppress(DBAPIError):  # The next beat may get through.
                    self._update_running(run_id)

        heart = threading.Thread(target=beat, name="assay-heartbeat", daemon=True)
        heart.start()
        ending: Ending = "interrupted"
        try:
            yield
        except Exception:
            ending = "failed"
            raise
        finally:
            over.set()
            heart.join()
            self._update_running(run_id, status=ending)

    def save(self, run_id: str, result: object, summary: Mapping[str, object] | None = None) -> None:
        """Keep the result so far, or the final one. Both values must be plain JSON data."""
        fields = {"result": result} if summary is None else {"result": result, "summary": dict(summary)}
        self._database.write(update(runs).where(runs.c.id == run_id).values(**fields))

    def finish(self, run_id: str, status: Ending, report_path: Path | None = None) -> None:
        fields = {"status": status, "updated": time.time(), "report_path": report_path and str(report_path)}
        with self._database.transaction() as connection:
            connection.execute(update(runs).where(runs.c.id == run_id).values(**fields))
            connection.execute(delete(tasks).where(tasks.c.run_id == run_id))

    def list(self, kind: Kind | None = None, limit: int | None = None) -> list[Run]:
        """Newest first."""
        self._index_reports()
        query = select(*_LISTED).order_by(runs.c.started.desc(), runs.c.updated.desc(), runs.c.id).limit(limit)
        return [_run(row) for row in self._database.read(query.where(runs.c.kind == kind) if kind else query)]

    def get(self, run_id: str) -> Run:
        query = select(*_LISTED).where(runs.c.id == run_id)
        if not (rows := self._database.read(query)):
            self._index_reports()
            if not (rows := self._database.read(query)):
                raise UsageError(f"no run {run_id!r}; `assay runs` lists them")
        return _run(rows[0])

    def result(self, run_id: str) -> Any | None:
        """What was last saved. For an indexed audit, that is its JSON report."""
        rows = self._database.read(select(runs.c.result).where(runs.c.id == self.get(run_id).id))
        return rows[0].result if rows else None

    def delete(self, run_id: str) -> None:
        """Delete a run that is over, and its report and log in the data folder. Remembered answers stay."""
        run = self.get(run_id)
        if run.status == "running":
            raise UsageError(f"run {run.id} is still running")
        if run.report_path and Path(run.report_path).parent == self.reports:
            Path(run.report_path).unlink(missing_ok=True)
        (self.reports / f"{run.id}.log").unlink(missing_ok=True)
        self._database.write(delete(runs).where(runs.c.id == run.id))

    def add_report(self, path: Path) -> None:
        """Take in an audit's `ID.json`, which finishes that run if it was started here. Other files are passed over."""
        if fields := _from_report(path):
            insert = self._database.insert(runs).values(id=path.stem, **fields)
            self._database.write(insert.on_conflict_do_update(index_elements=["id"], set_=fields))

    def unread_reports(self) -> Sequence[Path]:
        """The files in `reports` that belong to no run yet."""
        known = {f"{run_id}.json" for (run_id,) in self._database.read(select(runs.c.id))}
        names = os.listdir(self.reports) if self.reports.is_dir() else []
        return sorted(self.reports / name for name in names if name.endswith(".json") and name not in known)

    def _index_reports(self) -> None:
        for path in self.unread_reports():
            self.add_report(path)

    def _update_running(self, run_id: str, **fields: object) -> None:
        running = update(runs).where(runs.c.id == run_id, runs.c.status == "running")
        self._database.write(running.values(updated=time.time(), **fields))


class _ReportedRun(msgspec.Struct):
    root: str
    started: datetime
    seconds: float


class _ReportedFinding(msgspec.Struct):
    severity: str


class _Report(msgspec.Struct):
    """The part of an audit's report that the list of runs needs."""

    complete: bool
    findings: list[_ReportedFinding]
    run: _ReportedRun


def _from_report(path: Path) -> dict[str, object] | None:
    try:
        content = json.loads(path.read_bytes())
        report, written = msgspec.convert(content, _Report), path.stat().st_mtime
    except (OSError, ValueError, msgspec.ValidationError):
        return None
    started = report.run.started.timestamp()
    ended = started + report.run.seconds
    return {
        "kind": "audit",
        "subject": plain(report.run.root),
        "status": "complete" if report.complete else "incomplete",
        "started": started,
        # A report gives its start in whole seconds, so only its file tells which of two quick runs came last.
        "updated": written if ended < written < ended + _SAVING_SECONDS else ended,
        "summary": {"findings": dict(Counter(finding.severity for finding in report.findings))},
        "result": content,
        "report_path": str(path),
    }


def _run(row: Row[*tuple[Any, ...]]) -> Run:
    dead = row.status == "running" and time.time() - row.updated > PRESUMED_DEAD_SECONDS
    return Run(
        id=row.id,
        kind=row.kind,
        subject=row.subject,
        status="interrupted" if dead else row.status,
        started=datetime.fromtimestamp(row.started, UTC),
        updated=datetime.fromtimestamp(row.updated, UTC),
        summary=row.summary,
        report_path=row.report_path,
    )
