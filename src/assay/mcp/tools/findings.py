"""`findings`."""

from typing import Annotated, Any

import msgspec
from pydantic import Field

from assay.audit.report import Report
from assay.errors import UsageError
from assay.findings import SEVERITIES, Finding, Severity
from assay.mcp.project import Project
from assay.mcp.tools import Declaration, Reply
from assay.reports import json, wording
from assay.reports.escaping import inert

_LISTED = ("id", "severity", "verdict", "rule", "cwe", "file", "line", "message")


def tools(project: Project) -> list[Declaration]:
    async def findings(
        runId: Annotated[str | None, Field(description="Default: the latest audit.")] = None,
        severity: Annotated[Severity, Field(description="The least severe to list.")] = "low",
        offset: Annotated[int, Field(ge=0)] = 0,
        limit: Annotated[int, Field(ge=1, le=100)] = 20,
        id: Annotated[str | None, Field(description="Give this finding whole, with its trace and fix.")] = None,
    ) -> Reply:
        """List an audit's findings, most severe first, a page at a time."""
        report = _report(project, runId)
        if id is None:
            return _page(report, severity, offset, limit)
        found = [each for one in report.findings for each in (one, *one.related) if id and each.id.startswith(id)]
        if not found:
            raise UsageError(f"audit {report.run.id} has no finding {id!r}")
        if len(found) > 1:
            raise UsageError(f"the ids of {len(found)} findings start with {id!r}; give more of it")
        return Reply(msgspec.to_builtins(found[0]), json.render(found[0]))

    return [Declaration(findings, read_only=True)]


def _report(project: Project, run_id: str | None) -> Report:
    run_id = run_id or _latest(project)
    if (result := project.audit(run_id) and project.store.runs.result(run_id)) is None:
        raise UsageError(f"audit {run_id} has no report; `audit_status` says why")
    return msgspec.convert(result, Report)


def _latest(project: Project) -> str:
    """One that has no report yet counts too, or an older result would pass for its own."""
    times = {run.id: run.started for run in project.store.runs.list("audit") if project.holds(run)}
    times |= {audit.id: audit.started for audit in project.audits.started.values() if audit.kind == "audit"}
    if not times:
        raise UsageError("this folder has no audit yet; start one with `audit`")
    return max(times, key=times.__getitem__)


def _page(report: Report, least: Severity, offset: int, limit: int) -> Reply:
    listed = [finding for finding in report.findings if finding.severity in SEVERITIES[SEVERITIES.index(least) :]]
    page = listed[offset : offset + limit]
    following = offset + limit if offset + limit < len(listed) else None
    # The latest audit may be a narrow one from the command line, whose short list must not pass for the whole.
    notes = [*([f"Only {report.run.file} was audited."] if report.run.file else []), *wording.remarks(report)]
    data: dict[str, Any] = {
        "runId": report.run.id,
        "root": report.run.root,
        "complete": report.complete,
        "incompleteReasons": list(report.incomplete_reasons),
        "notes": notes,
        "total": len(listed),
        "nextOffset": following,
        "findings": [_row(finding) | {"related": list(map(_row, finding.related))} for finding in page],
    }
    lines = [
        f"Audit {report.run.id} of {report.run.root}: {len(page)} of {len(listed)} findings.",
        *(f"Incomplete: {reason}" for reason in report.incomplete_reasons),
        *notes,
        *(line for each in page for line in (_line(each), *(f"  related: {_line(one)}" for one in each.related))),
        *([f"The next page is at offset {following}."] if following else []),
    ]
    return Reply(data, "\n".join(map(inert, lines)))


def _row(finding: Finding) -> dict[str, Any]:
    return {key: getattr(finding, key) for key in _LISTED}


def _line(finding: Finding) -> str:
    place = f"{finding.file}:{finding.line}"
    return f"{finding.id} {finding.severity} {finding.verdict} CWE-{finding.cwe} {place} {finding.message}"
