"""A harness is data: what to load, and what to send it. It holds no code, so it cannot stand in for the project's."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import Struct


class Call(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A request or, to a function, its `arguments`: a list by position, or for Python a table by name.

    `inside.client.PROBE`, in any text, stands for the probe. With `binary`, a function gets its texts as bytes.
    """

    method: str = "GET"
    path: str = "/"
    query: dict[str, str] = {}
    headers: dict[str, str] = {}
    form: dict[str, str] = {}
    json: Any = None
    text: str = ""
    arguments: list[Any] | dict[str, Any] | None = None
    binary: bool = False


class Harness(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`target` is the file that makes the application or holds `function` or, for `command`, the user's command.

    Each of `cases` is one way in: calls that are made in order and share cookies, of which the oracle sees the last.
    """

    runtime: Literal["python", "node", "command"]
    target: str
    function: str = ""
    cases: tuple[tuple[Call, ...], ...]
