"""Calls of the project's own functions: each is analysed once for each shape of its inputs, and the result reused."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from assay.engine import ir, threats
from assay.engine.solver import access, origins
from assay.engine.solver.frame import CONTENT_TYPE, Frame, State, merge
from assay.engine.solver.observations import Operand
from assay.engine.solver.shapes import kinds, loosen
from assay.engine.solver.symbols import Closure, Slot, Summary
from assay.engine.solver.values import (
    MAX_IDENTITY,
    NOTHING,
    NULL,
    UNKNOWN,
    Cleared,
    Identity,
    Key,
    Role,
    Taint,
    Tests,
    Value,
    all_taints,
    bag,
    both,
    carrying,
    compose,
    join,
    listing,
    map_taints,
    soften,
    tests_of,
    with_taints,
)  # fmt: skip
from assay.engine.specs.table import External, expand

if TYPE_CHECKING:
    from assay.engine.solver.routes import Entry

MAX_CALL_DEPTH = 48
# How many syntax nodes one function may cost, over all its shapes: with constants followed, and at all.
EXACT_BUDGET = 2_400
TOTAL_BUDGET = 40_000


def arguments(
    closure: Closure, receiver: Operand | None, args: list[Operand], keywords: dict[str, Operand]
) -> dict[str, Operand]:
    """Match a call's operands to the function's parameters."""
    function = closure.function
    bound: dict[str, Operand] = {}
    if ir.SELF in function.locals:
        if closure.receiver:
            bound[ir.SELF] = Operand(closure.receiver, function)
        elif receiver:
            bound[ir.SELF] = receiver
    spread = next((arg for arg in args if type(arg.node) is ir.Op and arg.node.op == "spread"), None)
    rest = keywords.get("**")
    for index, param in enumerate(function.params):
        if param.collects == "positional":
            extra = args[index:]
            collected = listing(arg.value for arg in extra)
            bound[param.name] = Operand(collected, extra[0].node if extra else function)
            args = args[:index]
        elif param.collects == "keywords":
            named: dict[Key, Value] = {
                key: arg.value for key, arg in keywords.items() if key not in bound and key != "**"
            }
            bound[param.name] = Operand(
                compose({**((rest.value.fields or {}) if rest else {}), **named}, -1, rest.value if rest else NOTHING),
                function,
            )
        elif index < len(args):
            bound[param.name] = args[index]
        elif found := keywords.get(param.name.lstrip("$")):
            bound[param.name] = found
        elif rest and (
            held := (rest.value.fields or {}).get(param.name) or (rest.value.taints and carrying(rest.value.taints))
        ):
            bound[param.name] = Operand(held, rest.node)
        elif spread:
            bound[param.name] = spread
        elif rest and rest.value.fields is None:
            bound[param.name] = Operand(NOTHING, rest.node)
    return bound


def call(
    frame: Frame, closure: Closure, bound: dict[str, Operand], node: ir.Node, *, doubt: int = 0, is_sure: bool = True
) -> tuple[Value, Summary | None]:
    """Run `closure` and bring its effects back to the caller. `doubt` are the marks of trust that a guessed call costs.

    Unless it `is_sure` to run, the guards in it prove nothing to the caller.
    """
    program, function = frame.program, closure.function
    inputs = {name: operand.value for name, operand in bound.items()}
    outer = closure.frame
    if outer:
        inputs.update((name, outer.env[name]) for name in function.free if name in outer.env)
    if CONTENT_TYPE in frame.env:
        inputs[CONTENT_TYPE] = frame.env[CONTENT_TYPE]
    if doubt:
        inputs = {
            name: map_taints(value, lambda t: (t.step(node.at, frame.closure, "step", t.mask & ~doubt),))
            for name, value in inputs.items()
        }

    known = program.summaries.setdefault(function, {})
    shapes = program.shapes
    key: Hashable = (0, *((name, shapes.exact(value)) for name, value in inputs.items()))
    summary = known.get(key)
    if summary is None and len(known) * function.size >= EXACT_BUDGET and len(known) > 1:
        loose = {name: value if name == CONTENT_TYPE else loosen(value) for name, value in inputs.items()}
        key = (
            1,
            *(
                (name, (shapes.exact if name == CONTENT_TYPE else shapes.loose)(value))
                for name, value in inputs.items()
            ),
        )
        summary, inputs = known.get(key), loose
        if summary is None and len(known) * function.size >= TOTAL_BUDGET and len(known) > 12:
            if any(
                t.mask & threats.FLAWS_FROM.get(t.origin, 0) for value in inputs.values() for t in all_taints(value)
            ):
                if len(known) * function.size >= TOTAL_BUDGET * 3 and len(known) > 36:
                    program.note_limit(
                        closure, "called with too many kinds of input; further calls pass their input on"
                    )
                    return _passed_through(frame, bound, node), None
            else:
                return _passed_through(frame, bound, node), next(iter(known.values()))
    slots: list[list[Taint]] = []
    if summary is None or summary.stale:
        if program.depth >= MAX_CALL_DEPTH:
            program.note_limit(closure, "calls are nested too deeply; this one passes its input on")
            return _passed_through(frame, bound, node), None
        summary = known[key] = summary or Summary(closure)
        summary.closure = closure
        renew(summary)
        env = {}
        for name, value in inputs.items():
            at = bound[name].node.at if name in bound and bound[name].node is not function else node.at
            env[name] = _enter(value, summary, slots, name, (frame.closure, at) if name in bound else None)
        summary.callers[frame.summary] = None
        run(summary, env)
    else:
        summary.callers[frame.summary] = None
        if summary.result is None:
            return _passed_through(frame, bound, node), summary
        for value in inputs.values():
            if value.tainted:
                slots.extend(_slots(value))
    return _leave(frame, summary, closure, slots, bound, node, is_sure=is_sure), summary


def renew(summary: Summary) -> None:
    summary.result, summary.stale, summary.outdated = None, False, False
    summary.calls, summary.stores, summary.comparisons, summary.exits = [], [], [], []


def _passed_through(frame: Frame, bound: dict[str, Operand], node: ir.Node) -> Value:
    taints = (taint for name, operand in bound.items() if name != ir.SELF for taint in all_taints(operand.value))
    return carrying(t.derive(node.at, frame.closure, "step", t.mask & ~threats.CERTAIN) for t in taints)


def _slots(value: Value) -> Iterator[list[Taint]]:
    """The taints of a value in an order that its shape fixes, those of one kind together."""
    if len(value.taints) == 1:
        yield list(value.taints)
    else:
        for kind in kinds(value.taints):
            yield [taint for taint in value.taints if (taint.origin, taint.mask, taint.hidden) == kind]
    for held in (value.fields or {}).values():
        if held.tainted:
            yield from _slots(held)


def _enter(
    value: Value, summary: Summary, slots: list[list[Taint]], name: str, passed: tuple[Closure, int] | None
) -> Value:
    """An input as the function sees it: each kind of taint in it becomes one, with a slot for its identity."""
    if not value.tainted:
        return value.but(tests=None) if value.tests else value
    function = summary.closure.function
    at = next((param.at for param in function.params if param.name == name), function.at)
    taints = []
    for group in _slots(value.but(fields=None)):
        first = group[0]
        before = first.step(passed[1], passed[0], "argument", first.mask) if passed else first
        identity = (Slot(summary, len(slots)),)
        role: Role = "parameter" if passed and name != ir.SELF else "step"
        taints.append(
            Taint(
                first.origin,
                first.mask,
                first.hidden,
                identity,
                at if role == "parameter" else 0,
                summary.closure,
                role,
                before,
            )
        )
        slots.append(group)
    fields = value.fields and {key: _enter(held, summary, slots, name, passed) for key, held in value.fields.items()}
    return value.but(taints=tuple(taints), fields=fields, tests=None)


def run(summary: Summary, env: dict[str, Value], entry: Entry | None = None) -> None:
    """Walk the function's body with these inputs, and fill in its summary."""
    closure = summary.closure
    function, program = closure.function, closure.scope.program
    program.analysed.add(function)
    frame = Frame(summary, env, entry)
    for param in function.params:
        value = env.get(param.name)
        if value is None:
            value = frame.eval(param.default) if param.default else NOTHING
        if param.decorators:
            value = origins.annotated(frame, param.decorators, value, param.at)
        if param.type:
            value = origins.cast(frame, frame.scope, param.type, value, param.type)
        env[param.name] = _by_convention(frame, param.name, value)
    if closure.owner and ir.SELF in function.locals:
        own = closure.owner.value if function.binding == "static" else closure.owner.some_instance
        if ir.SELF not in env or not env[ir.SELF].refs:
            env[ir.SELF] = env.get(ir.SELF, NOTHING).but(refs=own.refs)
    given = dict(env)
    program.depth += 1
    try:
        if function.body:
            frame.eval(function.body)
    finally:
        program.depth -= 1
    if frame.live:
        leave(frame, NULL if frame.returned else NOTHING)
    result = bag(frame.yielded) if frame.yielded else frame.returned or NOTHING
    if function.returns and not frame.yielded:
        result = origins.cast(frame, frame.scope, function.returns, result, function).but(tests=result.tests)
    summary.result, summary.returns = result, frame.exit is not None or not function.body
    summary.returns_self = any(type(node) is ir.Name and node.id == ir.SELF for node, _ in summary.exits)
    if frame.exit:
        frame.env, summary.guards = frame.exit
        outputs = {param.name for param in function.params if param.by_reference}.union(function.free, frame.mutated)
        summary.changed = {
            name: join(value, now) if name in frame.rebound and name not in function.free else now
            for name, value in given.items()
            if name in outputs
            and (now := frame.env[name]) is not value
            and (name in frame.mutated or name in frame.rebound)
        }
        if CONTENT_TYPE in frame.env:
            summary.changed[CONTENT_TYPE] = frame.env[CONTENT_TYPE]


def leave(frame: Frame, value: Value) -> None:
    """Return `value`. Whether it is true or false tells the caller which guards were passed on the way here."""
    if not frame.dead:
        if frame.guards:
            tests = tests_of(value)
            value = value.but(
                tests=Tests(both(tests.truthy, frame.guards), both(tests.falsy, frame.guards), tests.doubted)
            )
        frame.returned = join(frame.returned, value) if frame.returned else value
        frame.exit = merge(frame.exit, State(frame.env, frame.guards)) if frame.exit else frame.snapshot()
    frame.live = False


def _by_convention(frame: Frame, name: str, value: Value) -> Value:
    rows = frame.scope.specs.parameters.get(name)
    if not rows or value.fields is not None or value.const is not UNKNOWN:
        return value
    if any(type(ref) is not External or ref.holders for ref in value.refs):
        return value
    siblings = {param.name for param in frame.closure.function.params}
    for row in rows:
        if (not row.beside or siblings.intersection(expand(row.beside))) and (
            not row.imported or frame.program.imports_any(row.imported)
        ):
            own = tuple(taint for taint in value.taints if taint.origin not in ("parameter", "library"))
            return with_taints(value.but(refs=(frame.scope.specs.instance(row.type),)), own)
    return value


def _leave(
    frame: Frame,
    summary: Summary,
    closure: Closure,
    slots: list[list[Taint]],
    bound: dict[str, Operand],
    node: ir.Node,
    *,
    is_sure: bool,
) -> Value:
    """Put a summary in the caller's terms."""

    def entering(identity: Identity) -> list[Taint] | None:
        slot = identity[0]
        return slots[slot.index] if type(slot) is Slot and slot.summary is summary and slot.index < len(slots) else None

    def returned(taint: Taint) -> list[Taint]:
        group = entering(taint.identity)
        if group is None:
            return [taint.step(node.at, frame.closure, "returned", taint.mask)]
        if (
            taint.identity[1:] == ()
            and taint.mask == group[0].mask
            and taint.role in ("parameter", "step")
            and taint.parent
            and taint.parent.identity != taint.identity
        ):
            return group
        return [
            Taint(
                taint.origin,
                taint.mask,
                taint.hidden,
                (t.identity + taint.identity[1:])[:MAX_IDENTITY],
                node.at,
                frame.closure,
                "returned",
                t,
                taint,
            )
            for t in group
        ]

    def translated(cleared: Cleared | None) -> Cleared | None:
        if not cleared:
            return cleared
        ours: Cleared = {}
        for identity, mask in cleared.items():
            group = entering(identity)
            ours.update({identity: mask} if group is None else {t.identity + identity[1:]: mask for t in group})
        return ours

    for name, value in summary.changed.items():
        value = map_taints(value, returned)
        if name == CONTENT_TYPE:
            frame.env[name] = value
        elif name in bound:
            if bound[name].node is not closure.function:
                access.put(frame, bound[name].node, value)
            if name == ir.SELF:
                bound[name] = Operand(value, bound[name].node)
        elif (outer := closure.frame) and name in outer.env:
            outer.env[name] = soften(join(outer.env[name], value))
            outer.mutated.add(name)
    result = map_taints(summary.value, returned)
    if result.tests:
        truthy, falsy, doubted = result.tests
        doubts = translated(dict.fromkeys(doubted, 0)) or {}
        result = result.but(tests=Tests(translated(truthy), translated(falsy), tuple(doubts)))
    if summary.guards and is_sure:
        passed = {identity: mask & ~threats.UNCHECKED for identity, mask in summary.guards.items()}
        frame.assume(translated(passed) or {}, node.at)
    return result
