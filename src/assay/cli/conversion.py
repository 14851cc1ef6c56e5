"""Spares plain arguments Typer's validation, which imports pydantic and takes a third of a small audit's time."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from typer.core import TyperCommand, TyperGroup


class PlainCommand(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _spared(super().get_params(ctx), self.callback)


class PlainGroup(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _spared(super().get_params(ctx), self.callback)


def _spared(params: list[Any], command: object) -> list[Any]:
    """Typer still gets each value that is missing, wrong or to be converted, and its own flags when they are given."""
    for param in params:
        if not param.required:
            kind = _declared(command.__annotations__.get(param.name))
            param.process_value = partial(_process, partial(type(param).process_value, param), kind)
    return params


def _declared(annotation: Any) -> Any:
    """The type of a value that is given: `str`, for `Annotated[str | None, ...]`."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _declared(next(kind for kind in get_args(annotation) if kind is not NoneType))
    return annotation


def _process(validate: Callable[[Any, Any], Any], kind: Any, context: Any, value: Any) -> Any:
    is_plain = (
        value is None
        or (kind in (str, bool) and type(value) is kind)
        or (kind == list[str] and type(value) is list)
        or (get_origin(kind) is Literal and value in get_args(kind))
    )
    return value if is_plain else validate(context, value)
