"""One request to a model, whatever the provider, and its size."""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from assay.agents.messages import Message, Prompt, Reply, ToolResult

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


@dataclass(frozen=True, kw_only=True)
class ToolDefinition:
    """`parameters` is a JSON schema, which a provider enforces if the tool is `strict`."""

    name: str
    description: str
    parameters: dict[str, Any]
    strict: bool = True


@dataclass(frozen=True, kw_only=True)
class Request:
    """Native calling fills `tools`. The text protocol fills `reply_schema` instead."""

    instructions: str
    messages: tuple[Message, ...]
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
            yield compact_json([tool.name, tool.description, tool.parameters])
        for message in self.messages:
            yield from message.texts()

    def estimate(self) -> int:
        return sum(map(estimate_tokens, self.texts()))

    def input_bound(self) -> int:
        """No tokenizer makes more than a token of a byte. Reasoning that is sent back encrypted counts too."""
        replies = (message for message in self.messages if isinstance(message, Reply))
        reasoning = sum(reply.tokens.output for reply in replies if reply.reasoning is not None)
        return _HIDDEN_PROMPT_TOKENS + reasoning + sum(_size(text) + _PART_TOKENS for text in self.texts())

    def rewritten(self, rewrite: Callable[[str], str]) -> Request:
        """The request with `rewrite` applied to all that the model did not write itself."""

        def rewritten(prompt: Prompt) -> Prompt:
            results = (ToolResult(each.tool, rewrite(each.text), each.id) for each in prompt.results)
            return Prompt(rewrite(prompt.text), tuple(results))

        messages = (rewritten(each) if isinstance(each, Prompt) else each for each in self.messages)
        return replace(self, instructions=rewrite(self.instructions), messages=tuple(messages))


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
