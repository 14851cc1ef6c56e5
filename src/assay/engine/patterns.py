"""What a regular expression says about the characters of a text that it matched, missed or was stripped from."""

from __future__ import annotations

import re
import warnings
from functools import lru_cache
from importlib import import_module
from typing import Any

from assay.engine import threats

_ASCII = frozenset(map(chr, range(128)))
_CATEGORIES = {"DIGIT": r"\d", "NOT_DIGIT": r"\D", "WORD": r"\w", "NOT_WORD": r"\W", "SPACE": r"\s", "NOT_SPACE": r"\S"}
_DELIMITED = re.compile(r"(?s)([/#~!@%])(.*)\1[a-zA-Z]*")
Items = list[tuple[str, Any]]


def undelimited(pattern: str) -> str:
    """The expression inside a pattern that is written between delimiters, with its flags after them."""
    match = _DELIMITED.fullmatch(pattern)
    return match[2] if match else pattern


def parse(pattern: str) -> Items | None:
    """The parts of `pattern`, or None where it uses syntax that Python's own parser does not know."""
    portable = re.sub(r"\(\?<(?=\w)", "(?P<", pattern).replace(r"\z", r"\Z")
    portable = re.sub(r"\\p\{\w+\}", r"\\w", portable)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _items(import_module("re._parser").parse(portable))
    except (re.error, OverflowError, RecursionError):
        return None


def _items(parsed: Any) -> Items:
    return [(str(operation), argument) for operation, argument in parsed]


def inner_parts(operation: str, argument: Any) -> list[Items]:
    if operation == "BRANCH":
        return [_items(branch) for branch in argument[1]]
    if operation == "SUBPATTERN" or operation.endswith("REPEAT"):
        return [_items(argument[-1])]
    return []


def alphabet_of(items: Items) -> frozenset[str]:
    """Every ASCII character that a match can contain."""
    found: set[str] = set()
    for operation, argument in items:
        if operation == "LITERAL":
            found.add(chr(argument))
        elif operation == "RANGE":
            found.update(map(chr, range(argument[0], min(argument[1], 127) + 1)))
        elif operation == "CATEGORY":
            found.update(re.findall(_CATEGORIES[str(argument).removeprefix("CATEGORY_")], "".join(_ASCII)))
        elif operation == "IN":
            members = _items(argument)
            found |= _ASCII - alphabet_of(members[1:]) if members[0][0] == "NEGATE" else alphabet_of(members)
        elif operation == "NOT_LITERAL":
            found |= _ASCII - {chr(argument)}
        elif inner := inner_parts(operation, argument):
            found.update(*map(alphabet_of, inner))
        elif operation not in ("AT", "ASSERT", "ASSERT_NOT"):
            return _ASCII
    return frozenset(found)


def _is_anchored(items: Items, edge: int) -> bool:
    if not items:
        return False
    operation, argument = items[edge]
    if operation == "AT":
        return ("END" if edge else "BEGINNING") in str(argument)
    return operation in ("BRANCH", "SUBPATTERN") and all(
        _is_anchored(x, edge) for x in inner_parts(operation, argument)
    )


def _pieces(items: Items) -> set[str]:
    """Short texts that are each a whole match."""
    if items and all(operation == "LITERAL" for operation, _ in items):
        return {"".join(chr(code) for _, code in items)}
    if len(items) != 1:
        return set()
    operation, argument = items[0]
    if operation.endswith("REPEAT") and argument[0] > 1:
        return {piece * argument[0] for piece in _pieces(_items(argument[2])) if argument[0] == 2}
    if inner := inner_parts(operation, argument):
        return set().union(*map(_pieces, inner))
    return set(alphabet_of(items)) if operation in ("IN", "NOT_LITERAL") else set()


@lru_cache(maxsize=4096)
def cleared_by_match(pattern: str, *, from_start: bool, to_end: bool) -> int:
    """The threats that end for a text that matches. The flags say which anchors the matching call implies."""
    items = parse(pattern)
    if not items or not (from_start or _is_anchored(items, 0)):
        return 0
    prefix = ""
    for operation, argument in (item for item in items if item[0] != "AT"):
        if operation != "LITERAL":
            break
        prefix += chr(argument)
    cleared = threats.DESTINATION & ~threats.after(prefix, threats.DESTINATION) if "/" in prefix else 0
    if to_end or _is_anchored(items, -1):
        alphabet = alphabet_of(items)
        cleared |= threats.cleared_without(lambda character: character not in alphabet)
    return cleared


@lru_cache(maxsize=4096)
def cleared_by_absence(pattern: str, *, by_removal: bool) -> int:
    """The threats that end for a text with no match. Removing a longer piece may leave a new one, so it ends none."""
    pieces = _pieces(parse(pattern) or [])
    cleared = threats.cleared_without(pieces.__contains__)
    for piece in pieces:
        if not by_removal or piece == "..":
            cleared |= threats.cleared_without_text(piece)
    return cleared
