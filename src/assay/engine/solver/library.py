"""Calls that leave the project. Specs say what they do; one that no spec describes passes its input on."""

from __future__ import annotations

from dataclasses import dataclass, field

from assay.engine import ir, threats
from assay.engine.solver import access, bodies, builtins, guards, origins, routes, sinks, summaries
from assay.engine.solver.frame import Frame
from assay.engine.solver.observations import CallSite, Operand, externals
from assay.engine.solver.symbols import Closure
from assay.engine.solver.values import (
    LITERAL,
    NOTHING,
    UNKNOWN,
    Cleared,
    Flag,
    Taint,
    Tests,
    Value,
    all_taints,
    both,
    carrying,
    join,
    join_all,
    merge_taints,
    with_taints,
)  # fmt: skip
from assay.engine.specs.table import Behaviour, External, combine

_NOTHING_KNOWN = Behaviour()
_FLUENT = Flag("fluent")
_WORTH_A_LONG_SHOT = ("remote", "random", "identity")


def describe(frame: Frame, site: CallSite) -> Behaviour:
    """Find the rows for a call: those of what is called, or else those for any receiver."""
    site.behaviour = combine([external.behaviour for external in site.externals if external.behaviour])
    if site.receiver and (site.behaviour is None or not site.behaviour.acts):
        by_name = frame.scope.specs.any.member(site.name)
        if by_name.behaviour:
            site.by_name = site.behaviour is None
            site.behaviour = combine([known for known in (site.behaviour, by_name.behaviour) if known])
        if by_name.holders and not any(external.holders for external in site.externals):
            site.externals += (by_name,)
    return site.behaviour or _NOTHING_KNOWN


def call(frame: Frame, site: CallSite, callee: Value) -> Value:
    known = describe(frame, site)
    for sink in known.sinks:
        sinks.check(frame, site, sink)
    is_route = bool(known.routes) and not frame.dead and routes.from_call(frame, site, known.routes)
    result = next(
        (done for row in known.builtins if site.satisfies(row) and (done := builtins.run(frame, site, row))), None
    )
    is_builtin = result is not None
    if result is None:
        result = _flows(frame, site, known, callee)
    elif known.flows:
        for flow in filter(site.satisfies, known.flows):
            result = with_taints(result, tuple(origins.passed(frame, site.node.at, result.taints, flow)))
    for source in filter(site.satisfies, known.sources):
        made = origins.sourced(frame, site, source)
        if source.into == []:
            result = with_taints(result.but(const=UNKNOWN), merge_taints(made, result.taints))
        for target in site.select(source.into):
            _add_to(frame, target, made)
    described = tuple(external.result() for external in site.externals if external.holders or not is_builtin)
    if is_builtin:
        described = (
            tuple(ref for ref in described if ref.has_type)
            if result.refs or result.const is not UNKNOWN or result.fields is not None
            else described
        )
    flags = (*_states(frame, site, known), *routes.routers_made(frame, site, known.routes))
    if described or flags:
        result = result.but(refs=tuple(dict.fromkeys((*described, *result.refs, *flags))))
    if not is_builtin and not is_route:
        result = _callbacks(frame, site, known, result)
    return _guarded(frame, site, known, result, is_builtin=is_builtin)


def _flows(frame: Frame, site: CallSite, known: Behaviour, callee: Value) -> Value:
    at = site.node.at
    flows = [flow for flow in known.flows if site.satisfies(flow)]
    if known.scalar:
        return origins.harmless(
            frame, at, (t for operand in site.select(["self", "*"]) for t in all_taints(operand.value))
        )
    taints: list[Taint] = []
    for flow in flows:
        given = [taint for operand in site.select(flow.args) for taint in all_taints(operand.value)]
        after = tuple(origins.passed(frame, at, given, flow))
        if flow.into == []:
            taints += after
        for target in site.select(flow.into) if after else ():
            _add_to(frame, target, after)
    if flows or any(site.satisfies(row) for row in (*known.sinks, *known.guards, *known.sources)):
        return carrying(taints)
    return _unknown(frame, site, callee)


def _unknown(frame: Frame, site: CallSite, callee: Value) -> Value:
    """A call most likely gives back something made from its receiver, and perhaps from its arguments."""
    at, where = site.node.at, frame.closure
    dropped = threats.NORMALISED | threats.URL_HOST | threats.POLLUTED | threats.WHOLE
    own = site.receiver.value if site.receiver else NOTHING if callee.refs else callee
    taints = (
        [taint.derive(at, where, "step", taint.mask & ~dropped) for taint in all_taints(own)] if own.tainted else []
    )
    # What an object gives for an argument is more often something that it looked up than the argument itself.
    is_lookup = site.receiver is not None and not any(type(ref) is External and not ref.is_object for ref in own.refs)
    is_lookup = is_lookup and _FLUENT not in own.refs
    dropped |= threats.CERTAIN | threats.POLLUTING_KEY | (threats.PLAUSIBLE if is_lookup else 0)
    wrapped: tuple[Closure, ...] = ()
    for value, _ in (*site.args, *site.keywords.values()):
        if value.tainted:
            given = (t for t in all_taints(value) if not is_lookup or t.origin in _WORTH_A_LONG_SHOT)
            taints += [taint.derive(at, where, "step", taint.mask & ~dropped) for taint in given]
        if value.refs and not is_lookup:
            wrapped += tuple(ref for ref in value.refs if type(ref) is Closure)
    return carrying(taints, wrapped)


def _add_to(frame: Frame, target: Operand, taints: tuple[Taint, ...]) -> None:
    """The call fills an operand, whatever it held in its fields before."""
    value, whole = target.value, carrying(taints)
    if value.const is LITERAL and not value.text:
        access.put(frame, target.node, origins.harmless(frame, target.node.at, taints))
        return
    fields = value.fields and {key: join(held, whole) for key, held in value.fields.items()}
    value = with_taints(value.but(const=UNKNOWN, fields=fields, size=-1), merge_taints(value.taints, taints))
    access.put(frame, target.node, value)


def _states(frame: Frame, site: CallSite, known: Behaviour) -> tuple[Flag, ...]:
    """The states of the result. What an object makes is in the states that the object is in."""
    flags = [ref for ref in site.receiver.value.refs if type(ref) is Flag and ref.inherited] if site.receiver else []
    for row in filter(site.satisfies, known.states):
        flags.append(Flag(row.sets))
        for value, node in site.select(row.into):
            if flags[-1] not in value.refs:
                access.put(frame, node, value.but(refs=(*value.refs, flags[-1])))
    return tuple(flags)


def _callbacks(frame: Frame, site: CallSite, known: Behaviour, result: Value) -> Value:
    """Run the functions that were passed. Unless a spec says otherwise, they are given what the call itself gives."""
    row = next(filter(site.satisfies, known.callbacks), None) if known.callbacks else None
    for value, _ in (*site.args, *site.keywords.values()):
        for held in (value, *value.fields.values()) if row and value.fields else (value,):
            for ref in held.refs:
                if type(ref) is Closure and (row or (result.tainted and ref not in result.refs) or ref.frame is frame):
                    count = len(ref.function.params)
                    given = [_given(frame, site, name, result) for name in row.params] if row else _guessed(ref, result)
                    invoke(frame, site, ref, given[:count])
    return result


def _guessed(callback: Closure, result: Value) -> list[Value]:
    data = carrying(result.taints)
    return [NOTHING if param.name.lstrip("$_") in ("err", "error", "e") else data for param in callback.function.params]


def _given(frame: Frame, site: CallSite, name: str, result: Value) -> Value:
    if name == "result":
        return result
    if name == "self" or name.isdigit():
        return join_all(operand.value for operand in site.select(name))
    return origins.described(frame, name, site.node.at)


def invoke(frame: Frame, site: CallSite, closure: Closure, given: list[Value]) -> Value:
    """Call back a function of the project. It may run later, or not at all."""
    if frame.dead or not closure.function.body:
        return NOTHING
    args = [Operand(value, ir.Const(site.node.at, None)) for value in given]
    result, summary = summaries.call(
        frame, closure, bodies.arguments(closure, None, args, {}), site.node, is_sure=False
    )
    site.callees += (summary,) if summary else ()
    return result


def _guarded(frame: Frame, site: CallSite, known: Behaviour, result: Value, *, is_builtin: bool) -> Value:
    rows = [row for row in known.guards if site.satisfies(row)]
    for row in rows:
        cleared: Cleared = {}
        for value, _ in site.select(row.args):
            cleared |= guards.covering(value, threats.bits(row.clears), whole_input=row.whole_input)
        if row.passes == "returns":
            frame.assume(cleared, site.node.at)
            result = frame.refine(result, cleared, site.node.at)
        elif cleared:
            truthy, falsy, _ = result.tests or Tests({}, {})
            tests = (
                Tests(both(truthy, cleared), falsy) if row.passes == "truthy" else Tests(truthy, both(falsy, cleared))
            )
            result = result.but(tests=tests)
    if known is _NOTHING_KNOWN and result.tainted:
        return guards.doubting(result, [taint for arg in site.args for taint in arg.value.taints])
    return result


def store(frame: Frame, node: ir.Assign, obj: Operand, key: Operand, value: Operand) -> None:
    """Let specs see a store as a call."""
    spelled = [(f"{key.value.const}=", [value])] if type(key.value.const) is str else []
    for name, args in (*spelled, ("[]=", [key, value])):
        members = tuple(external.member(name) for external in externals(obj.value))
        if any(member.behaviour for member in members) or frame.scope.specs.any.member(name).behaviour:
            _perform(frame, CallSite(node, frame.summary, name, obj, args, {}, members))


def respond(frame: Frame, name: str, node: ir.Node, value: Value) -> None:
    """What a handler returns is passed to the framework, as if by a call of `name`."""
    _perform(
        frame,
        CallSite(node, frame.summary, name, None, [Operand(value, node)], {}, (frame.scope.specs.external(name),)),
    )


def _perform(frame: Frame, site: CallSite) -> None:
    call(frame, site, NOTHING)
    if not frame.dead:
        frame.summary.calls.append(site)


@dataclass(eq=False)
class Resolver:
    """The function that settles a promise. It keeps what it is called with."""

    values: list[Value] = field(default_factory=list)
