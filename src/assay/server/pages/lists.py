"""The pages that are not of one run."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Query, Request, Response

from assay.review.settings import MOST_ROUNDS
from assay.server.guard import MAX_UPLOAD_BYTES
from assay.server.pages.rendering import PAGE_SIZE, Paging, page, static, style
from assay.server.site import Difference, Here, Site, Wanted, differences
from assay.store.findings import Facets, Filter, Listed, Scope
from assay.store.overview import RunFilter, Status
from assay.store.runs import Kind
from assay.team import results

router = APIRouter()

Number = Annotated[int, Query(alias="page")]
_RECENT = 5


class Listing(NamedTuple):
    """A page of findings. Those of a list that `is_mixed` belong to several projects."""

    wanted: Filter
    facets: Facets
    paging: Paging
    listed: list[Listed]
    is_mixed: bool


@router.get("/")
def projects(request: Request, site: Here, q: str = "", number: Number = 1) -> Response:
    is_behind, overview = site.arrivals.catch_up(), site.store.overview
    paging = Paging.clamped(number, overview.count_projects(q))
    return page(
        request,
        "projects.html",
        q=q,
        paging=paging,
        projects=overview.projects(q, paging.offset, PAGE_SIZE),
        totals=site.store.findings.facets(Scope()).unresolved,
        recent=overview.runs(RunFilter(), limit=_RECENT),
        is_behind=is_behind,
    )


@router.get("/projects/{project_id}")
def project(request: Request, site: Here, project_id: str, number: Number = 1) -> Response:
    shown = site.project(project_id)
    own = RunFilter(kind="audit", subject=shown.name)
    paging = Paging.clamped(number, site.store.overview.count_runs(own))
    runs = site.store.overview.runs(own, paging.offset, PAGE_SIZE)
    return page(request, "project.html", project=shown, runs=runs, paging=paging)


@router.get("/runs")
def runs(
    request: Request,
    site: Here,
    kind: Kind | None = None,
    status: Status | None = None,
    fleet: str | None = None,
    number: Number = 1,
) -> Response:
    is_behind, wanted = site.arrivals.catch_up(), RunFilter(kind=kind, status=status, fleet=fleet)
    paging = Paging.clamped(number, site.store.overview.count_runs(wanted))
    listed = site.store.overview.runs(wanted, paging.offset, PAGE_SIZE)
    teams = [results.stored(site.store, run.id) for run in listed] if kind == "team" else []
    return page(
        request,
        "runs.html",
        wanted=wanted,
        runs=listed,
        teams=teams,
        paging=paging,
        jobs=site.store.jobs.count(),
        workers=site.store.workers.alive(),
        is_behind=is_behind,
    )


@router.get("/findings")
def latest_findings(request: Request, site: Here, wanted: Wanted, number: Number = 1) -> Response:
    site.arrivals.catch_up()
    return page(request, "findings.html", listing=listing(site, Scope(), wanted, number))


@router.get("/compare")
def compare(
    request: Request, site: Here, base: str, head: str, wanted: Wanted, show: Difference = "new", number: Number = 1
) -> Response:
    earlier, later = site.audit(base), site.audit(head)
    scopes = differences(earlier, later)
    listed = listing(site, scopes[show], wanted, number)
    # What is new and what is kept add up to the later audit, which spares a pass over both.
    other: Difference = "new" if show == "gone" else "gone"
    counts = {show: listed.facets.triage.total(), other: site.store.findings.count(scopes[other], Filter())}
    rest = later.digest["findings"] - counts["kept" if show == "kept" else "new"]
    counts["new" if show == "kept" else "kept"] = rest
    runs = {"base": site.run(base), "head": site.run(head)}
    return page(request, "compare.html", show=show, counts=counts, listing=listed, **runs)


@router.get("/new")
def start(request: Request, site: Here, target: str = "") -> Response:
    workers = site.store.workers.alive()
    models = sorted({worker.model for worker in workers if worker.model})
    values = {"admission": site.admission, "upload_limit": MAX_UPLOAD_BYTES, "most_rounds": MOST_ROUNDS}
    return page(request, "new.html", target=target, workers=workers, models=models, **values)


@router.get("/api")
def api_reference(request: Request) -> Response:
    return page(request, "api.html", schema=request.app.openapi())


@router.get("/static/app.css")
async def style_sheet() -> Response:
    return Response(style(), media_type="text/css")


@router.get("/static/app.js")
async def page_script() -> Response:
    return Response(static("app.js"), media_type="text/javascript")


@router.get("/static/live.js")
async def live_script() -> Response:
    return Response(static("live.js"), media_type="text/javascript")


def listing(site: Site, scope: Scope, wanted: Filter, number: int) -> Listing:
    findings = site.store.findings
    facets = findings.facets(scope)
    paging = Paging.clamped(number, facets.triage.total() if wanted.is_empty else findings.count(scope, wanted))
    listed = findings.page(scope, wanted, paging.offset, PAGE_SIZE) if paging.total else []
    return Listing(wanted, facets, paging, listed, is_mixed=not scope.audit)
