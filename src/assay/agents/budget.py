"""Hard caps on tokens and cost: reserve the most that a call can spend before it is made, and settle after."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal

from assay.agents.failures import BudgetSpent, FatalFault
from assay.agents.usage import Usage, add_to_meters
from assay.config import DEFAULT_MAX_TOKENS
from assay.errors import UsageError


@dataclass
class Reservation:
    """Set `usage` to what the call really spent. Until then it is the worst case, so a lost call is charged in full."""

    usage: Usage


class Budget:
    """What one run may spend, shared by all its models. `on_change` is given the new total after every call."""

    def __init__(
        self,
        max_tokens: int = DEFAULT_MAX_TOKENS,
        max_cost: Decimal | float | None = None,
        on_change: Callable[[Usage], None] | None = None,
    ) -> None:
        if max_tokens < 0:
            raise UsageError(f"--max-tokens must be 0 or more, not {max_tokens}")
        if max_cost is not None and not float(max_cost) >= 0:
            raise UsageError(f"--max-cost must be 0 or more, not {max_cost}")
        self.max_tokens = max_tokens
        self.max_cost = None if max_cost is None else Decimal(str(max_cost))
        self.usage = Usage()
        self.fault: str | None = None
        self._on_change = on_change
        self._held_tokens = 0
        self._held_cost = Decimal(0)
        self._queue = asyncio.Lock()
        self._settled = asyncio.Event()
        self._halted = asyncio.Event()

    @property
    def tokens_left(self) -> int:
        return self.max_tokens - self.usage.tokens - self.usage.unconfirmed_tokens

    @property
    def cost_left(self) -> Decimal | None:
        return None if self.max_cost is None else self.max_cost - self.usage.cost - self.usage.unconfirmed_cost

    @asynccontextmanager
    async def reserve(self, tokens: int, cost: Decimal) -> AsyncIterator[Reservation]:
        """Hold room for one call. Callers are served in order, and wait while calls in flight may still leave room."""
        async with self._queue:
            self._require(tokens, cost)
            while self._shortfall(tokens + self._held_tokens, cost + self._held_cost):
                self._settled.clear()
                await self._settled.wait()
                self._require(tokens, cost)
            self._held_tokens += tokens
            self._held_cost += cost
        reservation = Reservation(Usage(requests=1, unconfirmed_tokens=tokens, unconfirmed_cost=cost))
        try:
            yield reservation
        finally:
            self._held_tokens -= tokens
            self._held_cost -= cost
            self._settled.set()
            self.record(reservation.usage)

    def record(self, usage: Usage) -> None:
        self.usage += usage
        add_to_meters(usage)
        if self._on_change:
            self._on_change(self.usage)

    def halt(self, fault: str) -> None:
        """Fail every call that has not been sent yet with this fault."""
        self.fault = self.fault or fault
        self._halted.set()
        self._settled.set()

    async def back_off(self, seconds: float) -> None:
        """Sleep, but no longer than the run lasts."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._halted.wait()

    def _require(self, tokens: int, cost: Decimal) -> None:
        if self.fault:
            raise FatalFault(self.fault)
        if shortfall := self._shortfall(tokens, cost):
            raise BudgetSpent(f"the budget is spent: {shortfall}")

    def _shortfall(self, tokens: int, cost: Decimal) -> str | None:
        if tokens > self.tokens_left:
            return f"a call may take {tokens:,} tokens, and {max(self.tokens_left, 0):,} of --max-tokens are left"
        if (left := self.cost_left) is not None and cost > left:
            return f"a call may cost ${cost:.4f}, and ${left:.4f} of --max-cost is left"
        return None
