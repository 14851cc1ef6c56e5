"""Audits as they are indexed: by project, with each finding tied to the flaw that it is a sighting of."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, and_, bindparam, delete, exists, func, select, tuple_, update

from assay.findings import SEVERITIES, Finding
from assay.store.database import Database
from assay.store.jobs import ACTIVE
from assay.store.tables import audits, finding_details, findings, flaws, jobs, plain, projects, runs, tallies

Triage: TypeAlias = Literal["open", "confirmed", "false_positive", "wont_fix", "fixed"]
UNRESOLVED: tuple[Triage, ...] = ("open", "confirmed")


class Standing(NamedTuple):
    triage: Triage = "open"
    note: str = ""


class Flaw(NamedTuple):
    """`mark` and `triage` are JSON."""

    number: int
    mark: str
    triage: str | None


class Sighting(NamedTuple):
    finding: Finding
    flaw: int
    standing: Standing


@dataclass(frozen=True, kw_only=True)
class Audit:
    """`digest` is the little that every page of the run shows."""

    number: int
    run_id: str
    project_id: str
    started: float
    is_whole: bool
    digest: dict[str, Any]


class Place(NamedTuple):
    """Where a finding is stored."""

    audit: int
    number: int


_COLUMNS = [column for column in audits.c if column.name != "outline"]
_WHEN = tuple_(audits.c.started, audits.c.number)


def project_id_of(name: str) -> str:
    return hashlib.sha256(plain(name).encode()).hexdigest()[:16]


def counted(*conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    """Findings, in the shape of `tallies`."""
    keys = findings.c.audit, findings.c.severity, findings.c.triage, findings.c.rule
    return select(*keys, func.count().label("total")).where(*conditions).group_by(*keys)


class Audits:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, run_id: str) -> Audit | None:
        rows = self._database.read(select(*_COLUMNS).where(audits.c.run_id == plain(run_id)))
        return Audit(**rows[0]._asdict()) if rows else None

    def before(self, audit: Audit) -> Audit | None:
        """The project's previous audit of the whole tree."""
        earlier = select(*_COLUMNS).where(
            audits.c.project_id == audit.project_id, audits.c.is_whole, tuple_(audit.started, audit.number) > _WHEN
        )
        rows = self._database.read(earlier.order_by(audits.c.started.desc(), audits.c.number.desc()).limit(1))
        return Audit(**rows[0]._asdict()) if rows else None

    def outline(self, audit: Audit) -> str:
        """The JSON of its report, without the findings."""
        rows = self._database.read(select(audits.c.outline).where(audits.c.number == audit.number))
        return str(rows[0].outline)

    def unindexed(self) -> list[str]:
        """The runs that have a report and no index, oldest first. A job indexes its own."""
        is_indexed = exists().where(audits.c.run_id == runs.c.id)
        is_busy = exists().where(jobs.c.run_id == runs.c.id, jobs.c.state.in_(ACTIVE))
        ended = select(runs.c.id).where(runs.c.kind == "audit", runs.c.status.in_(("complete", "incomplete")))
        query = ended.where(~is_indexed, ~is_busy).order_by(runs.c.started, runs.c.updated)
        return [row.id for row in self._database.read(query)]

    @contextmanager
    def editing(self, project: str) -> Iterator[Ledger]:
        """One transaction, during which nobody else edits this project."""
        insert = self._database.insert(projects).values(id=project_id_of(project), name=plain(project))
        with self._database.transaction() as connection:
            # The update changes nothing, and locks the row.
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_={"name": plain(project)}))
            yield Ledger(connection, project_id_of(project))


class Ledger:
    """The flaws and audits of one project."""

    def __init__(self, connection: Connection, project_id: str) -> None:
        self._connection, self._id = connection, project_id

    def flaws(self) -> list[Flaw]:
        query = select(flaws.c.number, flaws.c.mark, flaws.c.triage).where(flaws.c.project_id == self._id)
        return [Flaw(*row) for row in self._connection.execute(query.order_by(flaws.c.number))]

    def add_flaws(self, marks: Mapping[int, str]) -> None:
        if rows := [{"project_id": self._id, "number": number, "mark": mark} for number, mark in marks.items()]:
            self._connection.execute(flaws.insert(), rows)

    def remark_flaws(self, marks: Mapping[int, str]) -> None:
        if rows := [{"flaw": number, "mark": mark} for number, mark in marks.items()]:
            one = update(flaws).where(flaws.c.project_id == self._id, flaws.c.number == bindparam("flaw"))
            self._connection.execute(one, rows)

    def add_audit(self, run_id: str, sightings: Sequence[Sighting], **fields: object) -> None:
        """In place of any that the run has. `fields` are its `started`, `is_whole`, `digest` and `outline`."""
        self._connection.execute(delete(audits).where(audits.c.run_id == run_id))
        insert = audits.insert().values(run_id=run_id, project_id=self._id, **fields)
        audit = self._connection.execute(insert.returning(audits.c.number)).scalar_one()
        for table, columns in ((findings, _listed), (finding_details, _detailed)):
            if rows := [{"audit": audit, "number": at, **columns(each)} for at, each in enumerate(sightings)]:
                self._connection.execute(table.insert(), rows)
        self._recount(audit)

    def sightings_from(self, audit: Audit, flaw: int) -> list[tuple[Place, Finding]]:
        """Those of a flaw in this audit and the later ones."""
        details = and_(finding_details.c.audit == findings.c.audit, finding_details.c.number == findings.c.number)
        later = select(audits.c.number).where(
            audits.c.project_id == self._id, tuple_(audit.started, audit.number) <= _WHEN
        )
        query = select(findings.c.audit, findings.c.number, finding_details.c.content).join(finding_details, details)
        rows = self._connection.execute(query.where(findings.c.audit.in_(later), findings.c.flaw == flaw))
        return [(Place(row.audit, row.number), msgspec.json.decode(row.content, type=Finding)) for row in rows]

    def set_triage(self, flaw: int, triage: str | None, standings: Mapping[Place, Standing]) -> None:
        one = update(flaws).where(flaws.c.project_id == self._id, flaws.c.number == flaw)
        self._connection.execute(one.values(triage=triage))
        for place, (state, note) in standings.items():
            for table, fields in ((findings, {"triage": state}), (finding_details, {"note": note})):
                one = update(table).where(table.c.audit == place.audit, table.c.number == place.number)
                self._connection.execute(one.values(**fields))
            self._recount(place.audit)

    def _recount(self, audit: int) -> None:
        self._connection.execute(delete(tallies).where(tallies.c.audit == audit))
        self._connection.execute(tallies.insert().from_select(list(tallies.c), counted(findings.c.audit == audit)))


def _listed(sighting: Sighting) -> dict[str, object]:
    finding = sighting.finding
    words = f"{finding.title} {finding.rule} cwe-{finding.cwe} {finding.file}:{finding.line} {finding.function}"
    return {
        "id": plain(finding.id),
        "flaw": sighting.flaw,
        "severity": SEVERITIES.index(finding.severity),
        "rule": plain(finding.rule),
        "triage": sighting.standing.triage,
        "is_uncertain": finding.verdict == "uncertain",
        "words": plain(" ".join((words, *finding.routes[:5], finding.id)).lower()),
    }


def _detailed(sighting: Sighting) -> dict[str, object]:
    return {"note": sighting.standing.note, "content": msgspec.json.encode(sighting.finding).decode()}
