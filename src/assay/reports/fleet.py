"""The summary of a fleet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from assay.reports.counting import breakdown, count
from assay.reports.escaping import inert
from assay.reports.terminal import page

if TYPE_CHECKING:
    from assay.jobs.fleet import Summary


def render(summary: Summary) -> str:
    return page(map(inert, _lines(summary)))


def _lines(summary: Summary) -> Iterator[str]:
    headings = [level.upper() for level in summary.findings]
    width = max(len(member.run_id) for member in summary.repositories)
    yield "  ".join([*headings, f"{'STATUS':<10}", f"{'RUN':<{width}}", "REPOSITORY"])
    for member in summary.repositories:
        counts = [f"{member.findings[level]:,}" if member.findings else "-" for level in summary.findings]
        cells = [text.rjust(len(heading)) for text, heading in zip(counts, headings, strict=True)]
        yield "  ".join([*cells, f"{member.status:<10}", member.run_id, member.target])
    yield ""
    for member in summary.repositories:
        yield from (f"{member.status}: {member.target}: {reason}" for reason in member.reasons)
    statuses = Counter[str](member.status for member in summary.repositories)
    levels = ", ".join(f"{number:,} {level}" for level, number in summary.findings.items() if number)
    yield f"{summary.id}: {count(statuses.total(), 'audit')} ({breakdown(statuses)})"
    caveat = "" if summary.complete else " in what was analysed"
    yield f"{count(sum(summary.findings.values()), 'unresolved finding')}{caveat}{levels and ': '}{levels}"
