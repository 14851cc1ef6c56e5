"""The report for a terminal: each finding from source to sink, then what was covered and a summary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from assay.audit.report import Coverage, LanguageSize, Report, Tally
from assay.findings import SEVERITIES, Finding, Severity, Step
from assay.reports import frames, usage
from assay.reports.terminal import Terminal, count, page

_COLORS: dict[Severity, str] = {"critical": "bright_red", "high": "red", "medium": "yellow", "low": "blue"}
_MAX_STEPS = 8
_MAX_ROUTES = 3
_MAX_MISSED = 10


def render(report: Report, *, color: bool, width: int) -> str:
    terminal = Terminal(color=color, width=width)
    lines = [line for finding in report.findings for line in _finding(finding, terminal)]
    return page([*lines, *_dismissed(report, terminal), *_coverage(report, terminal), *_summary(report, terminal)])


def _finding(finding: Finding, terminal: Terminal) -> Iterator[str]:
    color = _COLORS[finding.severity]
    yield terminal.heading(finding.severity, color, finding.title, f"CWE-{finding.cwe}")
    yield terminal.link(frames.position(finding))
    yield from terminal.field("", finding.message)
    yield ""
    steps = _main_steps(finding.trace)
    yield from frames.draw(steps, terminal, f"bold {color}")
    if hidden := len(finding.trace) - len(steps):
        command = f"assay explain {finding.file}:{finding.line}"
        yield from terminal.field("trace", f"{count(hidden, 'more step')} in between: `{command}`")
    if finding.routes:
        yield from terminal.field("route", _some(finding.routes, _MAX_ROUTES))
    for index, other in enumerate(finding.related):
        yield from terminal.field(
            "" if index else "related", f"{frames.position(other)} {other.title}: {other.message}"
        )
    yield from terminal.field("why", finding.reasoning)
    yield from terminal.field("disputed", finding.disputed, label_style="bold yellow")
    yield from terminal.field("fix", finding.fix, label_style="bold green")
    evidence = f"{finding.verdict}, confidence {finding.confidence:.0%} · {finding.level} {finding.fidelity}"
    if finding.needs_review:
        evidence += " · found by a model, needs review"
    yield from terminal.field("", f"{evidence} · {finding.rule} · {finding.id}", "dim")
    yield ""


def _main_steps(trace: Sequence[Step]) -> list[Step]:
    """Both ends of a long trace, and every guard: a check that Assay passed over is what a reader must judge."""
    half = _MAX_STEPS // 2
    return [step for at, step in enumerate(trace) if not half <= at < len(trace) - half or step.role != "step"]


def _dismissed(report: Report, terminal: Terminal) -> Iterator[str]:
    if report.dismissed:
        yield terminal.rule("Dismissed")
        for finding in report.dismissed:
            yield from terminal.field("", f"{frames.position(finding)} {finding.title}: {finding.reasoning}")
        yield ""


def _coverage(report: Report, terminal: Terminal) -> Iterator[str]:
    coverage = report.coverage
    yield terminal.rule("Coverage")
    size = f"{count(coverage.files_scanned, 'file')}, {count(coverage.lines_scanned, 'line')}"
    yield from terminal.field("analysed", f"{size} ({_sizes(coverage.languages)})" if coverage.languages else size)
    yield from terminal.field("sinks", _tally(coverage.sinks))
    if coverage.entry_points != Tally():
        yield from terminal.field("routes", _tally(coverage.entry_points))
    if spots := Counter[str](spot.kind for spot in coverage.blind_spots):
        yield from terminal.field("unclear", f"{count(spots.total(), 'blind spot')}: {_breakdown(spots)}")
    if left_out := Counter[str](skipped.reason for skipped in coverage.files_skipped if not skipped.in_scope):
        yield from terminal.field("left out", f"{count(left_out.total(), 'path')}: {_breakdown(left_out)}")
    yield from _missed(coverage, terminal)
    if report.usage.requests or report.run.models:
        yield from terminal.field("model", usage.describe(report.usage))
    if coverage.lines_read_by_model:
        yield from terminal.field("", f"read {count(coverage.lines_read_by_model, 'line')} that the engine could not")
    if coverage.findings_dropped:
        yield from terminal.field(
            "", f"{count(coverage.findings_dropped, 'finding')} dropped for not quoting the audited code"
        )
    yield ""


def _missed(coverage: Coverage, terminal: Terminal) -> Iterator[str]:
    """What should have been analysed and was not, failures first."""
    files = [skipped for skipped in coverage.files_skipped if skipped.in_scope and skipped.reason != "unsupported"]
    files.sort(key=lambda skipped: not skipped.failed)
    entries = [": ".join(filter(None, [file.path, file.reason, file.detail])) for file in files[:_MAX_MISSED]]
    if len(files) > _MAX_MISSED:
        entries.append(f"and {count(len(files) - _MAX_MISSED, 'more file')}, which `--format json` lists")
    if coverage.unsupported:
        entries.append(f"lines in languages that Assay cannot read: {_sizes(coverage.unsupported)}")
    for index, entry in enumerate(entries):
        yield from terminal.field("" if index else "missed", entry, label_style="bold yellow")


def _summary(report: Report, terminal: Terminal) -> Iterator[str]:
    paint = terminal.paint
    yield terminal.rule("Summary")
    for severity in reversed(SEVERITIES):
        if rules := Counter(finding.rule for finding in report.findings if finding.severity == severity):
            yield from terminal.field(severity, _breakdown(rules), label_style=f"bold {_COLORS[severity]}")
    if unlisted := report.coverage.findings_unverified - sum(each.verdict == "uncertain" for each in report.findings):
        yield from terminal.field("uncertain", f"{unlisted:,} more, which `--report-unverified` lists")
    if report.findings or unlisted:
        yield ""
    if report.findings:
        files = len({finding.file for finding in report.findings})
        outcome = paint(f"{count(len(report.findings), 'finding')} in {count(files, 'file')}", "bold")
    elif report.complete:
        outcome = paint("No findings", "bold green")
    else:
        outcome = paint("No findings in what was analysed", "bold")
    yield f"{outcome} {paint(f'({report.run.seconds:.1f} s)', 'dim')}"
    if not report.complete:
        yield ""
        yield terminal.heading("incomplete", "red", "Flaws may have been missed.")
        for reason in report.incomplete_reasons:
            yield from terminal.field("-", reason, "red", "red")


def _tally(tally: Tally) -> str:
    total = tally.reported + tally.safe + tally.unreviewed
    return f"{total:,} found: {tally.reported:,} reported, {tally.safe:,} safe, {tally.unreviewed:,} unreviewed"


def _sizes(sizes: Sequence[LanguageSize]) -> str:
    return ", ".join(f"{size.language} {size.lines:,}" for size in sizes)


def _breakdown(counts: Counter[str]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.most_common())


def _some(names: Sequence[str], limit: int) -> str:
    return ", ".join(names[:limit]) + (f" and {len(names) - limit:,} more" if len(names) > limit else "")
