"""The only way to a model. Every request is masked, reserved in the budget, retried and counted here."""

from __future__ import annotations

import asyncio
import random
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, Self

from assay.agents.budget import Budget
from assay.agents.calling import ANSWER, Native
from assay.agents.choice import ModelChoice
from assay.agents.conversation import Conversation
from assay.agents.failures import CallFault, FatalFault, Refusal, Rejected
from assay.agents.host import Relay
from assay.agents.messages import Reply
from assay.agents.request import Request, ToolDefinition, digest, estimate_tokens
from assay.agents.usage import Usage
from assay.engine.secrets.suspects import conceal
from assay.errors import UsageError
from assay.events import Listener, ignore
from assay.store import Store

if TYPE_CHECKING:
    from assay.agents.providers import Api

RETRY_SECONDS = (1.0, 2.0, 4.0, 8.0, 30.0)
LONGEST_RETRY_AFTER = 300

_PROBE_TOOL = ToolDefinition(
    name=ANSWER,
    description="Give your result.",
    parameters={"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"]},
)


class Client:
    """One model within one run. Use it in `async with`. `run_id` is needed by `host`, whose tasks belong to a run.

    Raises UsageError, before any call, for an unknown provider, a missing key, or a cost cap without a known price.
    """

    def __init__(
        self, choice: ModelChoice, budget: Budget, store: Store, run_id: str = "", notify: Listener = ignore
    ) -> None:
        if budget.max_cost is not None and not choice.is_listed:
            raise UsageError(f"--max-cost needs a price, and none is known for {choice.name}; use --max-tokens")
        self.choice = choice
        self.budget = budget
        self.store = store
        self.notify = notify
        self._provider = Relay(store, run_id) if choice.is_host else _api(choice)
        self.identity = digest(self._provider.endpoint, choice.name)
        self._probing = asyncio.Lock()
        self._probed: Literal["native", "text"] | None = None
        # Each turn sends the earlier ones again.
        self._outgoing = lru_cache(maxsize=256)(_outgoing)

    async def __aenter__(self) -> Self:
        await self._provider.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._provider.close()

    async def calling(self) -> Literal["native", "text"]:
        """How this model calls tools. An unknown model is probed once, and the store remembers the result."""
        if self.choice.is_host:
            return "text"
        if self.choice.tools != "auto":
            return self.choice.tools
        if (known := self._provider.calls_tools) is not None:
            return "native" if known else "text"
        async with self._probing:
            self._probed = self._probed or self.store.answers.get(self._probe_key) or await self.probe()
            return self._probed

    async def probe(self) -> Literal["native", "text"]:
        """Find out with one small call whether native tool calls work, whatever is known or remembered."""
        max_output = self.choice.output_limit(1024)
        conversation = Conversation(f'Call the `{ANSWER}` tool with the word "ready".')
        try:
            reply = await self.send(Native().request("This is a test.", [_PROBE_TOOL], conversation, max_output))
            works = any(call.tool == ANSWER for call in reply.calls)
        except (Rejected, Refusal):
            works = False
        self._probed = "native" if works else "text"
        self.store.answers.put(self._probe_key, self._probed)
        return self._probed

    def doubt_probe(self) -> None:
        """Have the next run probe again: the server at this address may have changed."""
        self.store.answers.forget([self._probe_key])

    async def send(self, request: Request) -> Reply:
        """The model's reply, or an AgentFailure. A fatal one halts the budget, and so every model of the run."""
        request = request.rewritten(self._outgoing)
        retries = 0
        while True:
            try:
                reply = await self._attempt(request)
                break
            except FatalFault as failure:
                self.budget.halt(str(failure))
                raise
            except CallFault as fault:
                delay = _retry_delay(fault, retries)
                if delay is None:
                    if isinstance(fault.failure, FatalFault):
                        self.budget.halt(str(fault.failure))
                    raise fault.failure from None
            retries += 1
            await self.budget.back_off(delay)
        if reply.finish_reason == "content_filter":
            words = reply.text or "no reason was given"
            raise Refusal(f"{self.choice.name} refused: {' '.join(words.split())[:300]}")
        return reply

    async def _attempt(self, request: Request) -> Reply:
        most = request.input_bound()
        prices = (self.choice.price(most, request.max_output, cache_write=written) for written in (0, most))
        dearest = max(price or Decimal(0) for price in prices)
        async with self.budget.reserve(most + request.max_output, dearest) as reservation:
            try:
                reply = await self._provider.send(request)
            except CallFault as fault:
                if not fault.maybe_billed:
                    reservation.usage = Usage(requests=1)
                raise
            reservation.usage = self._usage(request, reply)
            return reply

    def _usage(self, request: Request, reply: Reply) -> Usage:
        counted = reply.tokens
        input_tokens = counted.input or request.estimate()
        output_tokens = counted.output or sum(map(estimate_tokens, reply.texts()))
        cost = self.choice.price(input_tokens, output_tokens, counted.cache_read, counted.cache_write)
        return Usage(
            requests=1,
            input_tokens=input_tokens,
            cached_tokens=counted.cache_read,
            output_tokens=output_tokens,
            cost=cost or Decimal(0),
            unpriced_requests=int(cost is None),
            estimated_requests=int(not counted.input),
        )

    @property
    def _probe_key(self) -> str:
        return digest("probe", self.identity)


def _api(choice: ModelChoice) -> Api:
    from assay.agents.providers import Api  # The model library takes a second to load, and `host` needs none of it.

    return Api(choice)


def _outgoing(text: str) -> str:
    """File names that are not UTF-8 hold surrogates, which no JSON encoder takes."""
    return conceal(text).encode(errors="replace").decode()


def _retry_delay(fault: CallFault, retries: int) -> float | None:
    if retries >= fault.retries or (fault.retry_after or 0) > LONGEST_RETRY_AFTER:
        return None
    # The jitter keeps agents that were refused together from returning together.
    return max(fault.retry_after or 0, RETRY_SECONDS[retries]) * random.uniform(1, 1.25)
