"""Runs an audit from end to end."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from assay.audit import history, pipeline
from assay.audit.candidates import records
from assay.audit.gate import build_report
from assay.audit.imported import sarif
from assay.audit.panel import Panel
from assay.audit.report import Candidate, Report, Run
from assay.audit.sifting import baseline
from assay.audit.sifting.comparison import version_of
from assay.audit.sifting.inline import Comments
from assay.audit.sifting.marks import Mark
from assay.audit.sifting.selection import Selection
from assay.audit.sifting.sieve import Sieve, marks_of
from assay.audit.state import AuditRunState
from assay.audit.subjects import file_of
from assay.audit.targets import Terms, open_target
from assay.config import ROLES, Calling, Settings, cache_folder, load_settings
from assay.engine import parts, processes
from assay.engine.facts import Facts, Surface
from assay.engine.intake.discovery import SourceFile
from assay.engine.intake.scan import Scan, scan
from assay.engine.preparation import prepare
from assay.engine.specs import own
from assay.engine.tracing import trace
from assay.errors import UsageError
from assay.events import Listener, ignore
from assay.findings import Severity
from assay.run_ids import new_run_id
from assay.workspace import Tree, Workspace, printable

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
    diff: str | None = None,
    staged: bool = False,
    source: str | bytes | None = None,
    imports: Sequence[str | os.PathLike[str]] = (),
    classes: Sequence[str] | None = None,
    skip_classes: Sequence[str] | None = None,
    min_severity: Severity | None = None,
    paths: Sequence[str] | None = None,
    specs: Sequence[str] | None = None,
    suppressions: bool | None = None,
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
    max_output: int | None = None,
    request_timeout: int | None = None,
    concurrency: int | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    on_event: Listener | None = None,
) -> Report:
    """Audit a folder, a file, a zip or a git URL; or `source`, as the content of the file `path`.

    An argument left as None is taken from the settings, as on the command line.

    `on_event` is called in the caller's thread. With a model, that thread must not be running an event loop. Raises
    `UsageError` for a missing path or a wrong setting.
    """
    if isinstance(imports, str | os.PathLike):
        raise UsageError(f"imports must be a list of paths, not {imports!r}")
    content = source.encode() if isinstance(source, str) else source
    with open_target(path, diff=diff, staged=staged, source=content, imports=imports) as (workspace, terms):
        settings = load_settings(
            terms.policy,
            classes=classes,
            skip_classes=skip_classes,
            min_severity=min_severity,
            paths=paths,
            specs=specs,
            suppressions=suppressions,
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
            max_output=max_output,
            request_timeout=request_timeout,
            concurrency=concurrency,
            max_tokens=max_tokens,
            max_cost=max_cost,
        )
        result = audit(workspace, settings, on_event or ignore, terms=terms)
    if result.interrupted:
        raise KeyboardInterrupt
    return result.report


def audit(
    workspace: Workspace,
    settings: Settings,
    notify: Listener = ignore,
    *,
    terms: Terms | None = None,
    run_id: str | None = None,
    deliver: Callable[[Report], None] = lambda report: None,
) -> Audit:
    """`deliver` is given the report before the store says that the run is over, for those who wait on that."""
    return _Job(workspace, settings, notify, run_id, terms).run(deliver)


def audit_with_sources(
    workspace: Workspace, settings: Settings, notify: Listener, policy: Tree | None = None
) -> tuple[Report, dict[str, bytes]]:
    """An audit by the engine alone, with its copy of each source file, in which the secrets it found are starred.

    Specs and the baseline are read from `policy`, or else from the workspace.
    """
    job = _Job(workspace, settings, notify, None, Terms(policy or workspace))
    scanned, _, state = job.start()
    pipeline.run_pipeline(state, Panel(), notify)
    return job.conclude(state, scanned).report, {module.path: module.source for module in scanned.modules}


def survey(workspace: Workspace, settings: Settings, notify: Listener, terms: Terms) -> tuple[Report, list[Mark]]:
    """An audit that disregards the baseline, with the mark of each finding."""
    job = _Job(workspace, settings, notify, None, terms)
    job.sieve.accepted = ()
    result = job.run(lambda report: None)
    if result.interrupted:
        raise KeyboardInterrupt
    return result.report, marks_of(job.state)


def estimate(
    workspace: Workspace, settings: Settings, notify: Listener = ignore, terms: Terms | None = None
) -> Estimate:
    """What an audit with a model would spend. It calls nothing and needs no key."""
    from assay.agents.choice import choose
    from assay.audit.assisted.estimate import estimate_audit
    from assay.audit.assisted.planner import Planner

    choices = {role: choose(settings, role) for role in ROLES}
    scanned, facts, state = _Job(workspace, settings, notify, None, terms).start()
    return estimate_audit(state, Planner(workspace, scanned, facts, settings, choices))


class _Job:
    def __init__(
        self, workspace: Workspace, settings: Settings, notify: Listener, run_id: str | None, terms: Terms | None
    ) -> None:
        """Reads the policy first, so that a slip in it does not cost a run."""
        self._workspace, self._settings, self._notify = workspace, settings, notify
        self._started, self._clock = datetime.now(UTC), time.perf_counter()
        self._id = run_id or new_run_id()
        self._root = workspace.name
        self._cache = cache_folder() if settings.cache else None
        self._processes = ExitStack()
        self._models: dict[str, str] = {}
        policy, self._change, imports = terms or Terms(workspace)
        self._specs = own.load(policy or Workspace("."), settings.specs) if settings.specs else {}
        self._imported = [result for file in imports for result in sarif.read(file)]
        self._may_suppress = policy is not None and settings.suppressions
        accepted = baseline.load(policy, settings.baseline) if policy and self._may_suppress else ()
        if workspace.only_file and policy:
            accepted = baseline.of_file(accepted, workspace.only_file, policy.root)
        self.sieve = Sieve(Selection(settings, has_imports=bool(imports)), accepted)

    def run(self, deliver: Callable[[Report], None]) -> Audit:
        if self._settings.uses_model:
            return self.with_model(deliver)
        scanned, _, state = self.start()
        pipeline.run_pipeline(state, self._proving(Panel(), scanned), self._notify)
        result = self.conclude(state, scanned)
        deliver(result.report)
        return result

    def start(self) -> tuple[Scan, Facts, AuditRunState]:
        """Everything that needs no model."""
        base = None
        with self._processes:
            if self._change:
                from assay.audit.sifting.base import Base

                base = Base(self._change, self._workspace, self._settings, self._specs, self._scan)
            scanned = self._scan(self._workspace)
            if base and (old := base.unknown):
                facts, old_facts = self._trace(scanned, old)
                base.learn(version_of(pipeline.start(old, old_facts), Comments(old)))
            else:
                (facts,) = self._trace(scanned)
        state = self.state = pipeline.start(scanned, facts)
        if not (self._change or self._workspace.only_file or self._settings.exclude):
            own.check_languages(self._specs, {module.language for module in scanned.modules})
        comments = Comments(scanned)
        self.sieve.comments = comments if self._may_suppress else None
        if base:
            self.sieve.comparison = base.compare(version_of(state, comments))
        if self._imported:
            from assay.audit.imported import merging

            merging.merge(state, self._workspace, self._imported)
        # A project's `paths` are no slip when one file outside them is audited.
        if not self._workspace.only_file:
            files = {*(module.path for module in scanned.modules), *scanned.documents}
            files.update((file.path for file in state.coverage.missed), map(file_of, state.subjects.values()))
            self.sieve.selection.locate(Path(self._root), sorted(files))
        state.sifting = self.sieve.sift(state)
        return scanned, facts, state

    def _scan(self, workspace: Workspace) -> Scan:
        return scan(workspace, self._settings, self._cache, self._notify, meanwhile=self._prepare)

    def _prepare(self, sources: list[SourceFile]) -> None:
        if self._settings.jobs != 1 and parts.may_have_two_large(sources):
            self._processes.enter_context(processes.standing_by(processes.SOLVER))
        prepare(sorted({source.language for source in sources}))

    def _trace(self, *scans: Scan) -> list[Facts]:
        return trace(scans, self._settings, self._specs, self._cache, self._notify)

    def with_model(self, deliver: Callable[[Report], None]) -> Audit:
        from assay.agents.session import Session
        from assay.audit.assisted.panel import ModelPanel
        from assay.audit.proof.writer import ModelWriter

        with Session(self._settings, ROLES, self._id, self._notify).open("audit", self._root) as session:
            self._models = {role: choice.name for role, choice in session.choices.items()}
            scanned, facts, state = self.start()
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
        state.sifting = self.sieve.sift(state)
        candidates = records(state, report_unverified=self._settings.report_unverified)
        run = Run(
            id=self._id,
            root=self._root,
            started=self._started.isoformat(timespec="seconds"),
            seconds=round(time.perf_counter() - self._clock, 3),
            files_cached=scanned.files_cached,
            models=self._models,
            file=printable(self._workspace.only_file or "") or msgspec.UNSET,
        )
        return Audit(self.sieve.annotated(build_report(state, candidates, run)), candidates)
