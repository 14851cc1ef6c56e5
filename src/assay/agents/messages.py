"""What is said to a model and by it, whatever the provider. `wire` puts it in the model library's own types."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace


class ToolCall(Struct, frozen=True):
    """`arguments` is JSON as it came, so the whole parts of some that were cut off can still be read."""

    tool: str
    arguments: str
    id: str


class Tokens(Struct, frozen=True, kw_only=True):
    """The provider's own count, or zeros where it gave none."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0


class Reply(Struct, frozen=True, kw_only=True):
    """`original` is the provider's reply as JSON data. It goes back in later turns, since it may be signed.

    `reasoning` is None where the model did none, and may be empty where it is encrypted. Of a reply that
    `is_abridged`, only the calls go back.
    """

    text: str
    calls: tuple[ToolCall, ...] = ()
    reasoning: str | None = None
    finish_reason: str | None = None
    tokens: Tokens = Tokens()
    original: dict[str, Any] | None = None
    is_abridged: bool = False

    def abridged(self) -> Reply:
        return replace(self, text="", reasoning=None, is_abridged=True)

    def texts(self) -> Iterator[str]:
        yield from filter(None, (self.reasoning, self.text))
        yield from (call.tool + call.arguments for call in self.calls)


class ToolResult(Struct, frozen=True):
    tool: str
    text: str
    id: str


class Prompt(Struct, frozen=True):
    """Our turn: the results of the last reply's native calls, then any text."""

    text: str
    results: tuple[ToolResult, ...] = ()

    def texts(self) -> Iterator[str]:
        yield from (result.text for result in self.results)
        if self.text or not self.results:
            yield self.text


Message: TypeAlias = Prompt | Reply
