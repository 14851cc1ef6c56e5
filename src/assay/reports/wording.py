"""What every format says about a report, as plain text in which backticks mark code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assay.audit.report import Report
from assay.findings import Finding, Place, Step
from assay.reports.counting import breakdown, count

_MAX_STEPS = 8
_MAX_ROUTES = 3
_MAX_REMARKS = 20


class Entry(NamedTuple):
    """A line of a list beside the findings."""

    position: str
    title: str
    detail: str


def position(place: Place) -> str:
    """`file:line:column`, which terminals and editors turn into a link."""
    return f"{place.file}:{place.line}:{place.column}"


def outcome(report: Report) -> str:
    noun = "new finding" if report.diff else "finding"
    caveat = "" if report.complete and not report.coverage.missed else " in what was analysed"
    if report.findings:
        files = len({finding.file for finding in report.findings})
        return f"{count(len(report.findings), noun)} in {count(files, 'file')}{caveat and ','}{caveat}"
    return f"No {noun}s{caveat}"


def not_listed(report: Report) -> Iterator[tuple[str, str]]:
    """Labels and their text, for whatever was found and is not among the findings."""
    if diff := report.diff:
        base = f"`{diff.base}` ({diff.commit[:10]})" if diff.commit else "an empty repository"
        what = "staged changes against" if diff.staged else "against"
        yield "diff", f"{what} {base}: {len(diff.fixed):,} fixed, {diff.unchanged:,} already there"
        if diff.suppressions_added:
            yield "review", f"the change adds {count(len(diff.suppressions_added), 'inline suppression')}"
        if diff.new_routes:
            known = count(len(diff.new_routes), "known finding")
            yield "review", f"the change adds routes to {known}, without letting anyone new in"
    if causes := Counter[str](each.by for each in report.suppressed):
        yield "suppressed", f"{count(causes.total(), 'finding')} ({breakdown(causes)})"
    if report.unselected:
        yield "filtered", f"{report.unselected:,} outside the chosen classes, severities and paths"
    uncertain = report.coverage.findings_unverified - sum(each.verdict == "uncertain" for each in report.findings)
    if uncertain > 0:
        yield "uncertain", f"{uncertain:,} more, which `audit --report-unverified` lists"


def remarks(report: Report) -> list[str]:
    """For a format with no room for lists: `not_listed` as sentences, and the first of what a change adds."""
    said = [f"{label.capitalize()}: {text}." for label, text in not_listed(report)]
    for entries, rest in ((new_routes(report), "known finding"), (suppressions_added(report), "suppression")):
        said += (f"{each.title} at {each.position}: {each.detail}" for each in entries[:_MAX_REMARKS])
        if len(entries) > _MAX_REMARKS:
            said.append(f"And {count(len(entries) - _MAX_REMARKS, f'more {rest}')}.")
    return said


def new_routes(report: Report) -> list[Entry]:
    reached = report.diff.new_routes if report.diff else ()
    return [_entry(each.finding, f"now also reached through {_first(each.routes)}") for each in reached]


def suppressions_added(report: Report) -> list[Entry]:
    added = report.diff.suppressions_added if report.diff else ()
    return [Entry(f"{each.file}:{each.line}", "Suppression added", each.text) for each in added]


def lists(report: Report, *, all_suppressed: bool = False) -> dict[str, list[Entry]]:
    """The lists that are not empty, by heading. Suppressed findings may be thousands, but a diff's are all new."""
    suppressed = report.suppressed if all_suppressed or report.diff else ()
    found = {
        "Suppressions added": suppressions_added(report),
        "New routes to known findings": new_routes(report),
        "Fixed": [_entry(each, each.message) for each in (report.diff.fixed if report.diff else ())],
        "Suppressed": [_entry(each.finding, f"{each.by}, {each.reason or 'no reason given'}") for each in suppressed],
        "Dismissed": [_entry(each, each.reasoning) for each in report.dismissed],
    }
    return {heading: entries for heading, entries in found.items() if entries}


def _entry(finding: Finding, detail: str) -> Entry:
    return Entry(position(finding), finding.title, detail)


def cwe(finding: Finding) -> str:
    """Another scanner's result may have none."""
    return f"CWE-{finding.cwe}" if finding.cwe else "no CWE"


def cwe_page(number: int) -> str:
    return f"https://cwe.mitre.org/data/definitions/{number}.html"


def left_out(report: Report, shown: int, limit: str) -> str:
    """The notice of a format that holds only `shown` of the findings."""
    total = len(report.findings)
    return (
        f"The {total - shown:,} least severe of {total:,} findings are left out, to stay within {limit}. "
        "The JSON report has them all."
    )


def evidence(finding: Finding) -> str:
    text = f"{finding.verdict}, confidence {finding.confidence:.0%} · {finding.level} {finding.fidelity}"
    if finding.needs_review:
        text += " · needs review" if finding.reported_by else " · found by a model, needs review"
    return f"{text} · reported by {', '.join(finding.reported_by)}" if finding.reported_by else text


def proof(finding: Finding) -> str:
    if not finding.proof:
        return ""
    if finding.proof.outcome == "reproduced":
        return f"{finding.proof.detail} `assay replay {finding.id}` runs it again."
    opening = "Could not run." if finding.proof.outcome == "not-run" else "Not reproduced, which refutes nothing."
    return f"{opening} {finding.proof.detail}"


def related(finding: Finding) -> Iterator[str]:
    """A line for each wording among its related findings. Its own is not said again."""
    places: dict[tuple[str, str], list[str]] = {}
    for other in finding.related:
        places.setdefault((other.title, other.message), []).append(position(other))
    for (title, message), positions in places.items():
        is_own = (title, message) == (finding.title, finding.message)
        yield ", ".join(positions) + ("" if is_own else f" {title}: {message}")


def related_places(finding: Finding) -> str:
    return _first([f"{other.file}:{other.line}" for other in finding.related])


def routes(finding: Finding) -> str:
    return _first(finding.routes)


def _first(names: Sequence[str]) -> str:
    more = len(names) - _MAX_ROUTES
    return ", ".join(names[:_MAX_ROUTES]) + (f" and {more:,} more" if more > 0 else "")


def main_steps(trace: Sequence[Step]) -> list[Step]:
    """Both ends of a long trace, and every guard: a check that Assay passed over is what a reader must judge."""
    half = _MAX_STEPS // 2
    return [step for at, step in enumerate(trace) if not half <= at < len(trace) - half or step.role != "step"]
