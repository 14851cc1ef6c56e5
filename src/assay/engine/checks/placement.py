"""Shows each flow where it is mended, and once.

A function that only runs the statement or command that it is given is not at fault: each caller that builds one is.
Nor is a call that sends whichever of several pieces of markup the code before it has built.
The outputs of a page that share a line, or that are raw only because escaping is off, are one finding.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace as changed
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assay.engine import ir, threats
from assay.engine.checks.access.wording import snake, spell, variables
from assay.engine.checks.repeats import other_lines
from assay.engine.facts import Sink
from assay.engine.languages import TEMPLATE
from assay.engine.solver import bodies
from assay.engine.solver.observations import CallSite
from assay.engine.solver.places import way
from assay.engine.solver.results import site_span
from assay.engine.solver.sinks import REACHED, Hit, confidence
from assay.engine.solver.taints import Taint

if TYPE_CHECKING:
    from assay.engine.solver.results import Results

_BUILT_BY_CALLERS = ("sql-injection", "command-injection")
_OPENS_TAG, _IN_MARKUP = threats.bits("xss.tag"), threats.bits("in-html xss.tag")


def sinks(results: Results) -> Iterator[Sink]:
    alike: dict[Hashable, list[Sink]] = {}
    for hit in results.program.hits.values():
        for sink in _at_callers(results, hit) or _at_builders(results, hit) or [results.sink(hit)]:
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


def _at_builders(results: Results, hit: Hit) -> list[Sink]:
    """A flaw for each place that puts hostile data into markup, if several lead to one response."""
    if hit.rank[0] != REACHED or hit.rule != "xss" or not hit.row.response:
        return []
    built: dict[tuple[str, int], Taint] = {}
    for taint in _pieces(hit):
        steps = way(taint) if taint.origin in ("remote", "stored") and _is_markup(taint) else ()
        if first := next((one for one in steps if one.role == "built" and _is_markup(one)), None):
            built.setdefault((first.where.module.path, results.places.line(first.where.module, first.at)), first)
    if len(built) < 2:
        return []
    # Data that is sent with no markup around it has no other place to be shown.
    bare = (t for t in hit.operand.value.taints if t.origin == "remote" and t.mask & _IN_MARKUP == _OPENS_TAG)
    rest = [_reached_by(results, hit, taint) for taint in islice(bare, 1)]
    return [*(_at_builder(results, hit, taint) for taint in built.values()), *rest]


def _is_markup(taint: Taint) -> bool:
    return taint.mask & _IN_MARKUP == _IN_MARKUP


def _reached_by(results: Results, hit: Hit, taint: Taint) -> Sink:
    return results.sink(changed(hit, taint=taint, rank=(REACHED, confidence(taint, hit.site), 0)))


def _at_builder(results: Results, hit: Hit, taint: Taint) -> Sink:
    sink, places, where = _reached_by(results, hit, taint), results.places, taint.where
    sent = replace(sink.trace[-1], role="step", note="is where that text is sent")
    *before, last = places.trace(taint, places.step(where, taint.at, "sink", "becomes part of the page"))
    place, text = places.place(where.module, taint.at), places.text(where.module, taint.at)
    return replace(sink, **place, function=where.name, text=text, trace=(*before, sent, last))


def _pieces(hit: Hit) -> Iterator[Taint]:
    """Pieces merge on the way, but each assignment to what is sent and each function that gave it has its own."""
    names, sent = variables(spell(hit.operand.node)), hit.operand.value.taints
    yield from sent
    for store in hit.site.caller.stores:
        yield from store.value.taints if snake(store.name) in names else ()
    returns = {(step.where.function, step.at) for taint in sent for step in way(taint) if step.role == "returned"}
    pending, seen = [hit.site.caller], {hit.site.caller}
    while returns and pending:
        summary = pending.pop()
        for site in summary.calls:
            for callee in site.callees if (summary.closure.function, site.node.at) in returns else ():
                if callee not in seen:
                    seen.add(callee)
                    pending.append(callee)
                    yield from (taint for _, value in callee.exits for taint in value.taints)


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
