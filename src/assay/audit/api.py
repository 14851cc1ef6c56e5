"""Runs an audit from end to end."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from assay.audit import history, pipeline
from assay.audit.candidates import records
from assay.audit.gate import build_report
from assay.audit.panel import Panel
from assay.audit.report import Candidate, Report, Run
from assay.audit.state import AuditRunState
from assay.config import ROLES, Calling, Settings, cache_folder, load_settings
from assay.engine.facts import Facts, Surface
from assay.engine.intake.scan import Scan, scan
from assay.events import Listener, Progress, StageStarted, ignore
from assay.run_ids import new_run_id
from assay.workspace import Workspace, printable

if TYPE_CHECKING:
    from assay.audit.assisted.estimate import Estimate
    from assay.audit.proof.ladder import Writer


class Audit(NamedTuple):
    """After Ctrl-C, an audit with a model is `interrupted`, and its report holds what was found until then."""

    report: Report
    candidates: list[Candidate]
    interrupted: bool = False


def run_audit(
    path: str | os.PathLike[str] = ".",
    *,
    exclude: Sequence[str] | None = None,
    include_tests: bool | None = None,
    surface: Surface | None = None,
    report_unverified: bool | None = None,
    jobs: int | None = None,
    cache: bool | None = None,
    prove: bool | None = None,
    python: str | None = None,
    node: str | None = None,
    start: str | None = None,
    model: str | None = None,
    models: Mapping[str, str] | None = None,
    base_url: str | None = None,
    tools: Calling | None = None,
    language: str | None = None,
    context_window: int | None = None,
    concurrency: int | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    on_event: Listener | None = None,
) -> Report:
    """Audit a folder or a file. An argument left as None is taken from the settings, as on the command line.

    `on_event` is called in the caller's thread. With a model, that thread must not be running an event loop. Raises
    `UsageError` for a missing path or a wrong setting.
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
        prove=prove,
        python=python,
        node=node,
        start=start,
        model=model,
        models=models,
        base_url=base_url,
        tools=tools,
        language=language,
        context_window=context_window,
        concurrency=concurrency,
        max_tokens=max_tokens,
        max_cost=max_cost,
    )
    result = audit(workspace, settings, on_event or ignore)
    if result.interrupted:
        raise KeyboardInterrupt
    return result.report


def audit(
    workspace: Workspace,
    settings: Settings,
    notify: Listener = ignore,
    *,
    run_id: str | None = None,
    deliver: Callable[[Report], None] = lambda report: None,
) -> Audit:
    """`deliver` is given the report before the store says that the run is over, for those who wait on that."""
    job = _Job(workspace, settings, notify, run_id)
    if settings.uses_model:
        return job.with_model(deliver)
    scanned, facts = job.engine()
    state = pipeline.start(scanned, facts)
    pipeline.run_pipeline(state, job._proving(Panel(), scanned), notify)
    result = job.conclude(state, scanned)
    deliver(result.report)
    return result


def estimate(workspace: Workspace, settings: Settings, notify: Listener = ignore) -> Estimate:
    """What an audit with a model would spend. It calls nothing and needs no key."""
    from assay.agents.choice import choose
    from assay.audit.assisted.estimate import estimate_audit
    from assay.audit.assisted.planner import Planner

    choices = {role: choose(settings, role) for role in ROLES}
    scanned, facts = _Job(workspace, settings, notify, None).engine()
    return estimate_audit(pipeline.start(scanned, facts), Planner(workspace, scanned, facts, settings, choices))


class _Job:
    def __init__(self, workspace: Workspace, settings: Settings, notify: Listener, run_id: str | None) -> None:
        self._workspace, self._settings, self._notify = workspace, settings, notify
        self._started, self._clock = datetime.now(UTC), time.perf_counter()
        self._id = run_id or new_run_id()
        self._root = printable(str(workspace.root))
        self._models: dict[str, str] = {}

    def engine(self) -> tuple[Scan, Facts]:
        scanned = scan(self._workspace, self._settings, cache_folder() if self._settings.cache else None, self._notify)
        return scanned, _trace(scanned, self._settings, self._notify)

    def with_model(self, deliver: Callable[[Report], None]) -> Audit:
        from assay.agents.session import Session
        from assay.audit.assisted.panel import ModelPanel
        from assay.audit.proof.writer import ModelWriter

        with Session(self._settings, ROLES, self._id, self._notify).open("audit", self._root) as session:
            self._models = {role: choice.name for role, choice in session.choices.items()}
            scanned, facts = self.engine()
            state = pipeline.start(scanned, facts)
            # This is what the store shows if the process is killed.
            state.stopped = "The run has not reached its end, so these are the engine's findings only."
            session.save(msgspec.to_builtins(self.conclude(state, scanned).report))
            interrupted, state.stopped = False, ""
            try:
                panel = ModelPanel(self._workspace, scanned, facts, session)
                writer = ModelWriter(session, panel.planner.judge.agent.tools, {each.path for each in scanned.modules})
                pipeline.run_pipeline(state, self._proving(panel, scanned, writer), self._notify)
            except KeyboardInterrupt:
                interrupted, state.stopped = True, "The run was interrupted. Run it again to go on from here."
            except Exception as error:
                state.stopped = f"Assay itself failed while it used the model: {type(error).__name__}: {error}"
            state.usage = session.budget.usage
            result = self.conclude(state, scanned)
            session.save(msgspec.to_builtins(result.report))
            deliver(result.report)
            session.store.runs.add_report(history.save_report(result.report))
            return result._replace(interrupted=interrupted)

    def _proving(self, panel: Panel, scanned: Scan, writer: Writer | None = None) -> Panel:
        if self._settings.prove:
            from assay.audit.proof.ladder import Ladder

            sources = {module.path: module.source for module in scanned.modules}
            panel.ladder = Ladder(self._workspace.root, sources, self._settings, writer)
        return panel

    def conclude(self, state: AuditRunState, scanned: Scan) -> Audit:
        candidates = records(state, report_unverified=self._settings.report_unverified)
        run = Run(
            id=self._id,
            root=self._root,
            started=self._started.isoformat(timespec="seconds"),
            seconds=round(time.perf_counter() - self._clock, 3),
            files_cached=scanned.files_cached,
            models=self._models,
        )
        return Audit(build_report(state, candidates, run), candidates)


def _trace(scanned: Scan, settings: Settings, notify: Listener) -> Facts:
    from assay.engine.solver import solve

    notify(StageStarted("tracing"))
    return solve(
        scanned.modules,
        scanned.documents,
        settings.surface,
        lambda done, total: notify(Progress("tracing", done, total)),
        outlined=settings.uses_model,
    )
