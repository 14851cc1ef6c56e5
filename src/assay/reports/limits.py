"""Keeps a report within what its host accepts."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TypeVar

_Item = TypeVar("_Item")


def fitting(items: Iterable[_Item], room: int, size: Callable[[_Item], int]) -> list[_Item]:
    """The first items, as many as fit."""
    kept = []
    for item in items:
        room -= size(item)
        if room < 0:
            break
        kept.append(item)
    return kept


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def compact_json(document: object) -> str:
    """ASCII, so that characters count bytes. In a list, a comma takes the place of the newline."""
    return json.dumps(document, separators=(",", ":")) + "\n"
