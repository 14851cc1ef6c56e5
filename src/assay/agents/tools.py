"""Tools, declared once by signature, and the record of what they read."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

import pydantic_ai
from msgspec import Struct
from pydantic import ValidationError

from assay.agents.request import compact_json, digest

TIMEOUT_SECONDS = 60


class ToolFailure(Exception):
    """Raise this in a tool. The model is shown the kind and the message, and carries on."""

    def __init__(self, kind: Literal["bad_input", "unavailable", "timeout"], message: str) -> None:
        super().__init__(f"{kind}: {message}")
        self.kind = kind


class Read(Struct, frozen=True):
    """A tool call, and the hash of its result. `failure` is the kind of failure, if it failed.

    Making the call again tells whether anything that the model saw has changed, an empty search included.
    """

    tool: str
    arguments: dict[str, Any]
    digest: str
    failure: str | None = None


@dataclass(frozen=True)
class Result:
    text: str
    read: Read


class Tool:
    """A function that a model may call. Its name, signature and docstring (with `Args:`) are the declaration.

    The model is shown `str()` of what it returns. A plain function runs in a thread, for `timeout` seconds at most.
    """

    def __init__(self, function: Callable[..., object], timeout: float | None = TIMEOUT_SECONDS) -> None:
        declared = pydantic_ai.Tool(function, takes_ctx=False)
        self.name = declared.name
        self.definition = replace(declared.tool_def, strict=True, return_schema=None)
        self._schema = declared.function_schema
        self._timeout = timeout

    async def call(self, arguments: dict[str, Any]) -> Result:
        try:
            text, kind = str(await self._run(arguments)), None
        except ToolFailure as failure:
            text, kind = str(failure), failure.kind
        return Result(text, Read(self.name, arguments, digest(text), kind))

    async def _run(self, arguments: dict[str, Any]) -> Any:
        try:
            valid = self._schema.validator.validate_json(compact_json(arguments))
        except ValidationError as error:
            raise ToolFailure("bad_input", describe(error)) from None
        try:
            async with asyncio.timeout(self._timeout):
                if self._schema.is_async:
                    return await self._schema.function(**valid)
                return await asyncio.to_thread(self._schema.function, **valid)
        except TimeoutError:
            raise ToolFailure("timeout", f"{self.name} took too long; ask for less") from None


def describe(error: ValueError) -> str:
    """What is wrong and where, such as `rulings.0.line: Input should be a valid integer`."""
    if not isinstance(error, ValidationError):
        return str(error)
    problems = [(".".join(map(str, each["loc"])), each["msg"]) for each in error.errors()[:10]]
    return "; ".join(f"{path}: {message}" if path else message for path, message in problems)
