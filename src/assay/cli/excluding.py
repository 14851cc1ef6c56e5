"""Says which `--exclude` had no effect. One in the settings may be meant for another checkout, and is let be."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from assay.audit.report import Report
from assay.audit.sifting.selection import pattern_of
from assay.cli import output
from assay.engine.intake.discovery import matcher


def warn_of_idle(patterns: Sequence[str], report: Report) -> None:
    skipped = [each.path for each in report.coverage.files_skipped]
    for pattern in patterns:
        if not pattern or pattern.startswith("!") or any(map(matcher([pattern], "exclude"), skipped)):
            continue
        output.warn(f"warning: --exclude {pattern!r} matches nothing in scope{_advice(pattern, report)}")


def _advice(pattern: str, report: Report) -> str:
    if report.run.file:
        return "; a file that is named is always audited"
    if "," in pattern:
        return "; give each pattern an --exclude of its own"
    meant = pattern_of(pattern, Path(report.run.root))
    if meant and not matcher([pattern], "exclude")(f"{meant[1:]}/"):
        return f"; a pattern starts from the audited folder, so write {meant!r}"
    return ""
