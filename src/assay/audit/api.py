"""Runs an audit from end to end."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from assay.audit.candidates import records
from assay.audit.gate import build_report
from assay.audit.pipeline import run_pipeline
from assay.audit.report import Candidate, Report, Run
from assay.config import Settings, cache_folder, load_settings
from assay.engine.facts import Facts, Surface
from assay.engine.intake.scan import Scan, scan
from assay.events import Listener, Progress, StageStarted, ignore
from assay.workspace import Workspace, printable


class Audit(NamedTuple):
    report: Report
    candidates: list[Candidate]


def run_audit(
    path: str | os.PathLike[str] = ".",
    *,
    exclude: Sequence[str] | None = None,
    include_tests: bool | None = None,
    surface: Surface | None = None,
    report_unverified: bool | None = None,
    jobs: int | None = None,
    cache: bool | None = None,
    on_event: Listener | None = None,
) -> Report:
    """Audit a folder or a file. An argument left as None is taken from the settings, as on the command line.

    `on_event` is called in the caller's thread. Raises `UsageError` for a missing path or a wrong setting.
    """
    workspace = Workspace(path)
    settings = load_settings(
        workspace,
        exclude=exclude,
        include_tests=include_tests,
        surface=surface,
        report_unverified=report_unverified,
        jobs=jobs,
        cache=cache,
    )
    return audit(workspace, settings, on_event or ignore).report


def audit(workspace: Workspace, settings: Settings, notify: Listener = ignore) -> Audit:
    started, clock = datetime.now(UTC), time.perf_counter()
    scanned = scan(workspace, settings, cache_folder() if settings.cache else None, notify)
    state = run_pipeline(scanned, _trace(scanned, settings.surface, notify), notify=notify)
    candidates = records(state, report_unverified=settings.report_unverified)
    run = Run(
        id=f"{started:%Y%m%d-%H%M%S}-{os.urandom(4).hex()}",
        root=printable(str(workspace.root)),
        started=started.isoformat(timespec="seconds"),
        seconds=round(time.perf_counter() - clock, 3),
        files_cached=scanned.files_cached,
    )
    return Audit(build_report(state, candidates, run), candidates)


def _trace(scanned: Scan, surface: Surface, notify: Listener) -> Facts:
    from assay.engine.solver import solve

    notify(StageStarted("tracing"))
    return solve(
        scanned.modules, scanned.documents, surface, lambda done, total: notify(Progress("tracing", done, total))
    )
