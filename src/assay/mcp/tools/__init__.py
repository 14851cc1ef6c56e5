"""The server's tools. To add one, add a module here whose `tools(project)` gives a list of `Declaration`.

Every definition is sent in each of the client's conversations, so a test holds them all to 4,000 tokens.
"""

from __future__ import annotations

import pkgutil
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple

from assay.mcp.project import Project


class Reply(NamedTuple):
    """`data` is the structured content. `text` must serve alone, since some clients show a model nothing else."""

    data: dict[str, Any]
    text: str


@dataclass(frozen=True)
class Declaration:
    """The name, signature and docstring of `function` declare the tool, and a `UsageError` goes to the client.

    It returns a `Reply`, or whatever `reply` makes one of. It may call `progress.report`.
    """

    function: Callable[..., Awaitable[Any]]
    read_only: bool = False
    description: str | None = None
    reply: Callable[[Any], Reply] = lambda value: value
    can_stop_a_run: bool = False


def declarations(project: Project) -> Iterator[Declaration]:
    for module in pkgutil.iter_modules(__path__):
        yield from import_module(f"{__name__}.{module.name}").tools(project)
