"""Shapes: what matters about a value when deciding whether a function must be analysed again for it."""

from __future__ import annotations

from collections.abc import Hashable

from assay.engine.solver.symbols import Closure
from assay.engine.solver.values import UNKNOWN, Taint, Value, compose
from assay.engine.specs.table import External


class Shapes:
    """Numbers each distinct shape. An exact shape includes constants, and a loose one does not."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def exact(self, value: Value) -> int:
        if not value.exact_shape:
            fields = value.fields and tuple((key, self.exact(held)) for key, held in value.fields.items())
            key = (
                self.loose(value),
                type(value.const).__name__,
                value.const,
                value.soft,
                value.text,
                value.size,
                fields or None,
            )
            value.exact_shape = self._number(key)
        return value.exact_shape

    def loose(self, value: Value) -> int:
        if not value.loose_shape:
            # Library objects that no spec describes are all alike.
            refs = tuple(ref for ref in value.refs if type(ref) is not External or ref.holders)
            fields = None
            if value.fields:
                shapes = ((key, self.loose(held)) for key, held in value.fields.items())
                fields = tuple(item for item in shapes if item[1] != 1) or None
            plain = not refs and not value.taints and not fields
            value.loose_shape = 1 if plain else self._number((refs, tuple(kinds(value.taints)), fields))
        return value.loose_shape

    def _number(self, key: Hashable) -> int:
        return self._numbers.setdefault(key, len(self._numbers) + 2)


def kinds(taints: tuple[Taint, ...]) -> list[tuple[str, int, int]]:
    return sorted({(taint.origin, taint.mask, taint.hidden) for taint in taints})


def loosen(value: Value) -> Value:
    """`value` without all that its loose shape leaves out."""
    if value.fields:
        return compose({key: loosen(held) for key, held in value.fields.items()}, -1, value.but(text=""))
    return value if value.const is UNKNOWN and not value.text else value.but(const=UNKNOWN, text="", soft=False)


def holds_function(value: Value) -> bool:
    return any(type(ref) is Closure for ref in value.refs)
