"""Where the program's functions are, and which of them call which."""

from __future__ import annotations

from collections.abc import Iterable

from assay.engine import ir
from assay.engine.facts import Routine
from assay.engine.solver.places import Places
from assay.engine.solver.program import Program
from assay.engine.solver.symbols import Closure


def outline(program: Program, places: Places) -> tuple[Routine, ...]:
    """Every function with a body and a place, by file and position. A module's top level has no place."""
    known = dict(program.functions)
    callees: dict[ir.Function, list[ir.Function]] = {}
    for summary in program.all_summaries():
        known.setdefault(summary.closure.function, summary.closure)
        called = (callee.closure.function for site in summary.calls for callee in site.callees)
        callees.setdefault(summary.closure.function, []).extend(called)
    middleware: dict[ir.Function, list[ir.Function]] = {}
    for entry in program.entries.values():
        known.setdefault(entry.handler.function, entry.handler)
        before = [ref.function for operand in entry.before for ref in operand.value.refs if type(ref) is Closure]
        wrappers = [callee.closure.function for site in entry.handler.decorators for callee in site.callees]
        middleware.setdefault(entry.handler.function, []).extend([*before, *wrappers])
    closures = sorted(
        (closure for closure in known.values() if closure.function.body and closure.function.at),
        key=lambda closure: (closure.module.path, closure.function.at),
    )
    numbers = {closure.function: number for number, closure in enumerate(closures)}

    def numbered(functions: Iterable[ir.Function]) -> tuple[int, ...]:
        return tuple(sorted({numbers[function] for function in functions if function in numbers}))

    def routine(closure: Closure) -> Routine:
        function, module = closure.function, closure.module
        return Routine(
            file=module.path,
            name=closure.name,
            line=places.line(
                module, min(node.at for node in (function, *function.decorators) if node.at or node is function)
            ),
            end_line=places.place(module, function.at)["end_line"],
            callees=numbered(callees.get(function, ())),
            middleware=numbered(middleware.get(function, ())),
        )

    return tuple(map(routine, closures))
