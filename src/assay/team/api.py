"""Delegate, review, explore, converge, status and stop: what the MCP tools, the commands and Python all call."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, Self, TypeAlias, Unpack

import msgspec
from filelock import BaseFileLock

from assay.config import DEFAULT_MAX_TOKENS, Settings, load_settings
from assay.errors import UsageError
from assay.run_ids import new_run_id
from assay.store import Store
from assay.team import plans, results, templates
from assay.team.plans import Options, Plan, Work
from assay.team.registry import Record, Registry
from assay.team.results import Result
from assay.team.roles import ROLES
from assay.workspace import Workspace

if TYPE_CHECKING:
    from assay.agents.tools import Tool
    from assay.team.execution import Execution, Halt

__all__ = ["Result", "Team", "open_team"]

Watcher: TypeAlias = Callable[[Result], None]

POLL_SECONDS = 0.1
STOP_SECONDS = 30
_MODEL_SETTINGS = ("base_url", "tools", "language", "context_window", "max_output", "request_timeout", "concurrency")


@asynccontextmanager
async def open_team(
    path: str | os.PathLike[str] = ".", *, on_change: Watcher | None = None, **settings: Any
) -> AsyncIterator[Team]:
    """A team that reads the folder at `path`. Each other keyword is a setting, such as `model`."""
    workspace = Workspace(path)
    loaded = load_settings(workspace, **settings)
    with Store() as store:
        async with Team(workspace, loaded, store, on_change) as team:
            yield team


class Team:
    """Use it in `async with`: leaving interrupts the runs that it still has going, which `converge` can resume.

    Bad input raises `UsageError` and starts nothing. `on_change` is shown a run while a call waits for it. Cancelling a
    call stops the run that it started. Cancelling `converge` only ends the wait.
    """

    def __init__(
        self, workspace: Workspace, settings: Settings, store: Store, on_change: Watcher | None = None
    ) -> None:
        if workspace.only_file:
            raise UsageError(f"a team works in a folder, and {workspace.only_file} is a file")
        self.workspace, self.settings = workspace, settings
        self.registry = Registry(store, workspace.root)
        self._on_change = on_change
        self._outer: Execution | None = None
        self._going: dict[str, tuple[Execution, asyncio.Task[None]]] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for execution, _task in self._going.values():
            execution.halt(self._ending("interrupted"))
        await asyncio.gather(*(asyncio.shield(task) for _execution, task in self._going.values()))

    async def delegate(
        self,
        tasks: Sequence[str] | None = None,
        *,
        task: str | None = None,
        template: str | None = None,
        template_args: templates.Arguments | None = None,
        role: str = "executor",
        mode: str = "all",
        min_completed: int = 1,
        retry_failed: bool = False,
        **options: Unpack[Options],
    ) -> Result:
        """Give each task to a child. Name one of `tasks`, `task` and `template`."""
        if sum(given is not None for given in (tasks, task, template)) != 1:
            raise UsageError("give exactly one of tasks, task and template")
        if template is None and template_args:
            raise UsageError("a template's arguments need a template")
        if role not in ROLES:
            raise UsageError(f"there is no role {role!r}; the roles are {', '.join(ROLES)}")
        if template is not None:
            listed = templates.load(self.settings, template).expand(template_args or {})
        else:
            listed = [
                plans.task_of(text) for text in ([task] if task is not None else plans.texts("tasks", tasks or ()))
            ]
        work = Work(
            kind="delegate",
            subject=template or plans.label_of("; ".join(each.label for each in listed) or "none"),
            role=role,
            tasks=listed,
            mode=mode,
            min_completed=min_completed,
            retry_failed=retry_failed,
        )
        return await self._start(self._plan(work, options), options.get("background", False))

    async def review(
        self, target: str, *, aspects: Sequence[str] | None = None, reviewers: int = 2, **options: Unpack[Options]
    ) -> Result:
        """Have `target`, a text or the paths of files, reviewed by several agents. Their points are in `merged`."""
        work = plans.review(target, aspects, reviewers)
        return await self._start(self._plan(work, options), options.get("background", False))

    async def explore(
        self,
        topic: str,
        *,
        directions: Sequence[str] | None = None,
        directions_count: int = 3,
        **options: Unpack[Options],
    ) -> Result:
        """Give each direction of a topic to a researcher."""
        work = plans.exploration(topic, directions, directions_count)
        return await self._start(self._plan(work, options), options.get("background", False))

    async def run(self, goal: str, **options: Unpack[Options]) -> Result:
        """Give a goal to a root agent, which decides for itself whether to start teams. One budget covers them all."""
        return await self._start(self._plan(plans.goal(goal), options), options.get("background", False))

    async def converge(self, run_id: str, *, wait: float | None = None) -> Result:
        """The result of a run once it is over, or its state after `wait` seconds. An interrupted run is resumed."""
        give_up = None if wait is None else time.monotonic() + wait
        self._require(run_id)
        shown = None
        while True:
            going = self._going.get(run_id) or self._resume(run_id)
            result = results.read(self.registry, run_id)
            if self._on_change and result != shown:
                self._on_change(shown := result)
            if result.status not in ("running", "interrupted") and not going:
                return result
            if give_up is not None and time.monotonic() >= give_up:
                return result
            if not going:
                await asyncio.sleep(POLL_SECONDS)
            elif (await asyncio.wait([going[1]], timeout=POLL_SECONDS))[0]:
                going[1].result()
                if going[0].record.ending is None:  # This team is closing.
                    return results.read(self.registry, run_id)

    def status(self, run_id: str | None = None) -> list[Result]:
        """One run, or all of this folder's, newest first."""
        return [results.read(self.registry, each) for each in self._chosen(run_id)]

    async def stop(self, run_id: str | None = None) -> list[Result]:
        """End one run, or all that are running. Gives those that it ended, whose finished children keep results."""
        records = [record for each in self._chosen(run_id) if (record := self.registry.find(each))]
        ids = [each.id for each in records if (not each.ending if run_id else self.registry.is_running(each))]
        await asyncio.gather(*map(self._stop, ids))
        return [results.read(self.registry, each) for each in ids]

    async def _stop(self, run_id: str) -> None:
        if going := self._going.get(run_id):
            going[0].halt("stopped")
            await asyncio.wait([going[1]])
        give_up = time.monotonic() + STOP_SECONDS
        while not (record := self.registry.load(run_id)).ending:
            if self.registry.is_elsewhere(record):
                raise UsageError(f"run {run_id} is running on {record.machine}; stop it there")
            if claim := self.registry.claim(run_id):
                try:
                    if not (record := self.registry.load(run_id)).ending:
                        record.abort("stopped")
                        self.registry.end(record, "stopped")
                finally:
                    claim.release()
            elif time.monotonic() > give_up:
                raise UsageError(f"run {run_id} was asked to stop, and its process has not yet done so")
            else:
                self.registry.ask_to_stop(run_id)
                await asyncio.sleep(POLL_SECONDS)

    def _plan(self, work: Work, options: Options) -> Plan:
        if unknown := sorted(options.keys() - Options.__annotations__.keys()):
            raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
        settings = self.settings
        timeout, notes = options.get("timeout"), [work.note]

        def limited(name: str, asked: int | None, most: int | None, default: int) -> int:
            """A caller, which may be a model, can lower the user's limits and never raise them."""
            if asked is not None and most is not None and asked > most:
                notes.append(f"{name} is {most:,}, the most that the settings allow.")
            return min((each for each in (asked, most) if each is not None), default=default)

        concurrency = limited(
            "concurrency", options.get("concurrency"), settings.concurrency, plans.DEFAULT_CONCURRENCY
        )
        max_tokens = limited("maxTokens", options.get("max_tokens"), settings.max_tokens, DEFAULT_MAX_TOKENS)
        return Plan(
            work=msgspec.structs.replace(work, note=" ".join(notes).strip()),
            model={"model": options.get("model") or settings.model}
            | {key: getattr(settings, key) for key in _MODEL_SETTINGS},
            concurrency=concurrency,
            # Each team that a root starts has a deadline of its own.
            timeout=plans.DEFAULT_TIMEOUT if timeout is None and work.kind != "goal" else timeout,
            max_tokens=max_tokens,
            max_cost=settings.max_cost,
            depth=0 if work.kind == "goal" else self._outer.record.plan.depth + 1 if self._outer else 1,
        )

    async def _start(self, plan: Plan, background: bool) -> Result:
        run_id = self._launch(plan)
        if background:
            return results.read(self.registry, run_id)
        try:
            return await self.converge(run_id)
        except BaseException:
            if going := self._going.get(run_id):
                going[0].halt(self._ending("stopped"))
            raise

    def _launch(self, plan: Plan) -> str:
        return self._create(plan, new_run_id())

    def _create(self, plan: Plan, run_id: str) -> str:
        execution = self._execution(Record.new(plan, run_id))
        claim = self.registry.claim(run_id)
        assert claim, "nobody else knows this id yet"
        self._go(execution, claim)
        self.registry.evict(self.settings.team.registry_capacity)
        return run_id

    def _resume(self, run_id: str) -> tuple[Execution, asyncio.Task[None]] | None:
        """Take up a run that is not over and that nobody is working on."""
        record = self.registry.load(run_id)
        if record.ending or self.registry.is_elsewhere(record) or not (claim := self.registry.claim(run_id)):
            return None
        try:
            if not (record := self.registry.load(run_id)).ending:  # Its worker may have ended it since.
                self._go(self._execution(record), claim)
        finally:
            if run_id not in self._going:
                claim.release()
        return self._going.get(run_id)

    def _execution(self, record: Record) -> Execution:
        from assay.team.execution import Execution  # It loads the agents, which `status` does not need.

        return Execution(record, self.registry, self.workspace, self.settings, self._delegation, self._outer)

    def _go(self, execution: Execution, claim: BaseFileLock) -> None:
        async def work() -> None:
            try:
                await execution.run()
            finally:
                claim.release()
                del self._going[execution.record.id]

        execution.begin()
        self._going[execution.record.id] = execution, asyncio.create_task(work())

    @asynccontextmanager
    async def _delegation(self, outer: Execution, index: int) -> AsyncIterator[Sequence[Tool]]:
        from assay.team.nested import NestedTeam, agent_tools

        async with NestedTeam(self, outer, index) as team:
            yield agent_tools(team)

    def _ending(self, usual: Halt) -> Halt:
        """How a run ends whose caller has gone."""
        return usual

    def _ids(self) -> list[str]:
        return self.registry.ids()

    def _chosen(self, run_id: str | None) -> list[str]:
        return self._ids() if run_id is None else [self._require(run_id)]

    def _require(self, run_id: str) -> str:
        return self.registry.load(run_id).id
