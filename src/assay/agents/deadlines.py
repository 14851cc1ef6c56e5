"""Deadlines whose clock can be stopped, for the time that a request waits for the user's coding agent."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar


class _Clock:
    def __init__(self, timeout: asyncio.Timeout) -> None:
        self.timeout: asyncio.Timeout | None = timeout
        self._pauses = 0
        self._left: float | None = None

    def pause(self) -> None:
        self._pauses += 1
        if self.timeout and not self.timeout.expired() and (when := self.timeout.when()) is not None:
            self._left = when - asyncio.get_running_loop().time()
            self.timeout.reschedule(None)

    def resume(self) -> None:
        self._pauses -= 1
        if self.timeout and not self._pauses and self._left is not None:
            self.timeout.reschedule(asyncio.get_running_loop().time() + self._left)
            self._left = None


_clocks: ContextVar[tuple[_Clock, ...]] = ContextVar("clocks", default=())


@asynccontextmanager
async def deadline(seconds: float | None) -> AsyncIterator[asyncio.Timeout]:
    """Like `asyncio.timeout`, but time does not count while any task started inside is `paused`."""
    async with asyncio.timeout(seconds) as timeout:
        clock = _Clock(timeout)
        token = _clocks.set((*_clocks.get(), clock))
        try:
            yield timeout
        finally:
            _clocks.reset(token)
            clock.timeout = None  # Tasks that outlive the block still hold the clock.


@contextmanager
def paused() -> Iterator[None]:
    """Stop the clock of every enclosing `deadline`."""
    clocks = _clocks.get()
    for clock in clocks:
        clock.pause()
    try:
        yield
    finally:
        for clock in clocks:
            clock.resume()
