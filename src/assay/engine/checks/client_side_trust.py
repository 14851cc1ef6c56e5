"""Decisions about privilege that rest on a cookie, a header or a parameter, which the client writes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.application import Route, application_of
from assay.engine.checks.access.wording import Code, spell, variables, words
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw
from assay.engine.solver.symbols import Closure

_PRIVILEGE = r"(?:x_|http_x_)?(?:user_)?(?:is_?)?(?:admin|superuser|staff|logged_?in|authenticated|role|privileges?)"
_READ = r"(?:\.get\(|\.|\((?:\w+,)?)"
_FROM_CLIENT = re.compile(
    rf"(?<![a-z])(?<!signed_)(?:cookies?|headers?|meta){_READ}{_PRIVILEGE}\b"
    rf"|(?<![a-z])(?:(?:request|req)\.(?:args|query|get|query_params)|_get|_request|get_parameter){_READ}"
    r"(?:is_?)?(?:admin|superuser|authenticated)\b"
)
_OPAQUE = words(r"\w*(?:verify|decrypt|unsign|hmac|jwt)\w*")


def check(evidence: Evidence) -> Iterator[Flaw]:
    seen: set[ir.Function] = set()
    for route in application_of(evidence).routes:
        for closure in (route.handler, *(one for guard in route.guards for one in guard.code)):
            if closure.function not in seen:
                seen.add(closure.function)
                yield from _decisions(route, closure)


def _decisions(route: Route, closure: Closure) -> Iterator[Flaw]:
    graph = route.app.graph
    code = graph.code(closure)
    if not re.search(_PRIVILEGE, code.vocabulary):
        return
    claimed = _claims(code)
    for conditional in code.conditionals:
        spelled = spell(conditional.test)
        if (_FROM_CLIENT.search(spelled) or claimed.intersection(variables(spelled))) and not _OPAQUE.search(spelled):
            message = "This decides what the user may do from a value that the client is free to set."
            summary = next(iter(graph.summaries(closure)), route.summary)
            yield route.app.evidence.flaw("client-side-trust", summary, conditional.test.at, message, confidence=0.6)
            return


def _claims(code: Code) -> set[str]:
    """The variables that hold what the client says of its own privileges."""
    assigned = ((spell(one.target), spell(one.value)) for one in code.assignments if type(one.target) is ir.Name)
    return {name for name, value in assigned if _FROM_CLIENT.search(value) and not _OPAQUE.search(value)}
