"""The two ways to call tools, built from the same definitions: the provider's own, and JSON in plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from pydantic import BaseModel, ConfigDict
from pydantic_core import from_json

from assay.agents.conversation import Call, Conversation, Turn
from assay.agents.messages import Message, Prompt, Reply, ToolResult
from assay.agents.request import Request, ToolDefinition, compact_json

ANSWER = "answer"
"""The tool that ends a conversation. Its parameters are the agent's output."""

_OMITTED = "(omitted)"
_FENCED = re.compile(r"^```(?:json)?[ \t]*\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Convention(Protocol):
    def request(
        self, instructions: str, tools: Sequence[ToolDefinition], conversation: Conversation, max_output: int
    ) -> Request:
        """Everything but the conversation is the same bytes in each request, so that providers can cache it."""

    def calls(self, reply: Reply) -> list[Call]:
        """One call or more. Raises ValueError, with a message for the model, if the reply has none."""


class Native:
    def request(
        self, instructions: str, tools: Sequence[ToolDefinition], conversation: Conversation, max_output: int
    ) -> Request:
        messages = (message for turn in conversation.turns for message in self._messages(turn))
        return Request(
            instructions=f"{instructions}\n\nGive your result by calling the `{ANSWER}` tool.",
            messages=(Prompt(conversation.prompt), *messages),
            tools=tuple(tools),
            max_output=max_output,
        )

    def calls(self, reply: Reply) -> list[Call]:
        if not reply.calls:
            raise ValueError(f"it calls no tool; give your result by calling `{ANSWER}`")
        return [Call(call.tool, _as_object(call.arguments), call.id) for call in reply.calls]

    def _messages(self, turn: Turn) -> Iterator[Message]:
        if not turn.calls:
            yield _assistant(turn.reply.text if turn.keeps_reasoning else None)
        else:
            yield turn.reply if turn.keeps_reasoning else turn.reply.abridged()
        yield Prompt(turn.note, tuple(ToolResult(call.tool, call.result, call.id) for call in turn.calls))


class _TextCall(BaseModel):
    tool: str
    arguments: dict[str, Any]


class _TextReply(BaseModel):
    model_config = ConfigDict(extra="forbid")

    calls: list[_TextCall] | None = None
    answer: dict[str, Any] | None = None


class Text:
    def request(
        self, instructions: str, tools: Sequence[ToolDefinition], conversation: Conversation, max_output: int
    ) -> Request:
        rules = 'Reply with one JSON object and nothing else. To give your result, reply {"answer": {...}}.'
        if len(tools) > 1:
            rules += ' To use tools first, reply {"calls": [{"tool": "NAME", "arguments": {...}}]}; the results follow.'
        messages = (message for turn in conversation.turns for message in self._messages(turn))
        return Request(
            instructions=f"{instructions}\n\n{rules} Your reply must match the JSON schema.",
            messages=(Prompt(conversation.prompt), *messages),
            reply_schema=_reply_schema(tools),
            max_output=max_output,
        )

    def calls(self, reply: Reply) -> list[Call]:
        parsed = _TextReply.model_validate_json(unfenced(reply.text))
        calls = [Call(call.tool, call.arguments) for call in parsed.calls or ()]
        if parsed.answer is not None:
            calls.append(Call(ANSWER, parsed.answer))
        if not calls:
            raise ValueError('it has neither "answer" nor "calls"')
        return calls

    def _messages(self, turn: Turn) -> Iterator[Message]:
        text = turn.reply.text
        yield _assistant(text if turn.keeps_reasoning else unfenced(text) if turn.calls else None)
        results = [f"{_heading(call)}\n{call.result}" for call in turn.calls]
        yield Prompt("\n\n".join(filter(None, [*results, turn.note])))


def unfenced(text: str) -> str:
    """The last Markdown code block, if there is one: chat models wrap JSON in it by habit."""
    blocks = _FENCED.findall(text)
    return str(blocks[-1]) if blocks else text


def _reply_schema(tools: Sequence[ToolDefinition]) -> dict[str, Any]:
    definitions: dict[str, Any] = {}
    parameters = {}
    for tool in tools:
        parameters[tool.name] = dict(tool.parameters)
        definitions |= parameters[tool.name].pop("$defs", {})
    schema = _object(answer=parameters[ANSWER])
    calls = [
        {"description": tool.description} | _object(tool={"const": tool.name}, arguments=parameters[tool.name])
        for tool in tools
        if tool.name != ANSWER
    ]
    if calls:
        schema = {"anyOf": [schema, _object(calls={"type": "array", "minItems": 1, "items": {"anyOf": calls}})]}
    return schema | {"$defs": definitions} if definitions else schema


def _object(**properties: object) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _heading(call: Call) -> str:
    return "About your answer:" if call.tool == ANSWER else f"Result of {call.tool} {compact_json(call.arguments)}:"


def _as_object(arguments: str) -> dict[str, Any] | None:
    try:
        value = from_json(arguments or "{}")
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _assistant(text: str | None) -> Reply:
    """Providers reject an empty message."""
    return Reply(text=text if text and text.strip() else _OMITTED)
