"""What middleware, wrappers and decorators have checked by the time they hand a request on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from assay.engine import ir, threats
from assay.engine.solver.entries import Entry
from assay.engine.solver.guards import NAMED
from assay.engine.solver.observations import CallSite
from assay.engine.solver.symbols import Closure, Summary
from assay.engine.solver.taints import Cleared, both
from assay.engine.solver.values import Flag, Value, tests_of

_RESTRICTIONS = {Flag("restricts-input"): threats.ALL, Flag("restricts-type"): threats.STRUCTURE}


class Middleware:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._declared = {entry.handler.function: entry.summary for entry in entries if entry.is_middleware}
        self._made_by: dict[ir.Function, list[Summary]] | None = None
        self._known: dict[Entry, list[list[list[Cleared]]]] = {}

    def guards(self, entry: Entry) -> list[list[list[Cleared]]]:
        """For each place where a route is mounted, and each layer before it there, the guards of each way on."""
        if entry not in self._known:
            own = [layer.value for layer in entry.before] + [site.result for site in entry.handler.decorators]
            mounted = [[layer.value for layer in placement.layers] for placement in entry.placements()] or [[]]
            self._known[entry] = [[self._ways_on(layer) for layer in own + layers] for layers in mounted]
        return self._known[entry]

    def _ways_on(self, layer: Value) -> list[Cleared]:
        for state, ended in _RESTRICTIONS.items():
            if state in layer.refs and layer.fields:
                return [{(NAMED, name.const): ended for name in layer.fields.values()}]
        return [way for ref in layer.refs if type(ref) is Closure for way in self._ways_through(ref)]

    def _ways_through(self, closure: Closure) -> list[Cleared]:
        declared = self._declared.get(closure.function)
        summaries = [declared] if declared else self._within(closure)
        ways = [site.guards or {} for summary in summaries for site in summary.calls if _goes_on(site)]
        if ways or closure.function.params:
            return ways
        # A hook lets the request through by returning nothing.
        own = (summary for summary in summaries if summary.closure.function is closure.function)
        return [both(summary.guards, tests_of(summary.value).falsy) or {} for summary in own]

    def _within(self, maker: Closure) -> list[Summary]:
        """The summaries of a function, and of those that it makes."""
        if self._made_by is None:
            self._made_by = {}
            for summary in maker.scope.program.all_summaries():
                for outer in (summary.closure.function, *_around(summary.closure)):
                    self._made_by.setdefault(outer, []).append(summary)
        return self._made_by.get(maker.function, [])


def _around(closure: Closure) -> Iterator[ir.Function]:
    while closure.frame:
        closure = closure.frame.closure
        yield closure.function


def _goes_on(site: CallSite) -> bool:
    """Whether the request is handed on here: to `next` with no error, or to the handler that is wrapped."""
    if type(site.node) is not ir.Call:
        return False
    if site.name.lower() == "next" and not site.args:
        return True
    called = site.receiver.node if site.receiver else site.node.func
    wrapped = [outer.params[0].name for outer in _around(site.caller.closure) if len(outer.params) == 1]
    return type(called) is ir.Name and called.id in wrapped and bool(site.args or site.keywords)
