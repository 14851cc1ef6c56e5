"""The report as one SARIF 2.1.0 file that both GitHub and GitLab accept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias
from urllib.parse import quote

from assay import catalog
from assay.audit.classes import weakness_of
from assay.audit.report import Report
from assay.findings import SEVERITIES, Finding, Place, Severity, Step
from assay.reports import wording
from assay.reports.limits import compact_json, fitting

MAX_RESULTS = 5_000
MAX_BYTES = 10_000_000
MAX_TEXT = 1_024
MAX_STEPS = 1_000
MAX_LOCATIONS = 100
LIMITS = f"{MAX_RESULTS:,} results and {MAX_BYTES:,} bytes"
_MAX_NOTICES = 100

_Json: TypeAlias = dict[str, Any]
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS: dict[Severity, str] = {"critical": "error", "high": "error", "medium": "warning", "low": "note"}
# Well inside each severity's band on the hosts' scale of 0 to 10.
_SCORES: dict[Severity, float] = {"critical": 9.5, "high": 8.0, "medium": 5.5, "low": 2.5}


def render(report: Report) -> str:
    """As many findings as the hosts accept, most severe first, with a notice of what was cut."""
    findings = report.findings[:MAX_RESULTS]
    rules = _rules(findings)
    # The notice is longest when every finding is cut, so this measures the most that the envelope can take.
    room = MAX_BYTES - len(compact_json(_log(report, rules, [])))
    results = fitting(map(_result, findings), room, lambda result: len(compact_json(result)))
    return compact_json(_log(report, rules, results))


def _log(report: Report, rules: list[_Json], results: list[_Json]) -> _Json:
    notices = [{"level": "error", "message": _text(reason)} for reason in report.incomplete_reasons[:_MAX_NOTICES]]
    if len(results) < len(report.findings):
        notices.append({"level": "warning", "message": _text(wording.left_out(report, len(results), LIMITS))})
    notices += [{"level": "note", "message": _text(remark)} for remark in wording.remarks(report)]
    run = {
        "tool": {"driver": {"name": "Assay", "version": report.assay_version, "rules": rules}},
        "invocations": [{"executionSuccessful": report.complete, "toolExecutionNotifications": notices}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rules(findings: Sequence[Finding]) -> list[_Json]:
    """GitHub has one severity for a whole rule, so each takes that of its most severe finding."""
    worst = {each.rule: each.severity for each in sorted(findings, key=lambda each: SEVERITIES.index(each.severity))}
    return [_rule(weakness_of(rule), severity) for rule, severity in sorted(worst.items())]


def _rule(weakness: catalog.Weakness, severity: Severity) -> _Json:
    cwe_tags = [f"cwe-{weakness.cwe}", f"external/cwe/cwe-{weakness.cwe:03}"] if weakness.cwe else []
    return {
        "id": weakness.id,
        "shortDescription": _text(weakness.title),
        "fullDescription": _text(f"{weakness.summary} {weakness.description}"),
        "help": _text(weakness.fixes["general"]),
        **({"helpUri": wording.cwe_page(weakness.cwe)} if weakness.cwe else {}),
        "defaultConfiguration": {"level": _LEVELS[severity]},
        "properties": {
            "tags": ["security", *cwe_tags],
            "security-severity": str(_SCORES[severity]),
        },
    }


def _result(finding: Finding) -> _Json:
    result: _Json = {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "rank": _SCORES[finding.severity] * 10,
        "message": _text(f"{finding.message}\n\nFix: {finding.fix}\n\nWhy: {finding.reasoning}"),
        "locations": [_location(finding)],
        "partialFingerprints": {"assayFindingId/v1": finding.id},
        "properties": {
            "severity": finding.severity,
            "verdict": finding.verdict,
            "fidelity": finding.fidelity,
            "level": finding.level,
            "confidence": finding.confidence,
            **({"needs_review": True} if finding.needs_review else {}),
            **({"proof": wording.proof(finding)[:MAX_TEXT]} if finding.proof else {}),
            **({"disputed": finding.disputed[:MAX_TEXT]} if finding.disputed else {}),
            **({"new_because": finding.new_because[:MAX_TEXT]} if finding.new_because else {}),
            **({"reported_by": finding.reported_by} if finding.reported_by else {}),
        },
    }
    if finding.related:
        result["relatedLocations"] = [
            {"id": number, **_location(other), "message": _text(f"{other.title}: {other.message}")}
            for number, other in enumerate(finding.related[: MAX_LOCATIONS - 1], 1)
        ]
    if len(finding.trace) > 1:
        steps = [*finding.trace[:-1][: MAX_STEPS - 1], finding.trace[-1]]
        result["codeFlows"] = [{"threadFlows": [{"locations": [_flow_location(step) for step in steps]}]}]
    return result


def _flow_location(step: Step) -> _Json:
    return {"location": {**_location(step), "message": _text(step.note or step.role)}}


def _location(place: Place) -> _Json:
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": quote(place.file)}, "region": region}}


def _text(text: str) -> _Json:
    """A message in which quoted code forms neither a SARIF placeholder, `{0}`, nor a link, `[text](url)`."""
    text = text.replace("{", "{{").replace("}", "}}").replace("](", "] (")
    return {"text": text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1].rstrip("{}") + "…"}
