"""Shapes: what matters about a value when deciding whether a function must be analysed again for it."""

from __future__ import annotations

from collections.abc import Hashable
from enum import IntEnum
from typing import Any

from msgspec.structs import replace

from assay.engine import threats
from assay.engine.solver.symbols import Closure
from assay.engine.solver.taints import Taint
from assay.engine.solver.values import NOTHING, UNKNOWN, Flag, Value, carrying, compose, memo_of, without_fields
from assay.engine.specs.table import External

INPUT = threats.CHOSEN
"""Among the threats of a value, says that it holds what an attacker wrote."""
_BLANK = 1
_PASSIVE = frozenset(("stored", "error", "local", "parameter"))
_TELLING = threats.bits("certain plausible normalised url-host password mass-assignment")
_INPUTS = frozenset(("remote", "library", "archive"))
_KINDS = {
    origin: (number << len(threats.NAMES), _TELLING if origin in _INPUTS else 0)
    for number, origin in enumerate(threats.AT_ORIGIN)
}


class Shapes:
    """Numbers each distinct shape. An exact shape includes constants and each threat, and a loose one does not."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def exact(self, value: Value) -> Hashable:
        if not value.tainted and not value.fields:
            if value is NOTHING:
                return _BLANK
            const, refs = value.const, value.refs and _described(value.refs)
            return refs, type(const).__name__, const, value.soft, value.text, value.size
        if not value.fields and len(value.taints) == 1 and not value.refs and value.const is UNKNOWN:
            taint = value.taints[0]
            return taint.origin, taint.mask, taint.hidden, value.text
        memo = memo_of(value)
        if not memo.exact:
            fields = value.fields and (*value.fields, *map(self.exact, value.fields.values()))
            masks = value.taints and frozenset([(t.origin, t.mask, t.hidden) for t in value.taints])
            refs = value.refs and _described(value.refs)
            key = refs, masks, value.const, value.soft, value.text, value.size, fields or None
            memo.exact = self._numbers.setdefault(key, len(self._numbers) + 2)
        return memo.exact

    def loose(self, value: Value) -> Hashable:
        refs = value.refs and _described(value.refs)
        if not value.tainted and not value.fields:
            return refs or _BLANK
        if not value.fields and len(value.taints) == 1:
            return refs, kind(value.taints[0])
        memo = memo_of(value)
        if not memo.loose:
            shapes = zip(value.fields, map(self.loose, value.fields.values()), strict=True) if value.fields else ()
            fields = tuple([item for item in shapes if item[1] is not _BLANK])
            if not fields and len(value.taints) < 2:
                return (refs, kind(value.taints[0])) if value.taints else refs or _BLANK
            key = refs, frozenset(map(kind, value.taints)), fields
            memo.loose = self._numbers.setdefault(key, len(self._numbers) + 2)
        return memo.loose


class Growth(IntEnum):
    NONE = 0
    KINDS = 1  # it may be one more kind of thing
    THREATS = 2


def growth(before: Value, after: Value) -> Growth:
    """How `after` goes beyond `before`. Lesser changes, such as another constant, do not count."""
    if after is before:
        return Growth.NONE
    for taint in after.taints:
        known = 0
        for other in before.taints:
            known |= other.mask if other.origin == taint.origin else 0
        if taint.mask & threats.PLAUSIBLE and taint.mask & ~known & threats.FLAWS_FROM.get(taint.origin, 0):
            return Growth.THREATS
    is_new = any(ref not in before.refs and not _is_like(ref, before.refs) for ref in _described(after.refs))
    grown = Growth.KINDS if is_new else Growth.NONE
    if after.fields and after.fields is not before.fields:
        whole, fields = carrying(before.taints), before.fields or {}
        grown = max(grown, *(growth(fields.get(key, whole), held) for key, held in after.fields.items()))
    return grown


def _is_like(ref: object, refs: tuple[Any, ...]) -> bool:
    return type(ref) is Closure and any(type(known) is Closure and known.function is ref.function for known in refs)


def _described(refs: tuple[Any, ...]) -> tuple[Any, ...]:
    """Library objects that no spec describes are all alike."""
    if len(refs) == 1:
        ref = refs[0]
        return refs if type(ref) is not External or ref.has_type or ref.behaviour else ()
    return tuple([ref for ref in refs if type(ref) is not External or ref.has_type or ref.behaviour])


def kind(taint: Taint) -> int:
    """Taints of one kind are treated alike, and differ only in how much they threaten."""
    number, telling = _KINDS[taint.origin]
    return number | taint.mask & telling


def loosen(value: Value) -> Value:
    """`value` without its constants."""
    if value.fields:
        return compose({key: loosen(held) for key, held in value.fields.items()}, -1, value.but(text=""))
    return value if value.const is UNKNOWN and not value.text else value.but(const=UNKNOWN, text="", soft=False)


def coarsen(value: Value) -> Value:
    """What a value is, and which of its own fields hold data, functions or states."""
    if not value.tainted and not value.fields:
        return NOTHING if not value.refs else value if value.const is UNKNOWN and not value.text else Value(value.refs)
    memo = memo_of(value)
    if memo.coarse:
        return memo.coarse
    fields = {
        key: _plain((flat := without_fields(held) if held.fields or held.refs else held).taints, flat.refs)
        for key, held in (value.fields or {}).items()
        if held.tainted or (held.refs and (_is_state(held) or Closure in map(type, held.refs)))
    }
    own = _plain(value.taints, value.refs)
    memo.coarse = compose(fields, -1, own) if fields else own
    return memo.coarse


def flatten(value: Value) -> Value:
    """Only the data and states that a value holds, and its type if that is a library's or the data is in its fields."""
    if not value.tainted:
        refs = tuple([ref for ref in value.refs if type(ref) is External and ref.has_type]) if value.refs else ()
        return Value(refs) if refs else NOTHING
    memo = memo_of(value)
    if memo.flat is None:
        flat = without_fields(value) if value.fields or value.refs else value
        memo.flat = _plain(flat.taints, tuple([ref for ref in _described(flat.refs) if type(ref) is not Closure]))
        if value.fields and (states := {key: held for key, held in value.fields.items() if _is_state(held)}):
            memo.flat = compose(states, -1, memo.flat)
    return memo.flat


def _is_state(value: Value) -> bool:
    """Whether a value only says how a library is set up, such as that a page's escaping is off."""
    return bool(value.refs) and type(value.refs[0]) is Flag and not value.tainted and value.const is UNKNOWN


def _plain(taints: tuple[Taint, ...], refs: tuple[Any, ...]) -> Value:
    """These refs, and for each origin one taint with the threats of all. What can hardly matter is let go."""
    found: dict[str, Taint] = {}
    for taint in taints:
        is_spent = taint.origin in _PASSIVE and not taint.mask & threats.FLAWS_FROM.get(taint.origin, 0)
        if taint.mask & threats.PLAUSIBLE and not is_spent:
            known = found.setdefault(taint.origin, taint)
            if taint.mask & ~known.mask:
                best = max(known, taint, key=lambda one: one.mask.bit_count())
                # That a number is surely input makes no text beside it surer.
                is_odd = bool(known.mask & threats.ALL) != bool(taint.mask & threats.ALL)
                if is_odd:
                    best = known if known.mask & threats.ALL else taint
                found[taint.origin] = best if is_odd else replace(best, mask=known.mask | taint.mask)
            if known.identity[1:] != taint.identity[1:] and known.identity[0] is taint.identity[0]:
                # It stands for several parts of one input, and must not be taken for just one.
                both = found[taint.origin]
                found[taint.origin] = replace(both, identity=(both.identity[0], both.at))
    return Value(refs, UNKNOWN, tuple(found.values()), bool(found)) if found or refs else NOTHING


def is_input(value: Value) -> bool:
    """Whether a value holds what an attacker wrote, as opposed to data that matters to a few classes or checks."""
    return value.tainted and bool(threat_of(value) & INPUT)


def threat_of(value: Value) -> int:
    """The flaws that a value's data would cause at a sink, at once or when decoded, and `INPUT` if it holds any."""
    if value.memo and value.memo.threat >= 0:
        return value.memo.threat
    threat = 0
    for taint in value.taints:
        if taint.mask & threats.PLAUSIBLE:
            threat |= (taint.mask | taint.hidden) & threats.FLAWS_FROM.get(taint.origin, 0)
            if taint.origin in _INPUTS and taint.mask & threats.ALL:
                threat |= INPUT
    if value.fields:
        for held in value.fields.values():
            if held.tainted:
                threat |= threat_of(held)
        memo_of(value).threat = threat
    return threat


def slots(value: Value) -> list[tuple[tuple[Hashable, ...], int, int]]:
    """For each taint, its field and kind, and the flaws that it would cause at once and when decoded."""
    memo = memo_of(value)
    if memo.slots is None:
        memo.slots = []
        for taint in value.taints:
            telling = threats.FLAWS_FROM.get(taint.origin, 0)
            memo.slots.append(((kind(taint),), taint.mask & telling, taint.hidden & telling))
        for key, held in value.fields.items() if value.fields else ():
            if held.tainted:
                memo.slots += [((key, *path), mask, hidden) for path, mask, hidden in slots(held)]
    return memo.slots
