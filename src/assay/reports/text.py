"""The report for a terminal: each finding from source to sink, then what was covered and a summary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from assay.audit.report import Report
from assay.findings import SEVERITIES, Finding, Severity
from assay.reports import coverage, frames, wording
from assay.reports.counting import breakdown, count
from assay.reports.terminal import Terminal, page

_COLORS: dict[Severity, str] = {"critical": "bright_red", "high": "red", "medium": "yellow", "low": "blue"}


def render(report: Report, *, color: bool, width: int) -> str:
    terminal = Terminal(color=color, width=width)
    lines = [line for finding in report.findings for line in _finding(finding, terminal)]
    return page([*lines, *_lists(report, terminal), *_coverage(report, terminal), *_summary(report, terminal)])


def _finding(finding: Finding, terminal: Terminal) -> Iterator[str]:
    color = _COLORS[finding.severity]
    yield terminal.heading(finding.severity, color, finding.title, wording.cwe(finding))
    yield terminal.link(wording.position(finding))
    yield from terminal.field("", finding.message)
    yield ""
    steps = wording.main_steps(finding.trace)
    yield from frames.draw(steps, terminal, f"bold {color}")
    if hidden := len(finding.trace) - len(steps):
        command = f"assay explain {finding.file}:{finding.line}"
        yield from terminal.field("trace", f"{count(hidden, 'more step')} in between: `{command}`")
    if finding.routes:
        yield from terminal.field("route", wording.routes(finding))
    for index, others in enumerate(wording.related(finding)):
        yield from terminal.field("" if index else "related", others)
    yield from terminal.field("new", finding.new_because)
    yield from terminal.field("why", finding.reasoning)
    yield from terminal.field("proof", wording.proof(finding))
    yield from terminal.field("disputed", finding.disputed, label_style="bold yellow")
    yield from terminal.field("fix", finding.fix, label_style="bold green")
    yield from terminal.field("", f"{wording.evidence(finding)} · {finding.rule} · {finding.id}", "dim")
    yield ""


def _lists(report: Report, terminal: Terminal) -> Iterator[str]:
    for heading, entries in wording.lists(report).items():
        yield terminal.rule(heading)
        for entry in entries:
            yield from terminal.field("", f"{entry.position} {entry.title}: {entry.detail}")
        yield ""


def _coverage(report: Report, terminal: Terminal) -> Iterator[str]:
    yield terminal.rule("Coverage")
    for label, text in coverage.rows(report):
        yield from terminal.field(label, text, label_style="bold yellow" if label == "missed" else "bold")
    yield ""


def _class_name(finding: Finding) -> str:
    """Outside the catalog, a class is only a number."""
    return f"{finding.title} ({finding.rule})" if finding.rule.startswith("cwe-") else finding.rule


def _summary(report: Report, terminal: Terminal) -> Iterator[str]:
    paint = terminal.paint
    yield terminal.rule("Summary")
    for severity in reversed(SEVERITIES):
        if rules := Counter(_class_name(finding) for finding in report.findings if finding.severity == severity):
            yield from terminal.field(severity, breakdown(rules), label_style=f"bold {_COLORS[severity]}")
    not_listed = list(wording.not_listed(report))
    for label, text in not_listed:
        yield from terminal.field(label, text)
    if report.findings or not_listed:
        yield ""
    is_clean = report.complete and not report.findings and not report.coverage.missed
    outcome = paint(wording.outcome(report), "bold green" if is_clean else "bold")
    yield f"{outcome} {paint(f'({report.run.seconds:.1f} s)', 'dim')}"
    if not report.complete:
        yield ""
        yield terminal.heading("incomplete", "red", "Flaws may have been missed.")
        for reason in report.incomplete_reasons:
            yield from terminal.field("-", reason, "red", "red")
