"""Runs tasks side by side under a concurrency limit and a deadline, and says how each one ended.

The budget is held where calls are made: tasks that share a `Budget` cannot pass it together, and one that finds it
spent ends `max-tokens`.
"""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeAlias, TypeVar, get_args

from assay.agents.deadlines import deadline
from assay.agents.failures import AgentFailure, BudgetSpent, FatalFault
from assay.agents.usage import Meter, Usage, metered
from assay.errors import UsageError

T = TypeVar("T")

Mode: TypeAlias = Literal["all", "any"]
State: TypeAlias = Literal["pending", "running", "completed", "error", "refusal", "max-tokens", "aborted"]


@dataclass(frozen=True)
class Child(Generic[T]):
    """One task. `value` is set once it is `completed`; any other ending has a `reason`, and a failure its `error`."""

    index: int
    state: State = "pending"
    value: T | None = None
    reason: str = ""
    error: Exception | None = None
    attempts: int = 0
    usage: Usage = Usage()  # noqa: RUF009 (frozen)

    @property
    def ok(self) -> bool:
        return self.state == "completed"

    @property
    def failed(self) -> bool:
        """An aborted child is unfinished, not failed."""
        return self.error is not None

    @property
    def partial(self) -> str:
        return self.error.partial if isinstance(self.error, AgentFailure) else ""


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """`children` are in task order. `ok` means that all completed, or in mode `any`, that enough did."""

    children: tuple[Child[T], ...]
    ok: bool
    timed_out: bool
    early_stopped: bool
    stopped: bool

    @property
    def budget_exceeded(self) -> bool:
        return any(isinstance(child.error, BudgetSpent) for child in self.children)

    @property
    def usage(self) -> Usage:
        return sum((child.usage for child in self.children), Usage())


async def fan_out(
    tasks: Sequence[Callable[[], Awaitable[T]]],
    *,
    concurrency: int = 4,
    mode: Mode = "all",
    min_completed: int = 1,
    timeout: float | None = None,
    task_timeout: float | None = None,
    retry: bool = False,
    stop: asyncio.Event | None = None,
    on_change: Callable[[Child[T]], None] | None = None,
) -> Outcome[T]:
    """Start the tasks in order, and return when none is left running. A task's exception ends that child only.

    Mode `any` aborts the rest once `min_completed` have completed, or no longer can. `timeout` and setting `stop` abort
    what is unfinished, and cancelling the call does so before it propagates. `task_timeout` fails one attempt. `retry`
    runs a failed task once more. `on_change` sees each child start and end.
    """
    if mode not in get_args(Mode):
        raise UsageError(f"mode must be one of {', '.join(get_args(Mode))}, not {mode!r}")
    if concurrency < 1:
        raise UsageError(f"concurrency must be at least 1, not {concurrency}")
    if mode == "any" and not 1 <= min_completed <= len(tasks):
        raise UsageError(f"minCompleted must be from 1 to the number of tasks ({len(tasks)}), not {min_completed}")
    enough = min_completed if mode == "any" else None
    team = _Team(tasks, enough, task_timeout, retry, stop or asyncio.Event(), on_change)
    ending = "cancelled"
    try:
        async with deadline(timeout) as clock:
            await team.run(concurrency)
        ending = "no longer needed" if team.decided else "stopped"
    except TimeoutError:
        if not clock.expired():
            raise
        ending = "the deadline passed"
    finally:
        aborted = await team.abort(ending)
    return Outcome(
        children=tuple(team.children),
        ok=team.completed >= (enough or len(tasks)),
        timed_out=aborted and ending == "the deadline passed",
        early_stopped=aborted and ending == "no longer needed",
        stopped=aborted and ending == "stopped",
    )


class _Team(Generic[T]):
    def __init__(
        self,
        tasks: Sequence[Callable[[], Awaitable[T]]],
        enough: int | None,
        task_timeout: float | None,
        retry: bool,
        stop: asyncio.Event,
        on_change: Callable[[Child[T]], None] | None,
    ) -> None:
        self._tasks = tasks
        self._enough = enough
        self._task_timeout = task_timeout
        self._attempts = 2 if retry else 1
        self._on_change = on_change
        self.children: list[Child[T]] = [Child(index) for index in range(len(tasks))]
        self.completed = 0
        self._waiting = deque(range(len(tasks)))
        self._running: dict[asyncio.Future[T], tuple[int, Meter]] = {}
        self._stop = stop
        self._watcher: asyncio.Future[Any] = asyncio.ensure_future(stop.wait())

    @property
    def decided(self) -> bool:
        possible = self.completed + len(self._waiting) + len(self._running)
        return self._enough is not None and not self.completed < self._enough <= possible

    async def run(self, concurrency: int) -> None:
        while (self._waiting or self._running) and not self.decided and not self._stop.is_set():
            while self._waiting and len(self._running) < concurrency:
                self._start(self._waiting.popleft())
            await asyncio.wait([*self._running, self._watcher], return_when=asyncio.FIRST_COMPLETED)
            for future in [future for future in self._running if future.done()]:
                child = self._collect(future, "cancelled")
                hopeless = isinstance(child.error, BudgetSpent | FatalFault)
                if child.failed and not hopeless and child.attempts < self._attempts:
                    self._waiting.appendleft(child.index)

    async def abort(self, reason: str) -> bool:
        """Cancel what is running and wait for it. Says whether anything was left to do."""
        unfinished = bool(self._waiting or self._running)
        futures = [*self._running, self._watcher]
        for future in futures:
            future.cancel()
        try:
            await asyncio.gather(*futures, return_exceptions=True)
        finally:
            for future in list(self._running):
                self._collect(future, reason)
            for child in (self.children[index] for index in self._waiting):
                if child.state == "pending":  # One that waited for its retry keeps its failure.
                    self._publish(replace(child, state="aborted", reason=reason))
        return unfinished

    def _start(self, index: int) -> None:
        with metered() as meter:
            self._running[asyncio.ensure_future(self._attempt(index))] = (index, meter)
        before = self.children[index]
        self._publish(Child(index, "running", attempts=before.attempts + 1, usage=before.usage))

    async def _attempt(self, index: int) -> T:
        try:
            async with deadline(self._task_timeout) as clock:
                return await self._tasks[index]()
        except TimeoutError:
            if not clock.expired():
                raise
            raise AgentFailure(f"no answer within {self._task_timeout:g} s") from None

    def _collect(self, future: asyncio.Future[T], abort_reason: str) -> Child[T]:
        index, meter = self._running.pop(future)
        child = replace(self.children[index], usage=self.children[index].usage + meter.usage)
        try:
            child = replace(child, state="completed", value=future.result())
            self.completed += 1
        except asyncio.CancelledError:
            child = replace(child, state="aborted", reason=abort_reason)
        except AgentFailure as failure:
            child = replace(child, state=failure.ending, reason=str(failure), error=failure)
        except Exception as error:
            child = replace(child, state="error", reason=f"{type(error).__name__}: {error}", error=error)
        self._publish(child)
        return child

    def _publish(self, child: Child[T]) -> None:
        self.children[child.index] = child
        if self._on_change:
            self._on_change(child)
