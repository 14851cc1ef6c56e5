"""The report as Markdown that fits in a comment on a pull request."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from assay.audit.report import Report
from assay.findings import SEVERITIES, Finding
from assay.reports import coverage, frames, wording
from assay.reports.counting import count
from assay.reports.limits import fitting
from assay.reports.markup import code, fenced, prose
from assay.reports.terminal import Terminal

MAX_CHARACTERS = 65_000
MARKER = "<!-- assay-report -->"
_MAX_DETAILED = 10
_MAX_LIST = 4_000
_MAX_FINDING = 8_000
_FRAMES = Terminal(color=False, width=110)


def render(report: Report) -> str:
    """The most severe findings in full, then a line for each of the others that fit."""
    head, foot = "".join(_head(report)), "".join(_foot(report))
    limit = "the size of a comment"
    room = MAX_CHARACTERS - len(head + foot + wording.left_out(report, 0, limit)) - len("\n\n")
    detailed = map(_detailed, report.findings[:_MAX_DETAILED])
    brief = (f"- **{each.severity.capitalize()}** {_brief(each)}\n" for each in report.findings[_MAX_DETAILED:])
    shown = fitting(chain(detailed, brief), room, len)
    notice = f"\n{wording.left_out(report, len(shown), limit)}\n" if len(shown) < len(report.findings) else ""
    return "".join([head, *shown, notice, foot])


def explanation(finding: Finding) -> Iterator[str]:
    """The blocks that say why a finding is believed."""
    steps = wording.main_steps(finding.trace)
    if lines := fitting(frames.draw(steps, _FRAMES, "none"), _MAX_FINDING, len):
        yield fenced([line.removeprefix("     ") for line in lines])
    if hidden := len(finding.trace) - len(steps):
        command = code(f"assay explain {finding.file}:{finding.line}")
        yield f"**Trace:** {count(hidden, 'more step')} in between: {command}"
    if finding.routes:
        yield f"**Route:** {code(wording.routes(finding))}"
    if finding.related:
        yield f"**Related:**\n{_bullets(map(_brief, finding.related))}"
    for label, text in (("New", finding.new_because), ("Why", finding.reasoning), ("Disputed", finding.disputed)):
        if text:
            yield f"**{label}:** {prose(text)}"
    if finding.proof:
        yield f"**Proof:** {prose(wording.proof(finding))}"
    yield f"**Evidence:** {prose(wording.evidence(finding))} · {code(finding.rule)} · {code(finding.id)}"


def _head(report: Report) -> Iterator[str]:
    yield f"{MARKER}\n## Assay: {wording.outcome(report)}\n\n"
    counts = Counter(finding.severity for finding in report.findings)
    if counts:
        yield " · ".join(f"**{counts[each]:,}** {each}" for each in reversed(SEVERITIES) if counts[each]) + "\n\n"
    if rows := list(wording.not_listed(report)):
        yield f"{_rows(rows)}\n\n"
    if not report.complete:
        reasons = _bullets(f"Cause: {prose(reason)}" for reason in report.incomplete_reasons)
        yield f"### Incomplete: flaws may have been missed\n\n{reasons}\n\n"


def _detailed(finding: Finding) -> str:
    title = f"### {finding.severity.capitalize()}: {prose(finding.title)} ({wording.cwe(finding)})"
    more = _folded("Evidence and fix", "\n\n".join([*explanation(finding), f"**Fix:** {prose(finding.fix)}"]))
    return f"{title}\n\n{_place(finding)}: {prose(finding.message)}\n{more}\n"


def _brief(finding: Finding) -> str:
    return f"{_place(finding)} {prose(finding.title)}: {prose(finding.message)}"


def _place(finding: Finding) -> str:
    return code(f"{finding.file}:{finding.line}")


def _foot(report: Report) -> Iterator[str]:
    for heading, entries in wording.lists(report).items():
        lines = (f"{code(each.position)} {prose(each.title)}: {prose(each.detail)}" for each in entries)
        yield _folded(f"{heading} ({len(entries):,})", _bullets(lines))
    yield _folded("Coverage", _rows(coverage.rows(report)))


def _rows(rows: Iterable[tuple[str, str]]) -> str:
    return _bullets(f"**{label.capitalize() or 'Also'}:** {prose(text)}" for label, text in rows)


def _folded(summary: str, body: str) -> str:
    return f"\n<details><summary>{summary}</summary>\n\n{body}\n\n</details>\n"


def _bullets(entries: Iterable[str]) -> str:
    lines = [f"- {entry}" for entry in entries]
    shown = fitting(lines, _MAX_LIST, len)
    more = [f"- and {len(lines) - len(shown):,} more in the JSON report"] * (len(shown) < len(lines))
    return "\n".join(shown + more)
