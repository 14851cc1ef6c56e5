"""The report as workflow commands, which GitHub Actions shows as annotations on the lines of a pull request."""

from __future__ import annotations

from collections import Counter

from assay.audit.report import Report
from assay.findings import Finding, Severity
from assay.reports import wording
from assay.reports.escaping import inert
from assay.reports.limits import clip

MAX_OF_A_LEVEL = 10
"""GitHub drops a step's further annotations without a word."""

_MAX_TEXT = 1_000
_LEVELS: dict[Severity, str] = {"critical": "error", "high": "error", "medium": "warning", "low": "notice"}
_MESSAGE = str.maketrans({"%": "%25"})
_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    """The run's own annotations come out of the same allowance as the findings'."""
    commands = []
    if not report.complete:
        commands.append(_command("error", {"title": "Assay: incomplete run"}, *report.incomplete_reasons))
    used = Counter({"error": len(commands), "notice": 1})
    shown = 0
    for finding in report.findings:
        level = _LEVELS[finding.severity]
        if used[level] < MAX_OF_A_LEVEL:
            used[level] += 1
            shown += 1
            commands.append(_annotation(finding, level))
    summary = [f"{wording.outcome(report)}.", *wording.remarks(report)]
    if cut := len(report.findings) - shown:
        summary.append(f"{cut:,} have no annotation, since GitHub shows only {MAX_OF_A_LEVEL} of each level.")
    return "".join([*commands, _command("notice", {"title": "Assay"}, *summary)])


def _annotation(finding: Finding, level: str) -> str:
    properties: dict[str, object] = {"file": finding.file, "line": finding.line, "endLine": finding.end_line}
    # GitHub takes columns only within one line.
    if finding.line == finding.end_line:
        properties |= {"col": finding.column, "endColumn": finding.end_column}
    properties["title"] = f"{finding.title} ({wording.cwe(finding)}, {finding.severity})"
    details = {
        "Source": "".join(f"{step.file}:{step.line}" for step in finding.trace[:1] if step.role == "source"),
        "Related": wording.related_places(finding),
        "New": finding.new_because,
        "Proof": wording.proof(finding),
        "Fix": finding.fix,
    }
    lines = (f"{label}: {text}" for label, text in details.items() if text)
    return _command(level, properties, finding.message, *lines, f"{wording.evidence(finding)} · {finding.id}")


def _command(level: str, properties: dict[str, object], *lines: str) -> str:
    listed = ",".join(f"{key}={inert(str(value)).translate(_PROPERTY)}" for key, value in properties.items())
    message = "%0A".join(clip(inert(" ".join(line.split())), _MAX_TEXT).translate(_MESSAGE) for line in lines)
    return f"::{level} {listed}::{message}\n"
