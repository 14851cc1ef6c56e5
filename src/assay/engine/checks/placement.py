"""Shows each flow where it is mended, and once.

A function that only runs the statement or command that it is given is not at fault: each caller that builds one is.
The outputs of a page that share a line, or that are raw only because escaping is off, are one finding.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace as changed
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assay.engine import ir, threats
from assay.engine.checks.repeats import other_lines
from assay.engine.facts import Sink
from assay.engine.languages import TEMPLATE
from assay.engine.solver import bodies
from assay.engine.solver.observations import CallSite
from assay.engine.solver.results import site_span
from assay.engine.solver.sinks import REACHED, Hit, confidence

if TYPE_CHECKING:
    from assay.engine.solver.results import Results

_BUILT_BY_CALLERS = ("sql-injection", "command-injection")


def sinks(results: Results) -> Iterator[Sink]:
    alike: dict[Hashable, list[Sink]] = {}
    for hit in results.program.hits.values():
        for sink in _at_callers(results, hit) or [results.sink(hit)]:
            if sink.reachability != "reachable":
                yield sink
            else:
                alike.setdefault(_cause(hit, sink), []).append(sink)
    for group in alike.values():
        first = min(group, key=lambda sink: (-sink.confidence, sink.line, sink.column))
        yield replace(first, reason=first.reason + other_lines(first, group))


def _cause(hit: Hit, sink: Sink) -> Hashable:
    if any(condition.state == "autoescape-off" for condition in hit.row.when):
        return sink.rule, sink.file
    if sink.language == TEMPLATE:
        return sink.rule, sink.file, sink.line
    return sink.rule, sink.file, sink.line, sink.column, sink.end_line, sink.end_column


def _at_callers(results: Results, hit: Hit) -> list[Sink]:
    """A flaw for each caller of a shared function, if that hands its parameter straight to the sink."""
    runner, node = hit.site.caller, hit.operand.node
    if hit.rank[0] != REACHED or hit.rule not in _BUILT_BY_CALLERS or type(node) is not ir.Name:
        return []
    params = runner.closure.function.params
    if all(param.name != node.id for param in params) or any(store.name == node.id for store in runner.stores):
        return []
    callers = dict.fromkeys(caller for summary in hit.reached_in for caller in summary.callers)
    calls = [site for one in callers for site in one.calls if any(to in hit.reached_in for to in site.callees)]
    found: dict[ir.Node, Hit] = {}
    for site in calls:
        if own := _passed_by(site, hit, node.id):
            known = found.setdefault(site.node, own)
            known.reached_in.update(own.reached_in)
    if len(found) < 2 or not any(one.operand.value.text for one in found.values()):
        return []
    inner = results.places.step(runner.closure, site_span(hit.site), "step", "is what runs it, as it is given")
    placed = map(results.sink, found.values())
    return [replace(sink, trace=(*sink.trace[:-1], inner, sink.trace[-1])) for sink in placed]


def _passed_by(site: CallSite, hit: Hit, parameter: str) -> Hit | None:
    given = bodies.arguments(hit.site.caller.closure, site.receiver, site.args, site.keywords).get(parameter)
    wanted = threats.at_sink(hit.rule)
    taints = given.value.taints if given else ()
    hostile = [taint for taint in taints if taint.mask & wanted & threats.FLAWS_FROM.get(taint.origin, 0)]
    if not given or not hostile:
        return None
    taint = max(hostile, key=lambda one: confidence(one, hit.site))
    rank = REACHED, min(confidence(taint, hit.site), hit.rank[1]), 0
    return changed(hit, site=site, operand=given, rank=rank, taint=taint, reached_in={site.caller: None})
