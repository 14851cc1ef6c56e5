"""What an audit covered, in the words that every format uses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from assay.audit.report import Coverage, LanguageSize, Report, Tally
from assay.reports import usage
from assay.reports.counting import breakdown, count

_MAX_MISSED = 10


def rows(report: Report) -> Iterator[tuple[str, str]]:
    """Labels and their text. A row with no label carries on from the one before."""
    covered = report.coverage
    size = f"{count(covered.files_scanned, 'file')}, {count(covered.lines_scanned, 'line')}"
    yield "analysed", f"{size} ({_sizes(covered.languages)})" if covered.languages else size
    yield "sinks", _tally(covered.sinks)
    if (routes := covered.entry_points) != Tally():
        # The engine rules on no route, and "0 reported" would read as if none led to a finding.
        traced = f"{routes.unreviewed:,} found: their data is traced; reviewing their logic needs `--model`"
        yield "routes", _tally(routes) if report.run.models or routes.reported or routes.safe else traced
    if spots := Counter[str](spot.kind for spot in covered.blind_spots):
        yield "unclear", f"{count(spots.total(), 'blind spot')}: {breakdown(spots)}"
    if paths := Counter[str](skipped.reason for skipped in covered.files_skipped if not skipped.in_scope):
        yield "left out", f"{count(paths.total(), 'path')}: {breakdown(paths)}"
    for index, entry in enumerate(_missed(covered)):
        yield "" if index else "missed", entry
    if report.usage.requests or report.run.models:
        yield "model", usage.describe(report.usage)
    if covered.lines_read_by_model:
        yield "", f"read {count(covered.lines_read_by_model, 'line')} that the engine could not"
    if covered.findings_dropped:
        yield "", f"{count(covered.findings_dropped, 'finding')} dropped for not quoting the audited code"


def _missed(covered: Coverage) -> Iterator[str]:
    """What should have been analysed and was not, failures first."""
    files = [skipped for skipped in covered.missed if skipped.reason != "unsupported"]
    files.sort(key=lambda skipped: not skipped.failed)
    yield from (": ".join(filter(None, [file.path, file.reason, file.detail])) for file in files[:_MAX_MISSED])
    if len(files) > _MAX_MISSED:
        yield f"and {count(len(files) - _MAX_MISSED, 'more file')}, which `--format json` lists"
    if covered.unsupported:
        yield f"lines in languages that Assay cannot read: {_sizes(covered.unsupported)}"


def _tally(tally: Tally) -> str:
    total = tally.reported + tally.safe + tally.unreviewed
    return f"{total:,} found: {tally.reported:,} reported, {tally.safe:,} safe, {tally.unreviewed:,} unreviewed"


def _sizes(sizes: Sequence[LanguageSize]) -> str:
    return ", ".join(f"{size.language} {size.lines:,}" for size in sizes)
