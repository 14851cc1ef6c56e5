"""Regular expressions that take exponential time, run on text that is not the program's own.

The role `regex` names the pattern, then the text.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from assay.engine import regexes, threats
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw
from assay.engine.regexes import Items, alphabet_of, inner_parts
from assay.engine.solver.texts import pattern_of
from assay.engine.solver.values import UNKNOWN

_MANY = 16
_COMPONENTS = (".vue", ".svelte", ".jsx", ".tsx")


def check(evidence: Evidence) -> Iterator[Flaw]:
    for use in evidence.uses("regex"):
        if evidence.is_reached(use.site, "redos"):
            continue
        operands = use.operands
        pattern = pattern_of(operands[0].value) if operands else None
        for value, _ in operands[1:] if pattern and _backtracks(pattern) else ():
            hostile = [taint for taint in value.taints if taint.mask & threats.bits("redos")]
            sent = next((taint for taint in hostile if taint.origin == "remote"), None)
            # The pattern is the fault, so a text that was not traced is reason enough.
            if hostile or (value.const is UNKNOWN and not value.taints):
                message = "The pattern repeats a repetition ambiguously, so a near match can take exponential time."
                # What a user types into a page stalls only their own browser.
                is_own_input = not hostile and use.site.caller.closure.module.path.endswith(_COMPONENTS)
                confidence = 0.8 if sent else 0.3 if is_own_input else 0.45
                yield evidence.flaw_at("redos", use, message, confidence=confidence, taint=sent)


@lru_cache(maxsize=4096)
def _backtracks(pattern: str) -> bool:
    return _has_ambiguous_loop(regexes.parse(pattern) or [])


def _is_loop(item: tuple[str, tuple[int, ...]]) -> bool:
    return item[0] in ("MAX_REPEAT", "MIN_REPEAT") and item[1][1] > _MANY


def _has_ambiguous_loop(items: Items) -> bool:
    return any(
        (_is_loop(item) and _can_split(inner, [])) or _has_ambiguous_loop(inner)
        for item in items
        for inner in inner_parts(*item)
    )


def _can_split(body: Items, around: Items) -> bool:
    """Whether a loop in `body` can also match all that must stand beside it, so that one round can be taken as two."""
    for index, item in enumerate(body):
        beside = around + [other for other in body[:index] + body[index + 1 :] if not _is_optional(other)]
        if _is_loop(item):
            own = alphabet_of([item])
            is_simple = all(len(inner) == 1 for inner in inner_parts(*item))
            if is_simple and all(own & alphabet_of([other]) for other in _flat(beside)):
                return True
        if any(_can_split(inner, beside) for inner in inner_parts(*item) if item[0] != "POSSESSIVE_REPEAT"):
            return True
    return False


def _is_optional(item: tuple[str, tuple[int, ...]]) -> bool:
    return item[0].endswith("REPEAT") and item[1][0] == 0


def _flat(items: Items) -> Iterator[tuple[str, tuple[int, ...]]]:
    for item in items:
        if item[0] == "SUBPATTERN":
            yield from _flat(inner_parts(*item)[0])
        elif not _is_optional(item):
            yield item
