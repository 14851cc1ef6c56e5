"""Records that a request picks by their id, with nothing to tie them to the user who asks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from assay.engine import ir
from assay.engine.checks.access.application import Route, application_of
from assay.engine.checks.access.records import PERSONAL
from assay.engine.checks.access.wording import Code, last_name, snake, spell, variables, words
from assay.engine.checks.evidence import SURE, Evidence
from assay.engine.checks.statements import bound_later
from assay.engine.facts import Flaw
from assay.engine.lazy import Regex
from assay.engine.solver.observations import CallSite, Operand
from assay.engine.solver.results import site_span
from assay.engine.solver.symbols import Closure, class_of
from assay.engine.solver.taints import Taint
from assay.engine.solver.values import all_taints

RULE = "missing-ownership-check"
UNTIED = "picks a record by an id from the request, and never ties it to the current user."
_ID = Regex(
    r"(?:\w*_)?(?:id|pk|uid)|\w*(?:user|account|order|item)_?(?:id|no|num|number)|(?:from|source|sender)_(?:account|user)"
)
_ANOTHERS = Regex(r"(?:to|recipient|receiver|dest|destination|payee)_")
_PATH_VARIABLE = Regex(r"(?:[:{]|<(?:\w+:)?)(\w+)")
_BY_KEY = Regex(r"(?i) where id ?= ?\S+$")
_NUMBER_IN_PATH = Regex(r"<int:(?!page|year|month|week|day|limit|offset|count|size|amount|quantity|qty)(\w+)>")
_NAMES_A_RECORD = Regex(r"(?<!file_)(?<!file)(?:name|title|email|user|account|number|_no|^[a-z]id)$")
_PRESENTS = words(r"render\w* json\w* send redirect log\w* print\w* info debug warn\w* flash view template response")
_SIGNING_IN = words(
    r"log_?in sign_?(?:in|up) regist\w+ forgot\w* reset\w* otp verif\w+ confirm\w* activat\w+ \w*hooks? callback"
)
_ANSWERS = Regex(r"/(?:un)?(?:like|(?:up|down)?vote|follow|favou?rite|rate)(?:/[^a-z].*|/)?$")
_EDITS = words("edit update delete remove destroy put patch")
_AUTHORED = words("(?:comment|review|article|blog|photo|project)s? posts (?<=/)post (?<=_)post")
_PUBLISHED = words("public published")
_ONLY_PUBLIC = Regex(r"(?<![a-z])(?:public|published)[ =](?:1|true)\b")
_SHARED = words("categor(?:y|ies) tags? genres? authors? publishers? languages? countr(?:y|ies) covers?(?:_art)?")
_PORTRAIT = words("avatars?")
_KEPT_USER = Regex(r"(?:this|self)\.user\.")
_LOADED = Regex(r"(c|ctx|context|req|request)\.(?!params|query|body|args|form|data|json|get|post)(?:\w+\.)+id")
_SEARCHES = ("find", "findIndex")
_ONLY_EXISTS = words(r"exists taken available")
_ASKS_IF_FREE = words(r"check exists taken availab\w+")
_MAX_SURE = 12
_MANY_READERS = 4


def check(evidence: Evidence) -> Iterator[Flaw]:
    for routes in application_of(evidence).by_language:
        if not any(route.authentication or route.is_login for route in routes):
            continue
        lookups = ((route, found) for route in routes if (found := lookup(route)))
        untied = [(route, found) for route, found in lookups if not _is_tied(route, found[0])]
        suspects = {route.handler.module.path for route, _ in untied}
        owned = {
            route.handler.module.path for route in routes if route.handler.module.path in suspects and _owns(route)
        }
        shared = _read_by_all([route for route, _ in untied])
        rated = [
            _confidence(route, site, is_owned=route.handler.module.path in owned and route not in shared)
            for route, (site, _) in untied
        ]
        # Where so many records have no owner in sight, they are more likely shared by design.
        is_few = sum(one >= SURE for one in rated) <= _MAX_SURE
        limit = 1.0 if is_few and not _is_decided_centrally(evidence, routes[0]) else 0.3
        for (route, (site, taint)), rating in zip(untied, rated, strict=True):
            message = f"{route.title} {UNTIED}"
            at, confidence, alike = site_span(site), min(rating, limit), route.served_alike
            yield evidence.flaw(RULE, site.caller, at, message, confidence=confidence, taint=taint, served_by=alike)


def _read_by_all(untied: list[Route]) -> set[Route]:
    """The routes that only read under a key, such as `team_id`, by which many do. One would be a slip."""
    keys = {route: keys_of(route.path) - {"id", "pk"} for route in untied if not route.writes}
    counts = Counter(key for held in keys.values() for key in held)
    return {route for route, held in keys.items() if any(counts[key] >= _MANY_READERS for key in held)}


def _is_decided_centrally(evidence: Evidence, route: Route) -> bool:
    """Whether one of the project's own classes is asked about each request. It may know who owns what."""
    uses = (
        use
        for use in evidence.uses("decides-access")
        if use.site.caller.closure.scope.specs is route.handler.scope.specs
    )
    return any(class_of(ref) for use in uses for value, _ in use.operands for ref in value.refs)


def picks_owned_record(route: Route) -> bool:
    """Whether this check is sure to speak of a route."""
    found = lookup(route)
    return found is not None and _confidence(route, found[0], is_owned=False) >= SURE


def matters(route: Route) -> bool:
    """A record's own password, or a token, stands in for the tie."""
    if route.checks_password:
        return False
    if not route.authentication and route.has_own_proof:
        return False
    if not route.authentication and "pass" in route.vocabulary and "change" not in route.effects:
        return False
    return not (route.is_public or route.is_login or _SIGNING_IN.search(route.name) or route.checks_privilege)


def _owns(route: Route) -> bool:
    """Whether a handler gives the current user to a query, which shows that the records beside it have owners."""
    app, handler = route.app, route.handler
    return app.identity.is_read_in(handler) and any(
        app.records.of_call(handler, call) and app.identity.mentions(handler, call) for call in route.code.calls
    )


def _confidence(route: Route, site: CallSite, *, is_owned: bool) -> float:
    is_personal = bool(PERSONAL.search(f"{route.name} {spell(site.node)}"))
    changes = bool(route.effects & {"change", "delete"})
    if _ANSWERS.search(snake(route.path)) or (not changes and _PORTRAIT.search(snake(route.path))):
        return 0.2
    if not changes and _ONLY_EXISTS.search(last_name(site.node)) and _ASKS_IF_FREE.search(route.name):
        return 0.2
    query = site.node if type(site.node) is ir.Call and _ONLY_PUBLIC.search(spell(site.node)) else None
    if query and route.app.records.of_call(route.handler, query) == {"read"}:
        return 0.2
    if _is_within_loaded(route, site) or _is_within_admitted(route, site):
        return 0.35
    if not route.authentication:
        is_published = _PUBLISHED.search(last_name(site.node) if changes else spell(site.node))
        return 0.45 if (is_personal or changes) and not is_published else 0.2
    if not is_personal and not changes and _SHARED.search(snake(route.handler.function.name)):
        return 0.35
    if not (is_personal or is_owned):
        return 0.5 if changes and _edits_authored(route, site) else 0.35
    return 0.7 if changes else 0.6


def _is_within_loaded(route: Route, site: CallSite) -> bool:
    """Whether the query is also given the id of something that middleware has put on the request, and has vetted."""
    params = {snake(param.name) for param in route.handler.function.params}
    found = (
        _LOADED.fullmatch(spell(node))
        for value, node in site.args
        if all(taint.origin != "remote" for taint in value.taints)
    )
    return bool(route.guards) and any(one and one[1] in params for one in found)


def _is_within_admitted(route: Route, site: CallSite) -> bool:
    """Whether the query involves a record that a guard has fetched, and has let the user in to, such as their team."""
    spelled = spell(site.node)
    admitted = (name for gate in route.gates for closure in gate.code for name in _handed_on(route, closure))
    return any(re.search(rf"(?<![\w.]){re.escape(name)}\b", spelled) for name in admitted)


def _handed_on(route: Route, guard: Closure) -> Iterator[str]:
    """The names under which a handler sees the records that a guard reads: fields of the request, or keywords."""
    code, params = route.app.graph.code(guard), {param.name for param in route.handler.function.params}
    reads = [call for call in code.calls if route.app.records.of_call(guard, call) == {"read"}]
    records = {spell(one.target) for one in code.assignments if one.value in reads}
    for one in code.assignments:
        if type(one.target) is ir.Attr and (one.value in reads or spell(one.value) in records):
            yield spell(one.target)
    for call in code.calls:
        yield from (
            snake(key) for key, node in (call.keywords or {}).items() if key in params and spell(node) in records
        )


def _edits_authored(route: Route, site: CallSite) -> bool:
    """Anyone may read or answer what a user has written, but not rewrite it."""
    if not _EDITS.search(f"{route.name} {' '.join(route.methods).lower()}"):
        return False
    named = Code(site.node).vocabulary.split()
    return bool(_AUTHORED.search(route.name)) or any(map(route.app.evidence.models.owner, named))


def lookup(route: Route) -> tuple[CallSite, Taint] | None:
    """The handler's first call that reads or changes records by an id from the request, if that matters."""
    app, handler = route.app, route.handler
    keys = keys_of(route.path)
    if route.authentication:
        keys |= {"username", "user_name"}
    sites = app.graph.sites(handler)
    for call in route.code.calls:
        for site in sites.get(call, ()):
            if not (site.args or site.keywords):
                continue
            # Whatever its name, a variable of the path that is bound to a record's key is an id.
            statement = site.args[0].value.const if site.args[1:] else None
            is_by_key = type(statement) is str and _BY_KEY.search(statement)
            if not (taint := next(_ids(site, {*keys, *_in_path(route.path)} if is_by_key else keys), None)):
                continue
            if not matters(route):
                return None
            effects = app.records.of_call(handler, call)
            # A record that is found by its password needs no other tie.
            if "read" in effects and re.search("passw|token", spell(call)):
                return None
            if effects and "create" not in effects:
                return site, taint
    return None


def _in_path(path: str) -> Iterator[str]:
    return map(snake, _PATH_VARIABLE.findall(path))


def keys_of(path: str) -> set[str]:
    """The variables of a path that pick a record."""
    found = {name for name in _in_path(path) if _NAMES_A_RECORD.search(name) or _ID.fullmatch(name)}
    return found.union(map(snake, _NUMBER_IN_PATH.findall(path))) if "<int:" in path else found


def _ids(site: CallSite, keys: set[str]) -> Iterator[Taint]:
    for value, node in _given(site):
        sent = [taint for taint in all_taints(value) if taint.origin == "remote"] if value.tainted else ()
        own = last_name(node) if sent else ""
        for taint in sent:
            read = [snake(part) for part in taint.identity if type(part) is str][-1:]
            names = [*(read if read and not read[0].isdigit() else variables(spell(node))), own]
            if (not keys.isdisjoint(names) or any(map(_is_id, names))) and not any(map(_ANOTHERS.match, names)):
                yield taint


@lru_cache(maxsize=4096)
def _is_id(name: str) -> bool:
    return bool(_ID.fullmatch(name))


def _given(site: CallSite) -> Iterator[Operand]:
    """A call's arguments and what is bound to it, with the sides of the comparisons that it is given to search by."""
    for operand in (*site.args, *site.keywords.values(), *bound_later(site)):
        yield operand
        if type(operand.node) is ir.Op and operand.node.op == "==":
            compared = (one for one in site.caller.comparisons if one.node is operand.node)
        elif type(operand.node) is ir.Function and site.name in _SEARCHES:
            compared = (one for callback in site.callees for one in callback.comparisons)
        else:
            continue
        yield from (side for one in compared for side in (one.left, one.right))


def _is_tied(route: Route, site: CallSite) -> bool:
    """Whether the user and the record meet: in a query, in a comparison, or in a function that knows the user."""
    app, handler, code = route.app, route.handler, route.code
    chosen = _chosen(site) | _results(code, site.node)
    if any(app.identity.mentions(handler, one, apart_from=chosen) for one in (site.node, *Code(site.node).comparisons)):
        return True
    if any(_keeps_to_its_user(app.graph.code(one)) for one in app.graph.callees(handler, site.node)):
        return True
    for call, sites in app.graph.sites(handler).items():
        # A helper that knows the user may have checked the record's parent, by another id.
        inputs = [node for value, node in sites[0].select("*") if any(t.origin == "remote" for t in value.taints)]
        is_given_id = any(not app.identity.mentions(handler, node) for node in inputs)
        if is_given_id and any(map(app.identity.is_read_under, app.graph.callees(handler, call))):
            return True
    for node in _meetings(code):
        involved = node is site.node or not chosen.isdisjoint(variables(spell(node))) or _repeats(node, site)
        if not involved or code.are_exclusive(node, site.node):
            continue
        if type(node) is ir.Call and _PRESENTS.search(last_name(node)) and node is not site.node:
            continue
        if app.identity.mentions(handler, node, apart_from=chosen):
            return True
        if any(map(app.identity.is_read_under, app.graph.callees(handler, node))):
            return True
    if _is_vetted(route, site):
        return True
    guarding = (closure for guard in route.guards for closure in guard.code if app.identity.is_read_in(closure))
    return any("params." in spell(call) for closure in guarding for call in _meetings(app.graph.code(closure)))


def _is_vetted(route: Route, site: CallSite) -> bool:
    """Whether the record is also fetched by itself, and a function is then asked about it and the user."""
    code, ids = route.code, set(filter(_ID.fullmatch, (spell(node) for _, node in site.args)))
    if not ids or not code.conditionals or not route.app.identity.is_read_in(route.handler):
        return False
    fetches = (call for call in code.calls if not ids.isdisjoint(map(spell, call.args)))
    records = {name for call in fetches for name in _results(code, call)}
    asked = (call for one in code.conditionals for call in Code(one.test).calls) if records else ()
    return any(
        not records.isdisjoint(map(spell, call.args))
        and route.app.identity.mentions(route.handler, call, apart_from=ids | records)
        for call in asked
    )


def _keeps_to_its_user(code: Code) -> bool:
    """A repository that was made for one user looks among that user's records, or compares the owner with them."""
    finders = (call.func for call in code.calls if last_name(call).startswith(("find", "get", "where", "filter")))
    compared = (side for one in code.comparisons for side in one.operands if last_name(side) == "id")
    return any(_KEPT_USER.match(spell(node)) for node in (*finders, *compared))


def _meetings(code: Code) -> list[ir.Node]:
    return [*code.calls, *code.comparisons]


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
    given = [(value, node) for value, node in _given(site) if type(node) is ir.Name]
    return {spell(node) for value, node in given if any(taint.origin == "remote" for taint in value.taints)}


def _repeats(node: ir.Node, site: CallSite) -> bool:
    """Whether `node` reads the same field of the request as the call does."""
    fields = (
        field for value, arg in site.select("*") if value.tainted for field in re.findall(r"\w+(?:\.\w+)+", spell(arg))
    )
    return any(field in spell(node) for field in fields)
