"""Records that a request picks by their id, with nothing to tie them to the user who asks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.application import SURE, Route, application_of
from assay.engine.checks.access.wording import Code, last_name, snake, spell, variables, words
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw
from assay.engine.solver.observations import CallSite
from assay.engine.solver.results import site_span
from assay.engine.solver.values import Taint, all_taints

_ID = re.compile(r"(?:\w*_)?(?:id|pk|uid)|\w*(?:user|account|order|item)_?(?:id|no|num|number)|user_?name")
_PATH_VARIABLE = re.compile(r"(?:[:{]|<(?:\w+:)?)(\w+)")
_NOT_AN_ID = words(r"slug token page path file\w* lang\w* locale format type action key code query term tag uuid")
_PERSONAL = words(
    r"(?:user|account|profile|order|invoice|note|message|document|payment|card|transaction|ticket|address|patient"
    r"|customer|employee|cart|wallet|task|todo|booking|statement)s? uid user_?(?:id|name)"
)
_PRESENTS = words(r"render\w* json\w* send redirect log\w* print\w* info debug warn\w* flash view template response")
_SIGNING_IN = words(
    r"log_?in sign_?(?:in|up) regist\w+ forgot\w* reset\w* otp verif\w+ confirm\w* activat\w+ \w*hooks? callback"
)
_MAX_SURE = 12


def check(evidence: Evidence) -> Iterator[Flaw]:
    for routes in application_of(evidence).by_language():
        if not any(route.authentication or route.is_login for route in routes):
            continue
        lookups = [(route, found) for route in routes if _matters(route) and (found := _lookup(route))]
        untied = [(route, found) for route, found in lookups if not _is_tied(route, found[0])]
        others_are_tied = len(untied) < len(lookups)
        rated = [_confidence(route, site, others_are_tied=others_are_tied) for route, (site, _) in untied]
        # Where so many records have no owner in sight, they are more likely shared by design.
        limit = 1.0 if sum(one >= SURE for one in rated) <= _MAX_SURE else 0.3
        for (route, (site, taint)), rating in zip(untied, rated, strict=True):
            message = f"{route.title} picks a record by an id from the request, and never ties it to the current user."
            confidence = min(rating, limit)
            yield evidence.flaw(
                "missing-ownership-check", site.caller, site_span(site), message, confidence=confidence, taint=taint
            )


def _matters(route: Route) -> bool:
    if not route.authentication and route.has_own_proof:
        return False
    if not route.authentication and "pass" in route.vocabulary and "change" not in route.effects:
        return False
    return not (route.is_public or route.is_login or _SIGNING_IN.search(route.name) or route.checks_privilege)


def _confidence(route: Route, site: CallSite, *, others_are_tied: bool) -> float:
    is_personal = bool(_PERSONAL.search(f"{route.name} {spell(site.node)}"))
    changes = bool(route.effects & {"change", "delete"})
    if not route.authentication:
        return 0.45 if is_personal or changes else 0.2
    return 0.7 if changes else 0.6 if is_personal else 0.45 if others_are_tied else 0.35


def _lookup(route: Route) -> tuple[CallSite, Taint] | None:
    """The handler's first call that reads or changes records by an id from the request."""
    app, handler = route.app, route.handler
    in_path = {snake(name) for name in _PATH_VARIABLE.findall(route.path) if not _NOT_AN_ID.search(snake(name))}
    sites = app.graph.sites(handler)
    for call in route.code.calls:
        for site in sites.get(call, ()):
            taint = next(_ids(site, in_path), None)
            # A record that is found by its password needs no other tie.
            if taint and "read" in app.records.of_call(handler, call) and re.search("passw|token", spell(call)):
                return None
            if taint and (effects := app.records.of_call(handler, call)) and "create" not in effects:
                return site, taint
    return None


def _ids(site: CallSite, in_path: set[str]) -> Iterator[Taint]:
    for value, node in site.select("*") if site.args or site.keywords else ():
        for taint in all_taints(value):
            if taint.origin == "remote":
                keys = [snake(part) for part in taint.identity if type(part) is str][-1:]
                names = keys if keys and not keys[0].isdigit() else variables(spell(node))
                if any(name in in_path or _ID.fullmatch(name) for name in (*names, last_name(node))):
                    yield taint


def _is_tied(route: Route, site: CallSite) -> bool:
    """Whether the user and the record meet: in a query, in a comparison, or in a function that knows the user."""
    app, handler, code = route.app, route.handler, route.code
    chosen = _chosen(site) | _results(code, site.node)
    meetings: list[ir.Node] = [*code.calls, *code.comparisons]
    for node in meetings:
        involved = node is site.node or not chosen.isdisjoint(variables(spell(node))) or _repeats(node, site)
        if not involved or code.are_exclusive(node, site.node):
            continue
        if type(node) is ir.Call and _PRESENTS.search(last_name(node)) and node is not site.node:
            continue
        if app.identity.mentions(handler, node, apart_from=chosen):
            return True
        if any(map(app.identity.is_read_under, app.graph.callees(handler, node))):
            return True
    return any(
        app.identity.is_read_in(closure) and "params" in app.graph.code(closure).vocabulary
        for guard in route.guards
        for closure in guard.code
    )


def _results(code: Code, call: ir.Node) -> set[str]:
    """The variables that hold what a call gave, or something made from that."""
    held: set[str] = set()
    start, end = ir.bounds(call.at)
    for function in code.functions:
        if start <= ir.bounds(function.at)[0] <= end + len(".then("):
            held.update(snake(param.name) for param in function.params)
    for assignment in code.assignments:
        first, last = ir.bounds(assignment.value.at)
        is_made = (first <= start and end <= last) or not held.isdisjoint(variables(spell(assignment.value)))
        if is_made and type(assignment.target) is ir.Name:
            held.add(snake(assignment.target.id))
    return held


def _chosen(site: CallSite) -> set[str]:
    """The variables that are a call's arguments, and that hold something from the request."""
    given = [(value, node) for value, node in site.select("*") if type(node) is ir.Name]
    return {spell(node) for value, node in given if any(taint.origin == "remote" for taint in value.taints)}


def _repeats(node: ir.Node, site: CallSite) -> bool:
    """Whether `node` reads the same field of the request as the call does."""
    fields = (
        field for value, arg in site.select("*") if value.tainted for field in re.findall(r"\w+(?:\.\w+)+", spell(arg))
    )
    return any(field in spell(node) for field in fields)
