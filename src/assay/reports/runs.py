"""The list of runs."""

from __future__ import annotations

from collections.abc import Sequence

from assay.findings import SEVERITIES
from assay.reports.escaping import inert
from assay.reports.terminal import page
from assay.store.runs import Run


def render(runs: Sequence[Run]) -> str:
    if not runs:
        return "No runs yet.\n"
    rows = [("RUN", "KIND", "STATUS", "STARTED (UTC)", "FINDINGS", "SUBJECT")]
    rows += [
        (run.id, run.kind, run.status, f"{run.started:%Y-%m-%d %H:%M}", _findings(run), run.subject) for run in runs
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return page(inert("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows)


def _findings(run: Run) -> str:
    if (counts := run.summary.get("findings")) is None:
        return str(run.summary.get("verdict", "-"))
    return ", ".join(f"{counts[level]} {level}" for level in reversed(SEVERITIES) if level in counts) or "none"
