"""Calls of the project's own functions: each is analysed once for each shape of its inputs, and the result reused.

A function that is called in many ways sees its inputs in less and less detail, so that its cost is bounded. So
do all functions while the work done exceeds the program's allowance, which grows with the code that has been reached.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from assay.engine import ir, threats
from assay.engine.solver import access, bodies, origins
from assay.engine.solver.frame import CONTENT_TYPE, Frame
from assay.engine.solver.observations import Operand
from assay.engine.solver.shapes import coarsen, flatten, holds_function, is_input, kind, loosen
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
from assay.engine.specs.table import External

MAX_CALL_DEPTH = 48
MAX_RECURSION = 2
OVERHEAD = 90
"""What a summary costs beside its body, counted in syntax nodes."""
STRAINED_VARIANTS = 5


class Detail(NamedTuple):
    """A way to see inputs. A function may cost `budget` syntax nodes in it, and is analysed `least` times anyway."""

    reduce: Callable[[Value], Value] | None
    budget: int
    least: int


_WITH_INPUT = (Detail(None, 1_200, 2), Detail(loosen, 2_000, 1), Detail(coarsen, 4_000, 3), Detail(flatten, 40_000, 24))
_WITH_DATA = (Detail(None, 500, 0), Detail(coarsen, 1_000, 1), Detail(flatten, 2_000, 3))
_WITHOUT = (Detail(None, 400, 1), Detail(coarsen, 300, 0), Detail(flatten, 1_000, 2))
_WITH_FUNCTIONS = (Detail(None, 800, 1), Detail(coarsen, 12_000, 4), _WITH_INPUT[-1])
_WITH_CALLBACKS = (Detail(None, 400, 1), Detail(coarsen, 1_500, 1), _WITH_DATA[-1])
# What the top level passes a function to is mostly a wrapper of handlers, each of which must stay itself.
_WRAPPING = (Detail(None, 400_000, 50), *_WITH_FUNCTIONS[1:])


def plain(frame: Frame, closure: Closure, operands: list[Operand]) -> Summary | None:
    """The summary for a call that brings nothing of interest to a function that has had many, if it needs no work."""
    summary = frame.program.plain.get(closure.function)
    if summary is None or summary.result is None or summary.result.tainted or summary.guards or closure.receiver:
        return None
    for value, _ in operands:
        if value.tainted:
            return None
        for ref in value.refs:
            if type(ref) is Closure or (type(ref) is External and ref.has_type):
                return None
    if any(value.tainted or name == CONTENT_TYPE for name, value in summary.changed.items()):
        return None
    summary.callers[frame.summary] = None
    return summary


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
    if program.running[function] >= MAX_RECURSION:
        return _passed_through(frame, bound, node), None
    summary, inputs, is_whole = _find(frame, closure, inputs, bound)
    if summary and summary.inputs is None:
        if program.depth >= MAX_CALL_DEPTH:
            program.note_limit(closure, "calls are nested too deeply; this one passes its input on")
            return _passed_through(frame, bound, node), None
        summary.callers[frame.summary] = None
        env = {}
        for name, value in inputs.items():
            passed = bound.get(name)
            at = (node if passed.node is function else passed.node).at if passed else None
            env[name] = _enter(value, summary, (name,), frame.closure, at)
        if CONTENT_TYPE in frame.env:
            env[CONTENT_TYPE] = frame.env[CONTENT_TYPE]
        summary.inputs = env
        bodies.run(summary, dict(env))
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
    details = _details(frame, inputs, bound)
    media = frame.env[CONTENT_TYPE].const if CONTENT_TYPE in frame.env else None
    is_strained, is_new = program.work > program.allowance, function not in program.analysed
    for detail in details:
        reduce = detail.reduce
        used = program.spent.get((function, id(detail)), 0)
        has_room = used < detail.least or (used + 1) * (function.size + OVERHEAD) <= detail.budget
        if is_strained and details is not _WRAPPING:
            has_room = has_room and used < (STRAINED_VARIANTS if reduce is flatten else is_new)
        if not has_room and (not used or (reduce is None and used > 1)):
            continue
        seen = inputs if reduce is None or reduce is loosen else {name: reduce(held) for name, held in inputs.items()}
        shape = program.shapes.exact if reduce is None else _refs if reduce is flatten else program.shapes.loose
        key = (function, reduce, media, *seen, *map(shape, seen.values()))
        summary = None
        if variants := program.summaries.get(key):
            slots = _slots(seen) if reduce and details is not _WITHOUT else {}
            summary = next((variant for variant in variants if _covers(variant, slots)), None)
        if summary is None and has_room:
            summary = Summary(closure)
            program.summaries.setdefault(key, []).append(summary)
            program.spent[function, id(detail)] = used + 1
            if reduce is loosen:
                seen = {name: loosen(held) for name, held in seen.items()}
        if summary:
            if (
                details is _WITHOUT
                and reduce is flatten
                and not closure.frame
                and not any(v.refs for v in seen.values())
            ):
                program.plain[function] = summary
            return summary, seen, reduce is None
    if any(map(is_input, inputs.values())):
        program.note_limit(closure, "it is called with too many kinds of input; further calls pass their input on")
    return None, inputs, False


def _details(frame: Frame, inputs: dict[str, Value], bound: dict[str, Operand]) -> tuple[Detail, ...]:
    has_function = has_data = has_input = has_type = False
    for name, value in inputs.items():
        if value.refs and name != ir.SELF and name in bound:
            has_function = has_function or holds_function(value)
            has_type = has_type or any(type(ref) is External and ref.has_type for ref in value.refs)
        if value.tainted and not has_input:
            has_data, has_input = True, is_input(value)
    if has_function:
        is_setting_up = frame.is_module or frame.program.depth < 2
        return _WRAPPING if frame.is_module else _WITH_FUNCTIONS if has_input or is_setting_up else _WITH_CALLBACKS
    # A library's object may be the request itself, whose data is yet to be read.
    return _WITH_INPUT if has_input else _WITH_DATA if has_data or has_type else _WITHOUT


def _refs(value: Value) -> Hashable:
    return value.refs


def _passed_through(frame: Frame, bound: dict[str, Operand], node: ir.Node) -> Value:
    return carrying(
        taint.derive(node.at, frame.closure, "step", taint.mask & ~threats.CERTAIN & origins.through_unknown(value))
        for name, (value, _) in bound.items()
        if name != ir.SELF
        for taint in all_taints(value)
    )


def _slots(inputs: Mapping[Any, Value], path: tuple[Hashable, ...] = ()) -> dict[Hashable, list[Taint]]:
    """The inputs' taints, by where they are and of which kind."""
    found: dict[Hashable, list[Taint]] = {}
    for name, value in inputs.items():
        if value.tainted:
            for taint in value.taints:
                found.setdefault((*path, name, kind(taint)), []).append(taint)
            if value.fields:
                found.update(_slots(value.fields, (*path, name)))
    return found


def _covers(summary: Summary, slots: dict[Hashable, list[Taint]]) -> bool:
    """Whether a summary was made for data at least as dangerous as this."""
    for key, group in slots.items():
        entered = summary.entered.get(key)
        if entered is None:
            return False
        for taint in group:
            telling = threats.FLAWS_FROM.get(taint.origin, 0)
            if telling & (taint.mask & ~entered.mask | taint.hidden & ~(entered.hidden | entered.mask)):
                return False
    return True


def _enter(value: Value, summary: Summary, path: tuple[Hashable, ...], caller: Closure, at: int | None) -> Value:
    """An input as the function sees it: each kind of taint in it becomes one, with a slot for its identity.

    `at` is where the caller passes it, and None for a variable that the function captures.
    """
    if not value.tainted:
        return value.but(tests=None) if value.tests else value
    declared = next((param.at for param in summary.closure.function.params if param.name == path[0]), 0)
    role: Role = "parameter" if declared else "step"
    taints = []
    for key, group in _slots({path[-1]: Value(taints=value.taints, tainted=bool(value.taints))}, path[:-1]).items():
        worst = max(group, key=lambda taint: taint.mask.bit_count())
        before = worst if at is None else worst.step(at, caller, "argument", worst.mask)
        mask = hidden = 0
        for taint in group:
            mask, hidden = mask | taint.mask, hidden | taint.hidden
        entered = Taint(worst.origin, mask, hidden, (Slot(summary, key),), declared, summary.closure, role, before)
        taints.append(summary.entered.setdefault(key, entered))
    fields = value.fields and {
        key: _enter(held, summary, (*path, key), caller, at) for key, held in value.fields.items()
    }
    return value.but(taints=tuple(taints), fields=fields, tests=None)


class _Return:
    """Puts a summary in the terms of one call."""

    def __init__(self, frame: Frame, summary: Summary, inputs: dict[str, Value], node: ir.Node) -> None:
        self.frame, self.summary, self.inputs, self.node = frame, summary, inputs, node

    @cached_property
    def slots(self) -> dict[Hashable, list[Taint]]:
        return _slots(self.inputs)

    def entering(self, identity: Identity) -> list[Taint] | None:
        """The caller's taints that the data with this identity was made from, or None if it is not from an input."""
        slot = identity[0]
        return self.slots.get(slot.key, []) if type(slot) is Slot and slot.summary is self.summary else None

    def taints(self, taint: Taint) -> list[Taint]:
        """What the function did to the data that it was analysed with, it does to this caller's."""
        at, where, group = self.node.at, self.frame.closure, self.entering(taint.identity)
        if group is None:
            return [taint.step(at, where, "returned", taint.mask)]
        entered = self.summary.entered[taint.identity[0].key]  # type: ignore[attr-defined]
        if taint is entered:
            return group
        gained, made = taint.mask & ~(entered.mask | entered.hidden), taint.identity[1:]
        decoded = taint.mask & entered.hidden & ~entered.mask
        return [
            Taint(
                t.origin, taint.mask & (t.mask | t.hidden & decoded) | gained, taint.hidden & (t.mask | t.hidden),
                (t.identity + made)[:MAX_IDENTITY], at, where, "returned", t, taint,
            )
            for t in group
        ]  # fmt: skip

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
