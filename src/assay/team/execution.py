"""Works through the unfinished children of one run, and stores its record as it changes."""

from __future__ import annotations

import asyncio
import os
import socket
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from fnmatch import fnmatchcase
from functools import partial
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from assay.agents.agent import Agent
from assay.agents.choice import choose
from assay.agents.client import Client
from assay.agents.failures import BudgetSpent
from assay.agents.tools import Tool
from assay.config import Settings
from assay.errors import UsageError
from assay.team.allowance import Allowance
from assay.team.fanout import Child, fan_out
from assay.team.registry import ChildRecord, Ending, Record, Registry
from assay.team.roles import ROLES, Role, root_role
from assay.team.toolbox import reading_tools
from assay.workspace import Workspace

Halt: TypeAlias = Literal["stopped", "interrupted"]
Delegation: TypeAlias = Callable[["Execution", int], AbstractAsyncContextManager[Sequence[Tool]]]
"""Gives the agent at an index its `orchestrate_*` tools, and ends what it started with them."""

_STOP_POLL_SECONDS = 0.2
_SAVE_SECONDS = 0.05
_TOOL_TURNS = 12
_LEAST_OUTPUT, _MOST_OUTPUT = 1024, 8192


def agent_for(name: str, role: Role, tools: Sequence[Tool], max_tokens: int) -> Agent[Any]:
    """A call reserves its whole output limit, so a small budget gets a small one."""
    return Agent(
        role=name,
        instructions=role.instructions,
        output=role.output,
        tools=tools,
        max_output=min(max(max_tokens // 8, _LEAST_OUTPUT), _MOST_OUTPUT),
        max_tool_turns=_TOOL_TURNS,
    )


class Execution:
    """Making one checks the model and its key, and starts nothing. `outer` is the run whose agent asked for this."""

    def __init__(
        self,
        record: Record,
        registry: Registry,
        workspace: Workspace,
        settings: Settings,
        delegation: Delegation,
        outer: Execution | None,
    ) -> None:
        if record.plan.model["base_url"] not in (None, settings.base_url) and os.environ.get("ASSAY_API_KEY"):
            raise UsageError(
                f"ASSAY_API_KEY may be for another server; give --base-url {record.plan.model['base_url']}"
            )
        self.record, self._registry, self._delegation = record, registry, delegation
        plan = record.plan
        self.settings = replace(settings, **plan.model, models={}, max_tokens=plan.max_tokens, max_cost=plan.max_cost)
        self.halted: Halt | None = None
        # One coding agent answers the tasks of a run and of all the runs under it.
        self.top_id: str = outer.top_id if outer else record.id
        self.budget: Allowance = Allowance(record, self.save, self._save_soon, outer.budget if outer else None)
        self._client = Client(choose(self.settings), self.budget, registry.store, self.top_id)
        self._reader = self._agent(reading_tools(workspace, settings))
        self._stop = asyncio.Event()
        self._due: asyncio.TimerHandle | None = None

    def begin(self) -> None:
        """The caller holds the run's claim."""
        self.record.machine = socket.gethostname()
        self.record.children = [
            ChildRecord(attempts=child.attempts, tokens=child.tokens) if child.unfinished else child
            for child in self.record.children
        ]
        self._registry.begin(self.record)

    def save(self) -> None:
        if self._due:
            self._due.cancel()
            self._due = None
        self._registry.save(self.record)

    def _save_soon(self) -> None:
        """Changes come in bursts. After a kill, a lost answer is replayed from its stored replies."""
        self._due = self._due or asyncio.get_running_loop().call_later(_SAVE_SECONDS, self.save)

    def halt(self, how: Halt) -> None:
        """Abort what is unfinished. An interrupted run can be resumed, and a stopped one is over."""
        self.halted = self.halted or how
        self._stop.set()

    async def run(self) -> None:
        with self._registry.store.runs.keep_alive(self.record.id):
            watcher = asyncio.create_task(self._watch())
            try:
                async with self._client:
                    ending = await self._fan_out()
            finally:
                watcher.cancel()
                self.save()
                await asyncio.wait([watcher])
            if ending:
                self._registry.end(self.record, ending)

    async def _watch(self) -> None:
        while not self._registry.is_asked_to_stop(self.record.id):
            await asyncio.sleep(_STOP_POLL_SECONDS)
        self.halt("stopped")

    async def _fan_out(self) -> Ending | None:
        record, plan, work = self.record, self.record.plan, self.record.plan.work
        before = list(record.children)
        left = [index for index, child in enumerate(before) if child.unfinished]
        needed = work.needed - record.ok_count
        if work.mode == "any" and not 1 <= needed <= len(left):  # It was decided just before it was interrupted.
            record.abort("no longer needed")
            return "early-stopped" if left else "finished"

        def keep(child: Child[dict[str, Any]]) -> None:
            index = left[child.index]
            record.budget_exceeded |= isinstance(child.error, BudgetSpent)
            record.children[index] = ChildRecord(
                state=child.state,
                output=child.value,
                reason=child.reason,
                partial=child.partial,
                attempts=before[index].attempts + child.attempts,
                tokens=before[index].tokens + child.usage.tokens,
            )
            self._save_soon()

        outcome = await fan_out(
            [partial(self._ask, index) for index in left],
            concurrency=plan.concurrency,
            mode="any" if work.mode == "any" else "all",
            min_completed=needed,
            timeout=plan.timeout,
            retry=work.retry_failed,
            stop=self._stop,
            on_change=keep,
        )
        if outcome.stopped:
            return "stopped" if self.halted == "stopped" else None
        return "timed-out" if outcome.timed_out else "early-stopped" if outcome.early_stopped else "finished"

    def _agent(self, tools: Sequence[Tool]) -> Agent[Any]:
        plan, limits = self.record.plan, self.settings.team
        role = ROLES[plan.work.role] if plan.depth else root_role(auto=limits.auto)
        denied = limits.deny_tools if plan.depth else ()
        allowed = [tool for tool in tools if not any(fnmatchcase(tool.name, pattern) for pattern in denied)]
        return agent_for(plan.work.role, role, allowed, plan.max_tokens)

    async def _ask(self, index: int) -> dict[str, Any]:
        plan, agent = self.record.plan, self._reader
        async with AsyncExitStack() as stack:
            if plan.depth < self.settings.team.max_depth:
                agent = self._agent([*agent.tools, *await stack.enter_async_context(self._delegation(self, index))])
            # A vote of its own replays this child's replies when the run is resumed, and no other's.
            answer = await agent.ask(self._client, plan.work.tasks[index].text, vote=f"{self.record.id} {index}")
        return dict(answer.value.model_dump(mode="json"))
