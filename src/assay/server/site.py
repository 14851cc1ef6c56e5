"""What pages and calls work with, and the look-ups that they share."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias, TypeVar

import msgspec
from fastapi import Depends, HTTPException, Query, Request

from assay.findings import Severity
from assay.jobs.admission import Admission
from assay.jobs.queue import Queue
from assay.store import Store
from assay.store.audits import Audit, Triage
from assay.store.findings import Filter, Listed, Scope
from assay.store.overview import Project, RunState
from assay.tracking.arrivals import Arrivals

T = TypeVar("T")
Difference: TypeAlias = Literal["new", "gone", "kept"]


@dataclass(frozen=True)
class Site:
    """`closing` ends the event streams, which would otherwise keep the server from stopping."""

    store: Store
    queue: Queue
    admission: Admission
    arrivals: Arrivals
    closing: threading.Event = field(default_factory=threading.Event)

    def run(self, run_id: str) -> RunState:
        run = self.store.overview.run(run_id)
        if run is None or (run.kind == "audit" and not run.project_id and not run.is_active):
            self.arrivals.catch_up()
            run = self.store.overview.run(run_id)
        if run is None:
            raise HTTPException(404, f"there is no run {run_id!r}")
        return run

    def audit(self, run_id: str) -> Audit:
        if audit := self.store.audits.get(run_id):
            return audit
        run = self.run(run_id)
        if (audit := self.store.audits.get(run.id)) is None:
            raise HTTPException(409, f"run {run.id} has no audit's report: it is {run.status}, of the kind {run.kind}")
        return audit

    def finding(self, audit: Audit, finding_id: str) -> Listed:
        if (listed := self.store.findings.get(audit, finding_id)) is None:
            raise HTTPException(404, f"run {audit.run_id} has no finding {finding_id!r}")
        return listed

    def project(self, project_id: str) -> Project:
        self.arrivals.catch_up()
        if (project := self.store.overview.project(project_id)) is None:
            raise HTTPException(404, f"there is no project {project_id!r}")
        return project


def readable(result: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(result, kind)
    except msgspec.ValidationError as error:
        raise HTTPException(409, f"this version of Assay cannot read the run's result: {error}") from None


def differences(base: Audit, head: Audit) -> dict[Difference, Scope]:
    if base.project_id != head.project_id:
        raise HTTPException(409, "only audits of one project can be compared")
    return {
        "new": Scope(audit=head, not_in=base),
        "gone": Scope(audit=base, not_in=head),
        "kept": Scope(audit=head, also_in=base),
    }


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def _filter(
    severity: Annotated[list[Severity], Query(default_factory=list, max_length=4)],
    triage: Annotated[list[Triage], Query(default_factory=list, max_length=5)],
    rule: Annotated[str, Query(max_length=100, description="A class, such as sql-injection.")] = "",
    q: Annotated[str, Query(max_length=200, description="Words in the class, path, function, route or id.")] = "",
) -> Filter:
    return Filter(severities=severity, triage=triage, rule=rule, words=q)


Here = Annotated[Site, Depends(_site)]
Wanted = Annotated[Filter, Depends(_filter)]
