"""Shapes: what matters about a value when deciding whether a function must be analysed again for it."""

from __future__ import annotations

from collections.abc import Hashable
from enum import IntEnum
from typing import Any

from msgspec.structs import replace

from assay.engine import threats
from assay.engine.solver.symbols import Closure
from assay.engine.solver.values import NOTHING, UNKNOWN, Taint, Value, carrying, compose, without_fields
from assay.engine.specs.table import External

_BLANK = 1
_PASSIVE = frozenset(("stored", "error", "local", "parameter"))
_TELLING = threats.bits("certain plausible normalised url-host password mass-assignment")
_INPUTS = frozenset(("remote", "library", "archive"))


class Shapes:
    """Numbers each distinct shape. An exact shape includes constants and each threat, and a loose one does not."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def exact(self, value: Value) -> int:
        if not value.exact_shape:
            fields = tuple([(key, self.exact(held)) for key, held in value.fields.items()]) if value.fields else None
            const = value.const
            masks = frozenset([(t.origin, t.mask, t.hidden) for t in value.taints]) if value.taints else None
            key = self.loose(value), masks, type(const).__name__, const, value.soft, value.text, value.size, fields
            value.exact_shape = self._numbers.setdefault(key, len(self._numbers) + 2)
        return value.exact_shape

    def loose(self, value: Value) -> int:
        if not value.loose_shape:
            refs = _described(value.refs) if value.refs else ()
            fields = None
            if value.fields:
                shapes = [(key, self.loose(held)) for key, held in value.fields.items()]
                fields = tuple([item for item in shapes if item[1] != _BLANK]) or None
            if refs or fields or value.taints:
                key = refs, frozenset(map(kind, value.taints)), fields
                value.loose_shape = self._numbers.setdefault(key, len(self._numbers) + 2)
            else:
                value.loose_shape = _BLANK
        return value.loose_shape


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
    return tuple([ref for ref in refs if type(ref) is not External or ref.has_type or ref.behaviour])


def kind(taint: Taint) -> tuple[str, int]:
    """Taints of one kind are treated alike, and differ only in how much they threaten."""
    return taint.origin, taint.mask & _TELLING if taint.origin in _INPUTS else 0


def loosen(value: Value) -> Value:
    """`value` without its constants."""
    if value.fields:
        return compose({key: loosen(held) for key, held in value.fields.items()}, -1, value.but(text=""))
    return value if value.const is UNKNOWN and not value.text else value.but(const=UNKNOWN, text="", soft=False)


def coarsen(value: Value) -> Value:
    """What a value is, and which of its own fields hold data or functions."""
    if not value.tainted and not value.fields:
        return NOTHING if not value.refs else value if value.const is UNKNOWN and not value.text else Value(value.refs)
    if value.coarse:
        return value.coarse
    fields = {
        key: _plain(without_fields(held))
        for key, held in (value.fields or {}).items()
        if held.tainted or (held.refs and holds_function(held))
    }
    own = _plain(value)
    value.coarse = compose(fields, -1, own) if fields else own
    return value.coarse


def flatten(value: Value) -> Value:
    """Only the data that a value holds, and its type where that is a library's or the data is in its fields."""
    if not value.tainted:
        refs = tuple([ref for ref in value.refs if type(ref) is External and ref.has_type]) if value.refs else ()
        return Value(refs) if refs else NOTHING
    flat = without_fields(value)
    return _plain(flat.but(refs=tuple([ref for ref in _described(flat.refs) if type(ref) is not Closure])))


def _plain(value: Value) -> Value:
    """A value's refs, and for each origin one taint with the threats of all. What can hardly matter is let go."""
    found: dict[str, Taint] = {}
    for taint in value.taints:
        is_spent = taint.origin in _PASSIVE and not taint.mask & threats.FLAWS_FROM.get(taint.origin, 0)
        if taint.mask & threats.PLAUSIBLE and not is_spent:
            known = found.setdefault(taint.origin, taint)
            if taint.mask & ~known.mask:
                best = max(known, taint, key=lambda one: one.mask.bit_count())
                found[taint.origin] = replace(best, mask=known.mask | taint.mask)
    return carrying(found.values(), value.refs)


def is_input(value: Value) -> bool:
    """Whether a value holds what an attacker wrote, as opposed to data that matters to a few classes or checks."""
    for taint in value.taints:
        if taint.origin in _INPUTS and taint.mask & threats.ALL and taint.mask & threats.PLAUSIBLE:
            return True
    return value.fields is not None and any(held.tainted and is_input(held) for held in value.fields.values())


def holds_function(value: Value) -> bool:
    return Closure in map(type, value.refs)
