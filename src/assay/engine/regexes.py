"""Reads the regular expressions of any language, and tries texts against them without backtracking."""

from __future__ import annotations

import re
import warnings
from importlib import import_module
from typing import Any

from assay.engine.lazy import Regex

ASCII = frozenset(map(chr, range(128)))
MAX_NESTED_REPEATS = 3
MAX_SAMPLE = 200
Items = list[tuple[str, Any]]

_CATEGORIES = {"DIGIT": r"\d", "NOT_DIGIT": r"\D", "WORD": r"\w", "NOT_WORD": r"\W", "SPACE": r"\s", "NOT_SPACE": r"\S"}
_DELIMITED = Regex(r"(?s)(?:([/#~!@%|`])(.*)\1|\{(.*)\})([a-zA-Z]*)")
_NAMED_CLASSES = {
    "alnum": "a-zA-Z0-9", "alpha": "a-zA-Z", "digit": "0-9", "lower": "a-z", "upper": "A-Z", "word": r"\w",
    "xdigit": "0-9a-fA-F", "space": r"\s", "blank": r" \t", "cntrl": r"\x00-\x1f",
}  # fmt: skip
_SYMBOLS = Regex(r"Print|Graph|Punct|ASCII|Any|[PS][a-z]?")
_ESCAPE = Regex(r"(?s)\\(?:p(?:\{(?P<long>[\w=]+)\}|(?P<short>[A-Z]))|[xu]\{(?P<code>[0-9a-fA-F]+)\}|.)")
# A dash beside a class stands for itself, which Python alone refuses.
_LOOSE_DASH = Regex(r"(?<=\\[wds])-|(?<!\\)-(?=\\[wds])")
_LAID_OUT = Regex(r"\n[ \t]")


def undelimited(pattern: str) -> str:
    """The expression inside a pattern that is written between delimiters, with its flags after them."""
    match = _DELIMITED.fullmatch(pattern)
    if not match:
        return pattern
    return ("(?m)" if "m" in match[4] else "") + (match[2] or match[3] or "")


def _portable(escape: re.Match[str]) -> str:
    if escape["code"]:
        return rf"\u{min(int(escape['code'], 16), 0xFFFF):04x}"
    if name := escape["long"] or escape["short"]:
        return r"\S" if _SYMBOLS.fullmatch(name) else r"\w"
    return {r"\z": r"\Z", r"\h": " "}.get(escape[0], escape[0])


def parse(pattern: str) -> Items | None:
    """The parts of `pattern`, or None where it uses syntax that Python's own parser does not know."""
    portable = _LOOSE_DASH.sub(r"\\-", _ESCAPE.sub(_portable, re.sub(r"\(\?<(?=\w)", "(?P<", pattern)))
    portable = re.sub(r"\[:(\w+):\]", lambda named: _NAMED_CLASSES.get(named[1], " -~"), portable)
    # Only a pattern whose white space is ignored is written on indented lines.
    flags = re.VERBOSE if _LAID_OUT.search(pattern.partition("[")[0]) else 0
    try:
        with warnings.catch_warnings(action="ignore"):
            return items_of(import_module("re._parser").parse(portable, flags))
    except (re.error, OverflowError, RecursionError):
        return None


def items_of(parsed: Any) -> Items:
    return [(str(operation), argument) for operation, argument in parsed]


def inner_parts(operation: str, argument: Any) -> list[Items]:
    if operation == "BRANCH":
        return [items_of(branch) for branch in argument[1]]
    if operation == "SUBPATTERN" or operation.endswith("REPEAT"):
        return [items_of(argument[-1])]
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
            found.update(re.findall(_CATEGORIES[str(argument).removeprefix("CATEGORY_")], "".join(ASCII)))
        elif operation == "IN":
            members = items_of(argument)
            found |= ASCII - alphabet_of(members[1:]) if members[0][0] == "NEGATE" else alphabet_of(members)
        elif operation == "NOT_LITERAL":
            found |= ASCII - {chr(argument)}
        elif inner := inner_parts(operation, argument):
            found.update(*map(alphabet_of, inner))
        elif operation not in ("AT", "ASSERT", "ASSERT_NOT"):
            return ASCII
    return frozenset(found)


def ends(items: Items, text: str, places: set[int], *, may_go_on: bool, depth: int = 0) -> set[int]:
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
            wanted, ahead = operation == "ASSERT", items_of(argument[1])
            places = {
                place
                for place in places
                if wanted == bool(ends(ahead, text, {place}, may_go_on=may_go_on and wanted, depth=depth))
            }
        elif operation.endswith("REPEAT") and depth < MAX_NESTED_REPEATS:
            rounds = [places]
            while rounds[-1] and len(rounds) <= min(argument[1], len(text) + 1):
                rounds.append(ends(inner[0], text, rounds[-1], may_go_on=may_go_on, depth=depth + 1))
            places = set().union(*rounds[min(argument[0], len(text) + 1) :])
        elif operation in ("BRANCH", "SUBPATTERN"):
            places = set().union(*(ends(one, text, places, may_go_on=may_go_on, depth=depth) for one in inner))
        elif operation != "AT":
            places = {len(text)} if may_go_on and places else set()
        places |= past
    return places


def accepts(items: Items, text: str, *, from_start: bool, to_end: bool) -> bool:
    found = ends(items, text, {0} if from_start else set(range(len(text))), may_go_on=False)
    return len(text) in found if to_end else bool(found)


def shortest(items: Items) -> str:
    """One short match."""
    text = ""
    for item in items:
        operation, argument = item
        if inner := inner_parts(operation, argument):
            text += shortest(inner[0]) * (min(argument[0], 3) if operation.endswith("REPEAT") else 1)
        elif operation == "ANY":
            text += "."
        else:
            text += max(alphabet_of([item]), key=lambda letter: (letter.isalnum(), letter), default="")
    return text[:MAX_SAMPLE]


def may_repeat(items: Items, letter: str) -> bool:
    """Whether a match can hold `letter` twice in a row."""
    return 2 in _runs(items, letter, {0})


def _runs(items: Items, letter: str, before: set[int]) -> set[int]:
    """How many times in a row `letter` may just have been matched. Once that is two, it stays so."""
    for item in items:
        operation, argument = item
        inner = inner_parts(operation, argument)
        if operation.endswith("REPEAT"):
            if letter not in (alphabet := alphabet_of([item])):
                before = _after(before, alphabet, letter) | (before if argument[0] == 0 else set())
                continue
            once = _runs(inner[0], letter, before)
            if argument[1] > 1 and 2 not in once and not once <= before:
                once |= _runs(inner[0], letter, once)
            before = once | before if argument[0] == 0 else once
        elif inner:
            before = set().union(*(_runs(one, letter, before) for one in inner))
        elif alphabet := alphabet_of([item]):
            before = _after(before, alphabet, letter)
    return before


def _after(runs: set[int], alphabet: frozenset[str], letter: str) -> set[int]:
    longer = {min(run + 1, 2) for run in runs} if letter in alphabet else set()
    return longer | runs & {2} | ({0} if alphabet != {letter} else set())
