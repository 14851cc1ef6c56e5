"""An agent, and the loop that takes it from a prompt to a validated answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from typing import Generic, TypeVar

from pydantic import BaseModel

from assay.agents.calling import ANSWER, Convention, Native, Text
from assay.agents.choice import ModelChoice
from assay.agents.client import Client
from assay.agents.conversation import Call, Conversation, Turn
from assay.agents.failures import AgentFailure, InvalidAnswer, TooLong, Truncated
from assay.agents.journal import Journal
from assay.agents.messages import Reply
from assay.agents.request import BYTES_PER_TOKEN, Request, ToolDefinition, compact_json
from assay.agents.tools import Read, Tool, describe, schema_of
from assay.agents.usage import Usage
from assay.events import AgentEnded, AgentStarted, ToolCalled

T = TypeVar("T", bound=BaseModel)

CORRECTIONS = 2
COMPACT_AT = 0.8
"""The share of the window, less the output limit, at which compaction starts."""
COMPACT_TO = 0.5
"""Well below the start, since each compaction costs the provider's cache of the conversation."""
_LAST_TURN = "That was your last use of tools. Give your answer now."
_ARGUMENTS_ANNOUNCED = 200
_numbers = count(1)


class SecondLook(Exception):
    """A valid answer goes back with this message. It is no mistake, so a `check` may raise it once only."""


@dataclass(frozen=True)
class Answer(Generic[T]):
    value: T
    reads: tuple[Read, ...]


@dataclass(frozen=True, kw_only=True)
class Agent(Generic[T]):
    """A role. Whatever is the same for all its prompts belongs in `instructions`, which providers cache."""

    role: str
    instructions: str
    output: type[T]
    tools: Sequence[Tool] = ()
    max_output: int = 8192
    max_tool_turns: int = 8

    async def ask(
        self,
        client: Client,
        prompt: str,
        *,
        vote: int | str = 0,
        check: Callable[[T], None] | None = None,
        on_read: Callable[[Read], None] | None = None,
    ) -> Answer[T]:
        """A validated answer, or an AgentFailure.

        Asking the same again replays the stored replies for free, so give each vote, pass or round its own `vote`.
        `check` may raise ValueError, whose message goes back to the model like a schema error, or SecondLook.
        """
        convention = Native() if await client.calling() == "native" else Text()
        run = _Run(self, client, convention, Conversation(prompt), Journal(client, self.role, vote), check, on_read)
        client.notify(AgentStarted(run.number, self.role))
        try:
            answer = await run.loop()
        except AgentFailure as failure:
            failure.partial, failure.reads = run.partial, tuple(run.reads)
            client.notify(AgentEnded(run.number, str(failure), run.journal.replayed))
            raise
        client.notify(AgentEnded(run.number, "", run.journal.replayed))
        return answer

    def estimate(self, choice: ModelChoice, prompt: str, output_tokens: int) -> Usage:
        """Typical tokens and price of one call without tool use or caching. It calls nothing and needs no key."""
        convention = Text() if choice.is_host or choice.tools == "text" else Native()
        input_tokens = self.request(choice, convention, Conversation(prompt)).estimate()
        cost = choice.price(input_tokens, output_tokens)
        usage = Usage(requests=1, estimated_requests=1, input_tokens=input_tokens, output_tokens=output_tokens)
        return usage + (Usage(unpriced_requests=1) if cost is None else Usage(cost=cost))

    def prompt_room(self, choice: ModelChoice) -> int:
        """The tokens that a prompt may take, with room left for tool results."""
        prefix = self.request(choice, Text(), Conversation(""))
        share = COMPACT_TO if self.tools else COMPACT_AT
        return max(0, int((choice.window - prefix.max_output - prefix.estimate()) * share))

    def request(self, choice: ModelChoice, convention: Convention, conversation: Conversation) -> Request:
        instructions = self.instructions
        if choice.language:
            instructions += (
                f"\n\nWrite prose in {choice.language}. Keep code, quotes, keys and fixed values as they are."
            )
        return convention.request(instructions, self._definitions, conversation, choice.output_limit(self.max_output))

    @cached_property
    def _definitions(self) -> tuple[ToolDefinition, ...]:
        return (*(tool.definition for tool in self.tools), _answering(self.output))


@lru_cache(maxsize=64)
def _answering(output: type[BaseModel]) -> ToolDefinition:
    """A review or a team has many agents with one kind of result, whose schema takes milliseconds to write."""
    return ToolDefinition(name=ANSWER, description="Give your result.", parameters=schema_of(output))


@dataclass
class _Run(Generic[T]):
    agent: Agent[T]
    client: Client
    convention: Convention
    conversation: Conversation
    journal: Journal
    check: Callable[[T], None] | None
    on_read: Callable[[Read], None] | None

    def __post_init__(self) -> None:
        self.number = next(_numbers)
        self.reads: list[Read] = []
        self._last_answer = ""
        self.tool_turns_left = self.agent.max_tool_turns

    @property
    def partial(self) -> str:
        turns = self.conversation.turns
        return self._last_answer or ("\n".join(turns[-1].reply.texts()) if turns else "")

    async def loop(self) -> Answer[T]:
        corrections = 0
        while True:
            turn = Turn(await self._next_reply())
            self.conversation.turns.append(turn)
            try:
                if (value := self._answer_in(turn)) is not None:
                    return Answer(value, tuple(self.reads))
            except SecondLook as remarks:
                for call in turn.calls:
                    call.result = "Received."
                turn.note = str(remarks)
            except ValueError as error:
                self._reject(turn, describe(error), last=corrections == CORRECTIONS)
                corrections += 1
            else:
                await self._use_tools(turn)

    async def _next_reply(self) -> Reply:
        window = self.client.choice.window
        room = window - self._request().max_output
        if self._request().estimate() > room * COMPACT_AT:
            self.conversation.compact(lambda: self._request().estimate() <= room * COMPACT_TO)
        if (size := self._request().estimate()) > room:
            raise TooLong(f"about {size:,} tokens and the reply do not fit a context_window of {window:,}")
        try:
            return await self.journal.reply_to(self._request())
        except TooLong:  # The provider counts more tokens than we estimate.
            if not self.conversation.compact(lambda: False):
                raise
            return await self.journal.reply_to(self._request())

    def _answer_in(self, turn: Turn) -> T | None:
        """None if the reply only calls tools. Raises ValueError if it is not acceptable."""
        turn.calls = self.convention.calls(turn.reply)
        answer = next((call for call in turn.calls if call.tool == ANSWER), None)
        if answer is None:
            if self.tool_turns_left <= 0 or turn.reply.finish_reason == "length":
                raise ValueError("no more tools can be used; give your answer")
            return None
        if answer.arguments is None:
            raise ValueError("the arguments are not a JSON object")
        self._last_answer = compact_json(answer.arguments)
        if turn.reply.finish_reason == "length" and isinstance(self.convention, Native):
            raise ValueError("the answer was cut off")  # A provider may have closed its brackets.
        value = self.agent.output.model_validate_json(self._last_answer)
        if self.check:
            self.check(value)
        return value

    def _reject(self, turn: Turn, problem: str, last: bool) -> None:
        self._count(Usage(malformed_replies=1))
        self.journal.mark_rejected()
        if last or turn.reply.finish_reason == "length":
            self.journal.forget_rejected()
            if turn.reply.finish_reason == "length":
                limit = self._request().max_output
                raise Truncated(f"the reply was cut off at its limit of {limit:,} tokens (see max_output)")
            if not turn.calls and isinstance(self.convention, Native):
                self.client.doubt_probe()
            raise InvalidAnswer(f"no valid answer after {CORRECTIONS} corrections: {problem}")
        for call in turn.calls:
            call.result = "Not accepted."
        turn.note = f"Your reply was not accepted: {problem}\nCorrect it and send it whole again."

    async def _use_tools(self, turn: Turn) -> None:
        longest = int(self.client.choice.window / 5 * BYTES_PER_TOKEN / len(turn.calls))
        for call in turn.calls:
            text = await self._call(call)
            if len(text) > longest:
                # Only whole lines are kept, since half of a secret would not be recognised and masked.
                text = text[:longest].rpartition("\n")[0] + "\n(Cut here to fit the window. Ask for less at a time.)"
            call.result = text
        self.tool_turns_left -= 1
        if self.tool_turns_left == 0:
            turn.note = _LAST_TURN

    async def _call(self, call: Call) -> str:
        tools = {tool.name: tool for tool in self.agent.tools}
        if call.tool not in tools or call.arguments is None:
            self._count(Usage(bad_tool_arguments=1))
            return f"bad_input: call one of {', '.join([*tools, ANSWER])}, with a JSON object as its arguments"
        result = await tools[call.tool].call(call.arguments)
        if result.read.failure == "bad_input":
            self._count(Usage(bad_tool_arguments=1))
        self.reads.append(result.read)
        arguments = compact_json(call.arguments)[:_ARGUMENTS_ANNOUNCED]
        self.client.notify(ToolCalled(self.number, call.tool, arguments, result.read.failure))
        if self.on_read:
            self.on_read(result.read)
        return result.text

    def _count(self, mistake: Usage) -> None:
        if not self.journal.replayed:
            self.client.budget.record(mistake)

    def _request(self) -> Request:
        return self.agent.request(self.client.choice, self.convention, self.conversation)
