"""Tools, declared once by signature, and the record of what they read."""

from __future__ import annotations

import asyncio
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, get_type_hints

from msgspec import Struct
from pydantic import BaseModel, ConfigDict, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema

from assay.agents.request import ToolDefinition, compact_json, digest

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
    """A function that a model may call. Its name, docstring and signature (with any `Field`) are the declaration.

    The model is shown `str()` of what it returns. A plain function runs in a thread, for `timeout` seconds at most.
    """

    def __init__(self, function: Callable[..., object], timeout: float | None = TIMEOUT_SECONDS) -> None:
        self.name, self._function, self._timeout = function.__name__, function, timeout
        hints = get_type_hints(function, include_extras=True)
        fields: dict[str, Any] = {
            name: (hints[name], ... if each.default is each.empty else each.default)
            for name, each in inspect.signature(function).parameters.items()
        }
        self._arguments = create_model(self.name, __config__=ConfigDict(extra="forbid"), **fields)
        parameters = schema_of(self._arguments)
        del parameters["title"]
        description = inspect.getdoc(function) or ""
        self.definition = ToolDefinition(name=self.name, description=description, parameters=parameters)

    async def call(self, arguments: dict[str, Any]) -> Result:
        try:
            text, kind = str(await self._run(arguments)), None
        except ToolFailure as failure:
            text, kind = str(failure), failure.kind
        return Result(text, Read(self.name, arguments, digest(text), kind))

    async def _run(self, arguments: dict[str, Any]) -> Any:
        try:
            valid = dict(self._arguments.model_validate_json(compact_json(arguments)))
        except ValidationError as error:
            raise ToolFailure("bad_input", describe(error)) from None
        try:
            async with asyncio.timeout(self._timeout):
                if inspect.iscoroutinefunction(self._function):
                    return await self._function(**valid)
                return await asyncio.to_thread(self._function, **valid)
        except TimeoutError:
            raise ToolFailure("timeout", f"{self.name} took too long; ask for less") from None


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema_of(model: type[BaseModel]) -> dict[str, Any]:
    """Without the fields' titles, which repeat their names and cost tokens."""
    return model.model_json_schema(schema_generator=_Untitled)


def describe(error: ValueError) -> str:
    """What is wrong and where, such as `rulings.0.line: Input should be a valid integer`."""
    if not isinstance(error, ValidationError):
        return str(error)
    problems = [(".".join(map(str, each["loc"])), each["msg"]) for each in error.errors()[:10]]
    return "; ".join(f"{path}: {message}" if path else message for path, message in problems)
