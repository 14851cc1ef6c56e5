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
_POSIX = {
    "alnum": "a-zA-Z0-9", "alpha": "a-zA-Z", "digit": "0-9", "lower": "a-z", "upper": "A-Z", "word": r"\w",
    "xdigit": "0-9a-fA-F", "space": r"\s", "blank": r" \t", "cntrl": r"\x00-\x1f",
}  # fmt: skip
_FIXED_HOST = re.compile(r"[a-z]+://(?:[\w.\0-]*\.)?[\w-]+\.[\w.-]+(?::[\d\0]+)?[/?#]")
MAX_STARTS = 64
MAX_NESTED_REPEATS = 3
Items = list[tuple[str, Any]]


def undelimited(pattern: str) -> str:
    """The expression inside a pattern that is written between delimiters, with its flags after them."""
    match = _DELIMITED.fullmatch(pattern)
    return match[2] if match else pattern


def parse(pattern: str) -> Items | None:
    """The parts of `pattern`, or None where it uses syntax that Python's own parser does not know."""
    portable = re.sub(r"\(\?<(?=\w)", "(?P<", pattern).replace(r"\z", r"\Z")
    portable = re.sub(r"\\p\{\w+\}", r"\\w", portable)
    portable = re.sub(r"\[:(\w+):\]", lambda named: _POSIX.get(named[1], " -~"), portable)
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
    if len(items) != 1:
        found = {""} if items else set()
        for item in items:
            found = {start + piece for start in found for piece in _pieces([item])}
            if len(found) > MAX_STARTS:
                return set()
        return found
    operation, argument = items[0]
    if operation.endswith("REPEAT") and argument[0] > 1:
        return {piece * argument[0] for piece in _pieces(_items(argument[2])) if argument[0] == 2}
    if inner := inner_parts(operation, argument):
        return set().union(*map(_pieces, inner))
    if operation == "LITERAL":
        return {chr(argument)}
    return set(alphabet_of(items)) if operation in ("IN", "NOT_LITERAL") else set()


def _ends(items: Items, text: str, places: set[int], *, may_go_on: bool, depth: int = 0) -> set[int]:
    """Where in `text` a match can end that starts at one of `places`. If it `may_go_on`, anything follows `text`.

    The patterns are the audited code's, so they are never given to an engine that backtracks.
    """
    for operation, argument in items:
        past = places & {len(text)} if may_go_on else set()
        inner = inner_parts(operation, argument)
        if operation in ("LITERAL", "NOT_LITERAL", "IN", "ANY"):
            alphabet = alphabet_of([(operation, argument)])
            places = {place + 1 for place in places if text[place : place + 1] in alphabet}
        elif operation == "AT" and "BOUNDARY" not in str(argument):
            places = places & {len(text) if "END" in str(argument) else 0}
        elif operation in ("ASSERT", "ASSERT_NOT") and argument[0] > 0:
            wanted, ahead = operation == "ASSERT", _items(argument[1])
            places = {
                place
                for place in places
                if wanted == bool(_ends(ahead, text, {place}, may_go_on=may_go_on and wanted, depth=depth))
            }
        elif operation.endswith("REPEAT") and depth < MAX_NESTED_REPEATS:
            rounds = [places]
            while rounds[-1] and len(rounds) <= min(argument[1], len(text) + 1):
                rounds.append(_ends(inner[0], text, rounds[-1], may_go_on=may_go_on, depth=depth + 1))
            places = set().union(*rounds[min(argument[0], len(text) + 1) :])
        elif operation in ("BRANCH", "SUBPATTERN"):
            places = set().union(*(_ends(one, text, places, may_go_on=may_go_on, depth=depth) for one in inner))
        elif operation != "AT":
            places = {len(text)} if may_go_on and places else set()
        places |= past
    return places


def _starts(items: Items) -> list[tuple[str, bool]]:
    """The outlines of how a match can start, each with whether it is the whole match. A hole is part of a name."""
    found = [("", True)]
    for item in items:
        operation, argument = item
        inner = inner_parts(operation, argument)
        if operation == "LITERAL":
            options = [(chr(argument), True)]
        elif operation == "AT":
            options = [("/" if "END" in str(argument) else "", True)]
        elif operation in ("BRANCH", "SUBPATTERN"):
            options = [option for one in inner for option in _starts(one)]
        elif operation.endswith("REPEAT") and argument[1] == 1:
            options = _starts(inner[0]) + [("", True)] * (argument[0] == 0)
        elif operation == "IN" and len(letters := alphabet_of([item])) <= 3:
            options = [(letter, True) for letter in sorted(letters)] or [("", False)]
        elif not alphabet_of([item]).isdisjoint("/\\@?#:"):
            options = [("", False)]
        else:
            is_labels = operation.endswith("REPEAT") and all(text.endswith(".") for text, _ in _starts(inner[0]))
            options = [(threats.HOLE + "." * is_labels, True)]
        found = [
            (text + more, goes_on) if is_whole else (text, False)
            for text, is_whole in found
            for more, goes_on in (options if is_whole else options[:1])
        ]
        if len(found) > MAX_STARTS:
            return [("", False)]
    return found


def _fixes_destination(start: str) -> int:
    if _FIXED_HOST.match(start):
        return threats.DESTINATION
    prefix = start.partition(threats.HOLE)[0]
    return threats.DESTINATION & ~threats.after(prefix, threats.DESTINATION) if "/" in prefix else 0


@lru_cache(maxsize=4096)
def cleared_by_alphabet(pattern: str) -> int:
    """The threats that a match lacks the characters for."""
    alphabet = alphabet_of(items) if (items := parse(pattern)) else _ASCII
    return threats.cleared_without(lambda character: character not in alphabet)


@lru_cache(maxsize=4096)
def cleared_by_match(pattern: str, *, from_start: bool, to_end: bool) -> int:
    """The threats that end for a text that matches. The flags say which anchors the matching call implies."""
    items = parse(pattern)
    if not items or not (from_start or _is_anchored(items, 0)):
        return 0
    cleared = threats.DESTINATION
    for start, is_whole in _starts(items):
        cleared &= _fixes_destination(start + "/" * (is_whole and to_end))
    for threat, opening in ((threats.SLASHES, "//"), (threats.ARGUMENT, "-")):
        if not _ends(items, opening, {0}, may_go_on=True):
            cleared |= threat
    return cleared | cleared_by_alphabet(pattern) if to_end or _is_anchored(items, -1) else cleared


@lru_cache(maxsize=4096)
def cleared_by_mismatch(pattern: str, *, from_start: bool, to_end: bool) -> int:
    """The threats that end for a text that does not match."""
    items = parse(pattern)
    if not items:
        return 0

    def refuses(text: str) -> bool:
        ends = _ends(items, text, {0} if from_start else set(range(len(text))), may_go_on=False)
        return len(text) in ends if to_end else bool(ends)

    anywhere = 0 if from_start else threats.cleared_without(pieces_of(pattern).__contains__)
    return anywhere | threats.cleared_by_refusing(refuses)


@lru_cache(maxsize=4096)
def pieces_of(pattern: str) -> frozenset[str]:
    """Short texts that are each a whole match, wherever they stand."""
    return frozenset(_pieces(parse(pattern) or []))
