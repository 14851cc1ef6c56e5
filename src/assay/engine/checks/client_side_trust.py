"""Decisions about privilege that rest on a cookie, a header or a parameter, which the client writes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.application import application_of
from assay.engine.checks.access.wording import Code, spell, variables, words
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw

_PRIVILEGE = r"(?:x_|http_x_)?(?:user_)?(?:is_?)?(?:admin|superuser|staff|logged_?in|authenticated|role|privileges?)"
_READ = r"(?:\.get\(|\.|\((?:\w+,)?)"
_FROM_CLIENT = re.compile(
    rf"(?<![a-z])(?<!signed_)(?:cookies?|headers?|meta){_READ}{_PRIVILEGE}\b"
    rf"|(?<![a-z])(?:(?:request|req)\.(?:args|query|get|query_params)|_get|_request|get_parameter){_READ}"
    r"(?:is_?)?(?:admin|superuser|authenticated)\b"
)
_AS_WRITTEN = re.compile(
    rb"(?i)(?:cookie|header|meta|args|query|get|request|param)[^\n]{0,30}?(?:admin|superuser|staff|logged|authen|role|priv)"
)
_OPAQUE = words(r"\w*(?:verify|decrypt|unsign|hmac|jwt)\w*")


def check(evidence: Evidence) -> Iterator[Flaw]:
    app = application_of(evidence)
    served = {route.handler.module.language for route in app.routes}
    scopes = [scope for scope in evidence.program.scopes.values() if scope.module.language in served]
    # Few files have such a key in them, and only those are read closely.
    suspects = {scope: None for scope in scopes if _AS_WRITTEN.search(scope.module.source)}
    functions = [closure for closure in evidence.program.functions.values() if closure.scope in suspects]
    for closure in (*(scope.closure for scope in suspects), *functions):
        summaries = app.graph.summaries(closure)
        if summaries and (decision := _decision(app.graph.code(closure))):
            message = "This decides what the user may do from a value that the client is free to set."
            yield evidence.flaw("client-side-trust", summaries[0], decision.at, message, confidence=0.6)


def _decision(code: Code) -> ir.Node | None:
    claimed = _claims(code)
    tests: list[ir.Node] = [*(one.test for one in code.conditionals), *code.comparisons]
    for test in tests:
        spelled = spell(test)
        if (_FROM_CLIENT.search(spelled) or claimed.intersection(variables(spelled))) and not _OPAQUE.search(spelled):
            return test
    return None


def _claims(code: Code) -> set[str]:
    """The variables that hold what the client says of its own privileges."""
    assigned = ((spell(one.target), spell(one.value)) for one in code.assignments if type(one.target) is ir.Name)
    return {name for name, value in assigned if _FROM_CLIENT.search(value) and not _OPAQUE.search(value)}
