"""Guards that a request has passed before a function reads it again: in its callers, and in middleware."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from assay.engine import ir, threats
from assay.engine.solver.observations import CallSite
from assay.engine.solver.routers import Layer
from assay.engine.solver.routes import Entry
from assay.engine.solver.sinks import Hit
from assay.engine.solver.symbols import Closure, Summary
from assay.engine.solver.taints import Taint
from assay.engine.solver.values import Flag
from assay.engine.specs import schema

MAX_CALLERS = 64
_RESTRICTS = Flag("restricts-input")


class Gates:
    def __init__(self, entries: Iterable[Entry], by_summary: Mapping[Summary, list[Entry]]) -> None:
        self._entries = by_summary
        self._middleware = {entry.handler.function: entry.summary for entry in entries if entry.is_middleware}

    def stop(self, hit: Hit) -> bool:
        """Whether every way to a sink has checked the one input that reaches it."""
        taint = hit.taint
        if not taint or taint.origin != "remote" or hit.inputs != 1 or type(taint.identity[0]) is not schema.Source:
            return False
        wanted = taint.mask & (threats.bits(hit.row.reacts) or threats.at_sink(hit.rule))
        seen, pending = set(hit.reached_in), list(hit.reached_in)
        while pending and len(seen) < MAX_CALLERS:
            summary = pending.pop()
            entries = self._entries.get(summary, [])
            if not (entries or summary.callers) or not all(self._is_behind(one, taint, wanted) for one in entries):
                return False
            for caller in summary.callers:
                sites = [site for site in caller.calls if summary in site.callees]
                if caller not in seen and not _all_cover(sites, taint, wanted):
                    seen.add(caller)
                    pending.append(caller)
        return bool(wanted) and not pending

    def _is_behind(self, entry: Entry, taint: Taint, wanted: int) -> bool:
        def checks(layer: Layer) -> bool:
            if _RESTRICTS in layer.value.refs and layer.value.fields:
                return any(name.const in taint.identity[2:3] for name in layer.value.fields.values())
            summaries = (self._middleware.get(ref.function) for ref in layer.value.refs if type(ref) is Closure)
            return any(one and _all_cover(list(filter(_goes_on, one.calls)), taint, wanted) for one in summaries)

        placements = entry.placements()
        return any(map(checks, entry.before)) or (
            bool(placements) and all(any(map(checks, placement.layers)) for placement in placements)
        )


def _goes_on(site: CallSite) -> bool:
    """Whether middleware hands the request on here. With an argument, it hands on an error."""
    return type(site.node) is ir.Call and site.name.lower() == "next" and not site.args


def _all_cover(sites: list[CallSite], taint: Taint, wanted: int) -> bool:
    def left(site: CallSite) -> int:
        mask = wanted
        for identity, ended in (site.guards or {}).items():
            if taint.identity[: len(identity)] == identity:
                mask &= ~ended
        return mask

    return bool(sites) and not any(map(left, sites))
