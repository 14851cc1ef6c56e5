"""One request to a model, whatever the provider, and its size."""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.tools import ToolDefinition

BYTES_PER_TOKEN = 3.5
# What providers add around our text: their own prompt on how to call tools, and the markers of each message part.
_HIDDEN_PROMPT_TOKENS = 1024
_PART_TOKENS = 32


def estimate_tokens(text: str) -> int:
    """A typical count for code and English. It needs no tokenizer, and is not a bound."""
    return math.ceil(_size(text) / BYTES_PER_TOKEN)


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def message_texts(message: ModelMessage) -> Iterator[str]:
    for part in message.parts:
        if isinstance(part, ToolCallPart):
            # Arguments that were cut off stay as they came, so that their whole parts can be read.
            yield part.tool_name + (part.args if isinstance(part.args, str) else part.args_as_json_str())
        elif isinstance(part, TextPart | ThinkingPart | UserPromptPart | ToolReturnPart):
            yield str(part.content)


@dataclass(frozen=True, kw_only=True)
class Request:
    """Native calling fills `tools`. The text protocol fills `reply_schema` instead."""

    instructions: str
    messages: tuple[ModelMessage, ...]
    max_output: int
    tools: tuple[ToolDefinition, ...] = ()
    reply_schema: dict[str, Any] | None = None

    @property
    def system_prompt(self) -> str:
        if self.reply_schema is None:
            return self.instructions
        return f"{self.instructions}\n\n{compact_json(self.reply_schema)}"

    def texts(self) -> Iterator[str]:
        """All that the model reads."""
        yield self.system_prompt
        for tool in self.tools:
            yield compact_json([tool.name, tool.description, tool.parameters_json_schema])
        for message in self.messages:
            yield from message_texts(message)

    def estimate(self) -> int:
        return sum(map(estimate_tokens, self.texts()))

    def input_bound(self) -> int:
        """No tokenizer makes more than a token of a byte. Reasoning that is sent back encrypted counts too."""
        reasoning = sum(
            message.usage.output_tokens
            for message in self.messages
            if isinstance(message, ModelResponse) and any(isinstance(part, ThinkingPart) for part in message.parts)
        )
        return _HIDDEN_PROMPT_TOKENS + reasoning + sum(_size(text) + _PART_TOKENS for text in self.texts())

    def rewritten(self, rewrite: Callable[[str], str]) -> Request:
        """The request with `rewrite` applied to all that the model did not write itself."""

        def rewrite_message(message: ModelRequest) -> ModelRequest:
            parts: list[Any] = [part for part in message.parts if isinstance(part, UserPromptPart | ToolReturnPart)]
            return ModelRequest(parts=[replace(part, content=rewrite(str(part.content))) for part in parts])

        messages = (rewrite_message(each) if isinstance(each, ModelRequest) else each for each in self.messages)
        return replace(self, instructions=rewrite(self.instructions), messages=tuple(messages))


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
