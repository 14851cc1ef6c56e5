"""Lists of indexed findings, a page at a time. None of these queries reads a whole report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Select, Table, and_, exists, false, func, or_, select

from assay.findings import SEVERITIES, Finding, Severity
from assay.store.audits import UNRESOLVED, Audit, Triage, counted
from assay.store.database import Database
from assay.store.overview import latest_audit
from assay.store.tables import audits, finding_details, findings, plain, projects, tallies

_MOST_WORDS = 8


@dataclass(frozen=True, kw_only=True)
class Scope:
    """The findings of one `audit`, or else of each project's latest. `also_in` and `not_in` compare it with another."""

    audit: Audit | None = None
    also_in: Audit | None = None
    not_in: Audit | None = None


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Whatever is empty lets everything through. Each of the `words` must be in the class, place, route or id."""

    severities: Sequence[Severity] = ()
    triage: Sequence[Triage] = ()
    rule: str = ""
    words: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.severities or self.triage or self.rule or self.words)


@dataclass(frozen=True, kw_only=True)
class Listed:
    run_id: str
    project: str
    flaw: int
    triage: Triage
    note: str
    finding: Finding


class Facets(NamedTuple):
    severities: Counter[Severity]
    unresolved: Counter[Severity]
    triage: Counter[Triage]
    rules: Counter[str]


class Findings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, scope: Scope, wanted: Filter, offset: int, limit: int) -> list[Listed]:
        """Most severe first."""
        # One report is in that order already, which spares a sort.
        order = [] if scope.audit else [findings.c.severity.desc(), findings.c.audit.desc()]
        query = _LISTED.where(*_within(scope), *_matching(wanted)).order_by(*order, findings.c.number)
        return self._detailed(query.offset(offset).limit(limit))

    def count(self, scope: Scope, wanted: Filter) -> int:
        query = select(func.count()).select_from(findings).where(*_within(scope), *_matching(wanted))
        return int(self._database.read(query)[0][0])

    def get(self, audit: Audit, finding_id: str) -> Listed | None:
        query = _LISTED.where(findings.c.audit == audit.number, findings.c.id == plain(finding_id))
        return next(iter(self._detailed(query.limit(1))), None)

    def facets(self, scope: Scope) -> Facets:
        is_compared = scope.also_in or scope.not_in
        source = counted(*_within(scope)) if is_compared else select(tallies).where(_is_audited(tallies, scope))
        by_audit = source.subquery()
        keys = by_audit.c.severity, by_audit.c.triage, by_audit.c.rule
        facets = Facets(Counter(), Counter(), Counter(), Counter())
        for severity, state, rule, total in self._database.read(
            select(*keys, func.sum(by_audit.c.total)).group_by(*keys)
        ):
            facets.severities[SEVERITIES[severity]] += int(total)
            facets.unresolved[SEVERITIES[severity]] += int(total) * (state in UNRESOLVED)
            facets.triage[state] += int(total)
            facets.rules[rule] += int(total)
        return facets

    def _detailed(self, query: Select[*tuple[Any, ...]]) -> list[Listed]:
        rows = self._database.read(query)
        details = finding_details.c
        places = or_(false(), *(and_(details.audit == row.audit, details.number == row.number) for row in rows))
        columns = select(finding_details, audits.c.run_id, projects.c.name)
        found = self._database.read(columns.select_from(finding_details.join(audits).join(projects)).where(places))
        by_place = {(each.audit, each.number): each for each in found}
        return [
            Listed(
                run_id=detail.run_id,
                project=detail.name,
                flaw=row.flaw,
                triage=row.triage,
                note=detail.note,
                finding=msgspec.json.decode(detail.content, type=Finding),
            )
            for row in rows
            if (detail := by_place.get((row.audit, row.number)))
        ]


_LISTED = select(findings.c.audit, findings.c.number, findings.c.flaw, findings.c.triage)


def _within(scope: Scope) -> list[ColumnElement[bool]]:
    conditions = [_is_audited(findings, scope)]
    conditions += [_is_in(scope.also_in)] if scope.also_in else []
    return [*conditions, ~_is_in(scope.not_in)] if scope.not_in else conditions


def _is_audited(table: Table, scope: Scope) -> ColumnElement[bool]:
    if scope.audit:
        return table.c.audit == scope.audit.number
    return table.c.audit.in_(select(latest_audit()).select_from(projects))


def _is_in(audit: Audit) -> ColumnElement[bool]:
    other = findings.alias()
    is_listed = exists().where(other.c.audit == audit.number, other.c.flaw == findings.c.flaw)
    return or_(is_listed, findings.c.flaw.in_(folded)) if (folded := audit.digest.get("folded")) else is_listed


def _matching(wanted: Filter) -> list[ColumnElement[bool]]:
    words = plain(wanted.words).lower().split(maxsplit=_MOST_WORDS)
    conditions: list[ColumnElement[bool]] = [findings.c.words.contains(word, autoescape=True) for word in words]
    if wanted.severities:
        conditions.append(findings.c.severity.in_([SEVERITIES.index(each) for each in wanted.severities]))
    if wanted.triage:
        conditions.append(findings.c.triage.in_(wanted.triage))
    if wanted.rule:
        conditions.append(findings.c.rule == plain(wanted.rule))
    return conditions
