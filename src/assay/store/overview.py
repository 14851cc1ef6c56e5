"""Lists of projects and of runs, with the state of each run's job and the count of its unresolved findings."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, ScalarSelect, Select, case, func, select

from assay.findings import SEVERITIES, Severity
from assay.store.audits import UNRESOLVED
from assay.store.database import Database
from assay.store.runs import PRESUMED_DEAD_SECONDS, Kind
from assay.store.tables import audits, findings, jobs, plain, projects, runs, tallies

Status: TypeAlias = Literal[
    "queued", "running", "stopping", "stopped", "interrupted", "failed", "incomplete", "complete"
]
TREND_LENGTH = 12


@dataclass(frozen=True, kw_only=True)
class RunState:
    """`unresolved` counts findings that are open or confirmed. It and `project_id` are None until there is a report.

    A run that `is_job` came through the queue. One that is not `is_whole` audited a change or one file alone.
    `unselected` counts the findings outside the classes, severities and paths that it chose.
    """

    id: str
    kind: Kind
    subject: str
    status: Status
    started: datetime
    error: str
    is_job: bool
    is_whole: bool
    project_id: str | None
    unresolved: dict[Severity, int] | None
    unselected: int
    verdict: str | None

    @property
    def is_active(self) -> bool:
        return self.status in ("queued", "running", "stopping")

    @property
    def can_resume(self) -> bool:
        return self.is_job and self.status in ("stopped", "failed", "incomplete")


@dataclass(frozen=True, kw_only=True)
class RunFilter:
    kind: Kind | None = None
    status: Status | None = None
    subject: str | None = None
    fleet: str | None = None


@dataclass(frozen=True, kw_only=True)
class Project:
    """`trend` holds its last audits of the whole tree, oldest first. `latest` is of a part only if it has none."""

    id: str
    name: str
    latest: RunState
    trend: list[RunState]


def latest_audit() -> ScalarSelect[Any]:
    """The number of a project's latest audit, for a query on projects."""
    each = audits.alias()
    newest_first = each.c.is_whole.desc(), each.c.started.desc(), each.c.number.desc()
    own = select(each.c.number).where(each.c.project_id == projects.c.id)
    return own.order_by(*newest_first).limit(1).correlate(projects).scalar_subquery()


class Overview:
    def __init__(self, database: Database) -> None:
        self._database = database

    def run(self, run_id: str) -> RunState | None:
        return next(iter(self._states(_runs().where(runs.c.id == plain(run_id)))), None)

    def runs(self, wanted: RunFilter, offset: int = 0, limit: int | None = None) -> list[RunState]:
        """Newest first."""
        newest_first = runs.c.started.desc(), audits.c.number.desc().nulls_first(), runs.c.id
        return self._states(_runs().where(*_matching(wanted)).order_by(*newest_first).offset(offset).limit(limit))

    def count_runs(self, wanted: RunFilter) -> int:
        query = select(func.count()).select_from(runs.outerjoin(jobs)).where(*_matching(wanted))
        return int(self._database.read(query)[0][0])

    def project(self, project_id: str) -> Project | None:
        return next(iter(self._projects(_projects("").where(projects.c.id == plain(project_id)))), None)

    def projects(self, name: str, offset: int, limit: int) -> list[Project]:
        """Those whose name holds `name`, the most recently audited first."""
        newest_first = audits.c.started.desc(), audits.c.number.desc()
        return self._projects(_projects(name).order_by(*newest_first).offset(offset).limit(limit))

    def count_projects(self, name: str) -> int:
        return int(self._database.read(select(func.count()).select_from(_projects(name).subquery()))[0][0])

    def gravest(self, fleet: str) -> Severity | None:
        """Of a fleet's unresolved findings, leaving out the uncertain."""
        members = select(audits.c.number).join(jobs, jobs.c.run_id == audits.c.run_id).where(jobs.c.fleet == fleet)
        counted = findings.c.audit.in_(members), findings.c.triage.in_(UNRESOLVED), ~findings.c.is_uncertain
        rank: int | None = self._database.read(select(func.max(findings.c.severity)).where(*counted))[0][0]
        return None if rank is None else SEVERITIES[rank]

    def _projects(self, query: Select[*tuple[Any, ...]]) -> list[Project]:
        rows = self._database.read(query)
        newest_first = audits.c.started.desc(), audits.c.number.desc()
        age = func.row_number().over(partition_by=audits.c.project_id, order_by=newest_first).label("age")
        ids = [row.id for row in rows]
        aged = select(audits.c.number, age).where(audits.c.project_id.in_(ids), audits.c.is_whole).subquery()
        recent = self._database.read(select(aged.c.number).where(aged.c.age <= TREND_LENGTH))
        shown = _runs().where(audits.c.number.in_([row.number for row in (*recent, *rows)]))
        history = defaultdict(list)
        for state in self._states(shown.order_by(audits.c.started, audits.c.number)):
            history[state.project_id].append(state)
        return [
            Project(id=row.id, name=row.name, latest=states[-1], trend=[each for each in states if each.is_whole])
            for row in rows
            if (states := history[row.id])
        ]

    def _states(self, query: Select[*tuple[Any, ...]]) -> list[RunState]:
        rows = self._database.read(query)
        unresolved = self._unresolved([row.number for row in rows if row.number is not None])
        return [
            RunState(
                id=row.id,
                kind=row.kind,
                subject=row.subject,
                status=row.status,
                started=datetime.fromtimestamp(row.started, UTC),
                error=plain(row.error or ""),
                is_job=row.error is not None,
                is_whole=row.is_whole is not False,
                project_id=row.project_id,
                unresolved=unresolved.get(row.number),
                unselected=row.digest["unselected"] if row.digest else 0,
                verdict=row.summary.get("verdict"),
            )
            for row in rows
        ]

    def _unresolved(self, numbers: Sequence[int]) -> dict[int, dict[Severity, int]]:
        counts = {number: dict.fromkeys(reversed(SEVERITIES), 0) for number in numbers}
        keys = tallies.c.audit, tallies.c.severity
        query = select(*keys, func.sum(tallies.c.total)).where(
            tallies.c.audit.in_(numbers), tallies.c.triage.in_(UNRESOLVED)
        )
        for audit, severity, total in self._database.read(query.group_by(*keys)):
            counts[audit][SEVERITIES[severity]] = int(total)
        return counts


def _status() -> ColumnElement[str]:
    is_dead = (runs.c.status == "running") & (runs.c.updated < time.time() - PRESUMED_DEAD_SECONDS)
    return case((jobs.c.state != "done", jobs.c.state), (is_dead, "interrupted"), else_=runs.c.status)


def _runs() -> Select[*tuple[Any, ...]]:
    """No column after a run's result is read: SQLite would have to page through the whole report to reach it."""
    own = runs.c.id, runs.c.kind, runs.c.subject, runs.c.started, runs.c.summary, _status().label("status")
    joined = jobs.c.error, audits.c.number, audits.c.project_id, audits.c.is_whole, audits.c.digest
    return select(*own, *joined).select_from(runs.outerjoin(jobs).outerjoin(audits, audits.c.run_id == runs.c.id))


def _projects(name: str) -> Select[*tuple[Any, ...]]:
    audited = select(projects, audits.c.number).select_from(projects.join(audits, audits.c.number == latest_audit()))
    return audited.where(projects.c.name.icontains(plain(name), autoescape=True))


def _matching(wanted: RunFilter) -> list[ColumnElement[bool]]:
    pairs: list[tuple[ColumnElement[str], str | None]] = [
        (runs.c.kind, wanted.kind),
        (_status(), wanted.status),
        (runs.c.subject, wanted.subject),
        (jobs.c.fleet, wanted.fleet),
    ]
    return [column == plain(value) for column, value in pairs if value]
