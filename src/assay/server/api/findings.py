"""Calls on projects, findings and their triage."""

from typing import Annotated

from fastapi import APIRouter, Query

from assay.server.api.schemas import Comparison, Finding, Limit, Offset, Page, TriageRequest
from assay.server.site import Here, Site, Wanted, differences
from assay.store.findings import Filter, Scope
from assay.store.overview import Project
from assay.tracking import triage

router = APIRouter(tags=["Findings"])


@router.get("/projects")
def list_projects(
    site: Here, q: Annotated[str, Query(max_length=200)] = "", offset: Offset = 0, limit: Limit = 50
) -> Page[Project]:
    """List projects with their trend, the most recently audited first."""
    site.arrivals.catch_up()
    return Page(total=site.store.overview.count_projects(q), items=site.store.overview.projects(q, offset, limit))


@router.get("/projects/{project_id}")
def get_project(site: Here, project_id: str) -> Project:
    """Give a project with its trend."""
    return site.project(project_id)


@router.get("/findings")
def list_latest_findings(site: Here, wanted: Wanted, offset: Offset = 0, limit: Limit = 50) -> Page[Finding]:
    """List the findings of every project's latest audit, most severe first."""
    site.arrivals.catch_up()
    return _page(site, Scope(), wanted, offset, limit)


@router.get("/runs/{run_id}/findings")
def list_findings(site: Here, run_id: str, wanted: Wanted, offset: Offset = 0, limit: Limit = 50) -> Page[Finding]:
    """List the findings of an audit, most severe first."""
    return _page(site, Scope(audit=site.audit(run_id)), wanted, offset, limit)


@router.put("/runs/{run_id}/findings/{finding_id}/triage")
def set_triage(site: Here, run_id: str, finding_id: str, asked: TriageRequest) -> Finding:
    """Triage a finding, in this audit and the project's later ones."""
    audit = site.audit(run_id)
    triage.decide(site.store, audit, site.finding(audit, finding_id), asked.triage, asked.note)
    return Finding.of(site.finding(audit, finding_id))


@router.get("/runs/{run_id}/comparison/{base_id}")
def compare(site: Here, run_id: str, base_id: str, wanted: Wanted, offset: Offset = 0, limit: Limit = 50) -> Comparison:
    """Compare an audit with an earlier one of the same project."""
    scopes = differences(site.audit(base_id), site.audit(run_id))
    return Comparison(**{name: _page(site, scope, wanted, offset, limit) for name, scope in scopes.items()})


def _page(site: Site, scope: Scope, wanted: Filter, offset: int, limit: int) -> Page[Finding]:
    listed = site.store.findings.page(scope, wanted, offset, limit)
    return Page(total=site.store.findings.count(scope, wanted), items=[Finding.of(each) for each in listed])
