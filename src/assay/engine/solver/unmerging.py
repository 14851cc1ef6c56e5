"""A function that saw an argument without its fields says which ones it read, and its caller knows what those hold."""

from __future__ import annotations

from typing import NamedTuple

from assay.engine.solver.taints import ELEMENT, Identity
from assay.engine.solver.values import KEYS, NOTHING, REST, Value, any_field


class Part(NamedTuple):
    """The part of an argument that was read, or None if it has no such field, and what was then made of it."""

    value: Value | None
    made: Identity


def part_of(given: Value, seen: Value, path: Identity, made: Identity) -> Part | None:
    """`path` leads to where data entered. None if the function saw all there is, or the argument tells no more."""
    for key in path:
        given, seen = (given.fields or {}).get(key, NOTHING), (seen.fields or {}).get(key, NOTHING)  # type: ignore[call-overload]
    if not given.fields or given.taints:
        return None
    if any(held.tainted for held in (seen.fields or {}).values()):
        return None
    while made and type(name := made[0]) is str and given.fields and not given.taints:
        fields = given.fields
        held = fields.get(int(name) if name.isdecimal() and name not in fields else name)
        if name == KEYS:
            held = held or NOTHING
        elif name == ELEMENT or REST in fields:
            if KEYS in fields:
                break
            held = any_field(given)
        elif held is None:
            # An object may work the field out, and a list's items may have moved.
            return Part(given, made) if given.refs or name.isdecimal() else Part(None, made)
        given, made = held, made[1:]
    return Part(given, made)
