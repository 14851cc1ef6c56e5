"""The pages of one run."""

import msgspec
from fastapi import APIRouter, Request, Response

from assay.audit.report import Report
from assay.review.report import Review
from assay.server.pages.lists import Number, listing
from assay.server.pages.rendering import page
from assay.server.site import Here, Site, Wanted, readable
from assay.store.audits import Audit
from assay.store.findings import Scope
from assay.store.overview import RunState
from assay.team import results
from assay.tracking.indexing import Digest

router = APIRouter(prefix="/runs/{run_id}")


@router.get("")
def result(request: Request, site: Here, run_id: str, wanted: Wanted, number: Number = 1) -> Response:
    """What the run found, or until it has, what it is doing."""
    run, store = site.run(run_id), site.store
    if run.kind == "team":
        return page(request, "team.html", run=run, team=results.stored(store, run.id))
    if run.status in ("complete", "incomplete") and (audit := store.audits.get(run.id)):
        listed = listing(site, Scope(audit=audit), wanted, number)
        return page(request, "audit.html", listing=listed, **_of_audit(site, run, audit))
    if run.kind == "review" and not run.is_active and (stored := store.runs.result(run.id)):
        return page(request, "review.html", run=run, review=readable(stored, Review))
    return activity(request, site, run_id)


@router.get("/coverage")
def coverage(request: Request, site: Here, run_id: str) -> Response:
    audit = site.audit(run_id)
    report = msgspec.json.decode(site.store.audits.outline(audit), type=Report)
    return page(request, "coverage.html", report=report, **_of_audit(site, site.run(run_id), audit))


@router.get("/activity")
def activity(request: Request, site: Here, run_id: str) -> Response:
    run = site.run(run_id)
    audit = site.store.audits.get(run.id) if run.status in ("complete", "incomplete") else None
    is_behind = run.kind == "audit" and not (audit or run.is_job) and site.arrivals.catch_up()
    values = _of_audit(site, run, audit) if audit else {"run": run}
    return page(request, "activity.html", workers=site.store.workers.alive(), is_behind=is_behind, **values)


def _of_audit(site: Site, run: RunState, audit: Audit) -> dict[str, object]:
    return {"run": run, "digest": readable(audit.digest, Digest), "previous": site.store.audits.before(audit)}
