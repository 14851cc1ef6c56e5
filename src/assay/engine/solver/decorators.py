"""The project's own decorators, which are not run, unless they make a function a route or keep it in a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from assay.engine import ir
from assay.engine.solver import access, library
from assay.engine.solver.observations import CallSite, externals
from assay.engine.solver.symbols import Closure
from assay.engine.solver.values import Value
from assay.engine.specs import schema


class Purpose(NamedTuple):
    """The row of the routing call that a decorator makes, and whether it stores what it decorates."""

    row: schema.Route | None
    registers: bool


def purpose_of(decorator: Closure) -> Purpose:
    known = decorator.scope.program.routers.decorators
    if decorator.function not in known:
        nodes = list(_all_within(decorator.function))
        functions = [node for node in nodes if type(node) is ir.Function]
        given = {function.params[0].name for function in functions if len(function.params) == 1}
        own = {name for function in functions for name in function.locals}
        rows = (row for node in nodes if type(node) is ir.Call for row in _routing(decorator, node.func, own))
        known[decorator.function] = Purpose(next(rows, None), any(_stores(node, given) for node in nodes))
    return known[decorator.function]


def _all_within(node: ir.Node) -> Iterator[ir.Node]:
    yield node
    for child in ir.children(node):
        yield from _all_within(child)


def _routing(decorator: Closure, called: ir.Node, own: set[str]) -> list[schema.Route]:
    """The rows for a method of a top-level object, such as the application."""
    if type(called) is not ir.Attr or type(called.obj) is not ir.Name or called.obj.id in own:
        return []
    holder = access.variable(decorator.scope.program.frame_in(decorator.scope), called.obj)
    described = (external.member(called.name).behaviour for external in externals(holder))
    return [row for one in described if one for row in one.routes if row.does == "handle" and row.inputs]


def _stores(node: ir.Node, given: set[str]) -> bool:
    match node:
        case ir.Assign(target=ir.Index(), value=ir.Name(id=name)):
            return name in given
    return False


def run(site: CallSite, decorated: Closure) -> None:
    """Give a function to its decorator, which a call may first have to make."""
    frame = decorated.scope.program.frame_in(decorated.scope)
    made = frame.eval(site.node) if site.args or site.keywords else site.result
    for ref in made.refs:
        if type(ref) is Closure:
            library.invoke(frame, site, ref, [Value((decorated,))])
