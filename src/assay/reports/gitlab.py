"""The report in GitLab's own format for SAST."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta
from typing import Any, TypeAlias
from uuid import NAMESPACE_OID, uuid5

from assay.audit.classes import weakness_of
from assay.audit.report import Report
from assay.findings import Finding
from assay.reports import markdown, wording
from assay.reports.limits import clip, compact_json, fitting
from assay.reports.markup import prose
from assay.reports.sarif import LIMITS, MAX_BYTES, MAX_RESULTS

SCHEMA_VERSION = "15.0.7"
_MAX_NAME = 255

_Json: TypeAlias = dict[str, Any]


def render(report: Report) -> str:
    """Within the limits of the SARIF file, most severe first, with a message about what was cut."""
    room = MAX_BYTES - len(compact_json(_document(report, [])))
    listed = fitting(map(_vulnerability, report.findings[:MAX_RESULTS]), room, lambda each: len(compact_json(each)))
    return compact_json(_document(report, listed))


def _document(report: Report, vulnerabilities: list[_Json]) -> _Json:
    messages = [{"level": "fatal", "value": reason} for reason in report.incomplete_reasons]
    if len(vulnerabilities) < len(report.findings):
        messages.append({"level": "warn", "value": wording.left_out(report, len(vulnerabilities), LIMITS)})
    messages += [{"level": "info", "value": remark} for remark in wording.remarks(report)]
    tool = {"id": "assay", "name": "Assay", "version": report.assay_version, "vendor": {"name": "Assay"}}
    started = datetime.fromisoformat(report.run.started).astimezone(UTC)
    scan = {
        "type": "sast",
        "analyzer": tool,
        "scanner": tool,
        "start_time": f"{started:%Y-%m-%dT%H:%M:%S}",
        "end_time": f"{started + timedelta(seconds=report.run.seconds):%Y-%m-%dT%H:%M:%S}",
        "status": "success" if report.complete else "failure",
        "messages": messages,
    }
    return {"version": SCHEMA_VERSION, "scan": scan, "vulnerabilities": vulnerabilities}


def _vulnerability(finding: Finding) -> _Json:
    identifiers = [{"type": "assay_rule", "name": f"Assay {finding.rule}", "value": finding.rule}]
    if cwe := finding.cwe:
        identifiers.append({"type": "cwe", "name": f"CWE-{cwe}", "value": str(cwe), "url": wording.cwe_page(cwe)})
    return {
        "id": str(uuid5(NAMESPACE_OID, f"assay/{finding.id}")),
        "name": clip(weakness_of(finding.rule).title, _MAX_NAME),
        "description": "\n\n".join([f"**What:** {prose(finding.message)}", *markdown.explanation(finding)]),
        "severity": finding.severity.capitalize(),
        "solution": f"**Fix:** {prose(finding.fix)}",
        "identifiers": identifiers,
        "location": {"file": finding.file, "start_line": finding.line, "end_line": finding.end_line}
        | ({"method": finding.function} if finding.function else {}),
    }
