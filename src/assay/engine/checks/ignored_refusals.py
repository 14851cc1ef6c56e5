"""Handlers that send a stranger to the login page, and then carry on as if they had not."""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.application import Route, application_of
from assay.engine.checks.access.identity import stops
from assay.engine.checks.access.wording import Code, last_name
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw


def check(evidence: Evidence) -> Iterator[Flaw]:
    for routes in application_of(evidence).by_language:
        for route in routes:
            if (redirect := _ignored(route)) and not route.is_login:
                message = f"{route.title} redirects a request that has no user, but does not stop, so the rest runs."
                yield evidence.flaw("missing-authentication", route.summary, redirect.at, message, confidence=0.6)


def _ignored(route: Route) -> ir.Call | None:
    code = route.code
    for conditional in code.conditionals if "redirect" in code.vocabulary or "header" in code.vocabulary else ():
        test = conditional.test
        if conditional.otherwise or code.branches[conditional] or type(test) is not ir.Op or test.op != "not":
            continue
        refusal = Code(conditional.then)
        if refusal.exits:
            continue
        redirect = next((call for call in refusal.calls if _only_redirects(route, call)), None)
        if not redirect or stops(refusal) or any(route.app.graph.callees(route.handler, one) for one in refusal.calls):
            continue
        if route.app.identity.mentions(route.handler, test):
            end = ir.bounds(conditional.at)[1]
            if any(ir.bounds(call.at)[0] >= end for call in code.calls):
                return redirect
    return None


def _only_redirects(route: Route, call: ir.Call) -> bool:
    """In PHP, a function called `redirect` usually ends the script as well."""
    if last_name(call) == "header":
        return any(str(text.value).lower().startswith("location") for text in Code(call).texts)
    return last_name(call) in ("redirect", "send_redirect") and route.handler.module.language != "php"
