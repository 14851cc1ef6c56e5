"""Progress notifications, for the call that is being served."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias

from mcp.server.mcpserver import Context

_Steps: TypeAlias = asyncio.Queue[tuple[float, float, str] | None]

_steps: ContextVar[_Steps] = ContextVar("steps")


def report(done: float, total: float, message: str) -> None:
    """The protocol wants `done` to grow, so a report in which it does not is left out."""
    _steps.get().put_nowait((done, total, message))


@asynccontextmanager
async def sent_to(context: Context[Any, Any] | None) -> AsyncIterator[None]:
    """Send what the block reports, all of it before the block's result."""
    steps: _Steps = asyncio.Queue()

    async def send() -> None:
        reached = -1.0
        while step := await steps.get():
            if context and step[0] > reached:
                reached = step[0]
                await context.report_progress(*step)

    token, sender = _steps.set(steps), asyncio.create_task(send())
    try:
        yield
        steps.put_nowait(None)
        await sender
    finally:
        sender.cancel()
        _steps.reset(token)
