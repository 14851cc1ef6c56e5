"""The budget of a stored run."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from decimal import Decimal

from assay.agents.budget import Budget, Reservation
from assay.agents.usage import Usage
from assay.team.registry import Record


class Allowance(Budget):
    """Goes on from what the record has spent, and stays inside the `outer` budget of the agent that started the run.

    Each reservation is saved before its call is made, so that the cap also holds across `kill -9`.
    """

    def __init__(
        self, record: Record, save: Callable[[], None], save_soon: Callable[[], None], outer: Budget | None
    ) -> None:
        super().__init__(record.plan.max_tokens, record.plan.max_cost)
        self.usage = record.usage
        self._run, self._save, self._save_soon, self._outer = record, save, save_soon, outer

    @asynccontextmanager
    async def reserve(self, tokens: int, cost: Decimal) -> AsyncIterator[Reservation]:
        async with super().reserve(tokens, cost) as own, AsyncExitStack() as stack:
            worst, own.usage = own.usage, Usage()  # A call that the outer budget refuses costs nothing.
            call = await stack.enter_async_context(self._outer.reserve(tokens, cost)) if self._outer else own
            call.usage = worst
            try:
                self._update()
                self._save()
                yield call
            finally:
                own.usage = call.usage

    def record(self, usage: Usage) -> None:
        if self._outer:  # It has told the meters.
            self.usage += usage
        else:
            super().record(usage)
        self._update()
        self._save_soon()

    def _update(self) -> None:
        self._run.usage = self.usage + Usage(unconfirmed_tokens=self._held_tokens, unconfirmed_cost=self._held_cost)
