"""Hard caps on tokens and cost: reserve the most that a call can spend before it is made, and settle after."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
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


@dataclass(frozen=True)
class Account:
    """What earlier attempts at a job have spent. `charge` adds to that for later ones, and outlasts this process."""

    tokens: int = 0
    cost: Decimal = Decimal(0)
    charge: Callable[[int, Decimal], None] = lambda tokens, cost: None


job_account: ContextVar[Account] = ContextVar("job_account", default=Account())  # noqa: B039 (frozen)
"""Whoever makes an attempt at a job sets it, for the sessions that the attempt opens."""


class Budget:
    """What one run may spend, shared by all its models. `on_change` is given the new total after every call.

    The `account` limits calls, but stays out of `tokens_left` and `cost_left`: a later attempt must plan as the first
    did, or it would ask other questions than those whose answers are paid for.
    """

    def __init__(
        self,
        max_tokens: int = DEFAULT_MAX_TOKENS,
        max_cost: Decimal | float | None = None,
        on_change: Callable[[Usage], None] | None = None,
        account: Account | None = None,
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
        self._account = account or Account()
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
            self._account.charge(tokens, cost)  # Beforehand, since the process may be killed during the call.
            self._held_tokens += tokens
            self._held_cost += cost
        reservation = Reservation(Usage(requests=1, unconfirmed_tokens=tokens, unconfirmed_cost=cost))
        try:
            yield reservation
        finally:
            self._held_tokens -= tokens
            self._held_cost -= cost
            self._settled.set()
            self.record(used := reservation.usage)
            spent_tokens, spent_cost = used.tokens + used.unconfirmed_tokens, used.cost + used.unconfirmed_cost
            self._account.charge(spent_tokens - tokens, spent_cost - cost)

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
        after = " after this run's earlier attempts" if self._account.tokens else ""
        if tokens > (room := self.tokens_left - self._account.tokens):
            return f"a call may take {tokens:,} tokens, and {max(room, 0):,} of --max-tokens are left{after}"
        if self.cost_left is not None and cost > (left := self.cost_left - self._account.cost):
            return f"a call may cost ${cost:.4f}, and ${max(left, Decimal(0)):.4f} of --max-cost is left{after}"
        return None
