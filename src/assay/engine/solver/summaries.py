"""Calls of the project's own functions: each is analysed once for each shape of its inputs, and the result reused.

A function that is called in many ways sees its inputs in less and less detail, so that its cost is bounded.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from assay.engine import ir, threats
from assay.engine.solver import access, bodies
from assay.engine.solver.frame import CONTENT_TYPE, Frame
from assay.engine.solver.observations import Operand
from assay.engine.solver.shapes import coarsen, flatten, holds_function, kinds, loosen
from assay.engine.solver.symbols import Closure, Slot, Summary
from assay.engine.solver.values import (
    MAX_IDENTITY,
    REST,
    Cleared,
    Identity,
    Role,
    Taint,
    Tests,
    Value,
    all_taints,
    carrying,
    join,
    map_taints,
    merge_taints,
    soften,
    with_field,
    with_taints,
)  # fmt: skip

MAX_CALL_DEPTH = 48
OVERHEAD = 40


class Detail(NamedTuple):
    """A way to see inputs. A function may cost `budget` syntax nodes in it, and is analysed `least` times anyway."""

    reduce: Callable[[Value], Value] | None
    budget: int
    least: int


_WITH_DATA = (Detail(None, 1_600, 2), Detail(loosen, 3_000, 3), Detail(coarsen, 6_000, 4), Detail(flatten, 60_000, 40))
_WITHOUT = (Detail(None, 500, 1), Detail(coarsen, 700, 1), Detail(flatten, 8_000, 8))
_WITH_FUNCTIONS = (Detail(None, 1_600, 2), Detail(coarsen, 120_000, 20), _WITH_DATA[-1])


def call(
    frame: Frame, closure: Closure, bound: dict[str, Operand], node: ir.Node, *, doubt: int = 0, is_sure: bool = True
) -> tuple[Value, Summary | None]:
    """Run `closure` and bring its effects back. `doubt` are the marks of trust that a guessed call costs.

    Unless it `is_sure` to run, the guards in it prove nothing to the caller.
    """
    program, function = frame.program, closure.function
    inputs = {name: operand.value for name, operand in bound.items()}
    if outer := closure.frame:
        inputs.update([(name, outer.env[name]) for name in function.free if name in outer.env])
    if doubt:
        for name, value in inputs.items():
            inputs[name] = map_taints(value, lambda t: (t.step(node.at, frame.closure, "step", t.mask & ~doubt),))
    summary, inputs, is_whole = _find(frame, closure, inputs, bound)
    if summary and (summary.stale or not summary.started):
        if program.depth >= MAX_CALL_DEPTH:
            program.note_limit(closure, "calls are nested too deeply; this one passes its input on")
            return _passed_through(frame, bound, node), None
        summary.closure = closure
        summary.callers[frame.summary] = None
        slots: list[Slot] = []
        env = {}
        for name, value in inputs.items():
            passed = bound.get(name)
            at = (node if passed.node is function else passed.node).at if passed else None
            env[name] = _enter(value, summary, slots, name, frame.closure, at)
        if CONTENT_TYPE in frame.env:
            env[CONTENT_TYPE] = frame.env[CONTENT_TYPE]
        bodies.run(summary, env)
    if summary:
        summary.callers[frame.summary] = None
    if summary is None or summary.result is None:
        return _passed_through(frame, bound, node), summary
    return _Return(frame, summary, inputs, node).finish(closure, bound, is_sure=is_sure, is_whole=is_whole), summary


def _find(
    frame: Frame, closure: Closure, inputs: dict[str, Value], bound: dict[str, Operand]
) -> tuple[Summary | None, dict[str, Value], bool]:
    """The summary for these inputs, the inputs as it sees them, and whether it sees all their fields."""
    program, function = frame.program, closure.function
    details: tuple[Detail, ...] = _WITHOUT
    for name, value in inputs.items():
        if value.refs and name != ir.SELF and name in bound and holds_function(value):
            details = _WITH_FUNCTIONS
            break
        if value.tainted:
            details = _WITH_DATA
    known = program.summaries.get(function) or program.summaries.setdefault(function, {})
    media = frame.env[CONTENT_TYPE].const if CONTENT_TYPE in frame.env else None
    for detail in details:
        reduce = detail.reduce
        used = program.spent.get((function, id(detail)), 0)
        has_room = used < detail.least or used * (function.size + OVERHEAD) < detail.budget
        if not has_room and reduce is None and details is _WITHOUT and used > 1:
            continue
        seen = inputs if reduce is None or reduce is loosen else {name: reduce(held) for name, held in inputs.items()}
        key = (reduce, media, *seen, *map(program.shapes.loose if reduce else program.shapes.exact, seen.values()))
        summary = known.get(key)
        if summary is None and has_room:
            summary = known[key] = Summary(closure)
            program.spent[function, id(detail)] = used + 1
        if summary:
            if reduce is loosen and (summary.stale or not summary.started):
                seen = {name: loosen(held) for name, held in seen.items()}
            return summary, seen, reduce is None
    if details is not _WITHOUT:
        program.note_limit(closure, "it is called with too many kinds of input; further calls pass their input on")
    return None, inputs, False


def _passed_through(frame: Frame, bound: dict[str, Operand], node: ir.Node) -> Value:
    taints = (taint for name, operand in bound.items() if name != ir.SELF for taint in all_taints(operand.value))
    return carrying(t.derive(node.at, frame.closure, "step", t.mask & ~threats.CERTAIN) for t in taints)


def _groups(taints: tuple[Taint, ...]) -> list[list[Taint]]:
    if len(taints) == 1:
        return [list(taints)]
    return [[t for t in taints if (t.origin, t.mask, t.hidden) == kind] for kind in kinds(taints)]


def _slots(value: Value) -> Iterator[list[Taint]]:
    """The taints of a value in an order that its shape fixes, those of one kind together."""
    if value.taints:
        yield from _groups(value.taints)
    for held in (value.fields or {}).values():
        if held.tainted:
            yield from _slots(held)


def _enter(value: Value, summary: Summary, slots: list[Slot], name: str, caller: Closure, at: int | None) -> Value:
    """An input as the function sees it: each kind of taint in it becomes one, with a slot for its identity.

    `at` is where the caller passes it, and None for a variable that the function captures.
    """
    if not value.tainted:
        return value.but(tests=None) if value.tests else value
    declared = next((param.at for param in summary.closure.function.params if param.name == name), 0)
    role: Role = "parameter" if declared else "step"
    taints = []
    for first, *_ in _groups(value.taints):
        before = first if at is None else first.step(at, caller, "argument", first.mask)
        slots.append(Slot(summary, len(slots)))
        taints.append(
            Taint(first.origin, first.mask, first.hidden, (slots[-1],), declared, summary.closure, role, before)
        )
    fields = value.fields and {
        key: _enter(held, summary, slots, name, caller, at) for key, held in value.fields.items()
    }
    return value.but(taints=tuple(taints), fields=fields, tests=None)


class _Return:
    """Puts a summary in the terms of one call."""

    def __init__(self, frame: Frame, summary: Summary, inputs: dict[str, Value], node: ir.Node) -> None:
        self.frame, self.summary, self.inputs, self.node = frame, summary, inputs, node

    @cached_property
    def slots(self) -> list[list[Taint]]:
        return [group for value in self.inputs.values() if value.tainted for group in _slots(value)]

    def entering(self, identity: Identity) -> list[Taint] | None:
        """The caller's taints that the data with this identity was made from."""
        slot = identity[0]
        if type(slot) is Slot and slot.summary is self.summary and slot.index < len(self.slots):
            return self.slots[slot.index]
        return None

    def taints(self, taint: Taint) -> list[Taint]:
        at, where, group = self.node.at, self.frame.closure, self.entering(taint.identity)
        if group is None:
            return [taint.step(at, where, "returned", taint.mask)]
        if taint.parent and taint.parent.identity[0] is not taint.identity[0] and taint.mask == group[0].mask:
            return group
        made = taint.identity[1:]
        return [
            Taint(
                taint.origin,
                taint.mask,
                taint.hidden,
                (t.identity + made)[:MAX_IDENTITY],
                at,
                where,
                "returned",
                t,
                taint,
            )
            for t in group
        ]

    def guards(self, cleared: Cleared | None) -> Cleared | None:
        if not cleared:
            return cleared
        ours: Cleared = {}
        for identity, mask in cleared.items():
            group = self.entering(identity)
            ours.update({identity: mask} if group is None else {t.identity + identity[1:]: mask for t in group})
        return ours

    def finish(self, closure: Closure, bound: dict[str, Operand], *, is_sure: bool, is_whole: bool) -> Value:
        frame, summary = self.frame, self.summary
        for name, changed in summary.changed.items():
            value = map_taints(changed, self.taints)
            if name == CONTENT_TYPE:
                frame.env[name] = value
            elif name in bound:
                before, place = bound[name]
                value = value if is_whole else _updated(before, value)
                bound[name] = Operand(value, place)
                if place is not closure.function and value is not before:
                    access.put(frame, place, value)
            elif (outer := closure.frame) and name in outer.env:
                outer.env[name] = soften(join(outer.env[name], value))
                outer.mutated.add(name)
        result = map_taints(summary.value, self.taints)
        if summary.returns_self and ir.SELF in bound:
            result = bound[ir.SELF].value
        if result.tests:
            truthy, falsy, doubted = result.tests
            doubts = self.guards(dict.fromkeys(doubted, 0)) or {}
            result = result.but(tests=Tests(self.guards(truthy), self.guards(falsy), tuple(doubts)))
        if summary.guards and is_sure:
            passed = {identity: mask & ~threats.UNCHECKED for identity, mask in summary.guards.items()}
            frame.assume(self.guards(passed) or {}, self.node.at)
        return result


def _updated(before: Value, after: Value) -> Value:
    """The caller's object, with what a function that saw only part of it has stored in it."""
    if after.fields is None:
        return join(before, after)
    result = with_taints(before, merge_taints(before.taints, after.taints)) if after.taints else before
    if after.refs != before.refs and (added := tuple(ref for ref in after.refs if ref not in before.refs)):
        result = result.but(refs=before.refs + added)
    for key, held in after.fields.items():
        known = (before.fields or {}).get(key)
        if key == REST:
            result = with_field(result, None, held)
        elif held.tainted or held.refs or held.fields or (known and (known.tainted or known.is_constant)):
            result = with_field(result, key, held)
    return result
