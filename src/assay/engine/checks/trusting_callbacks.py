"""Methods that a TLS client asks whether to trust a server, and that always say yes."""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.wording import Code, spell
from assay.engine.checks.evidence import Evidence
from assay.engine.checks.surroundings import is_illustration
from assay.engine.facts import Flaw


def check(evidence: Evidence) -> Iterator[Flaw]:
    for function, closure in evidence.program.functions.items():
        if function.body and _accepts_all(function) and not is_illustration(closure.module.path):
            start = closure.module.source.find(function.name.encode(), *ir.bounds(function.at))
            message = f"`{function.name}` accepts every server, so the connection can be intercepted."
            at = ir.span(start, start + len(function.name))
            yield evidence.flaw("tls-verification-off", closure.scope.summary, at, message, confidence=0.6)


def _accepts_all(function: ir.Function) -> bool:
    """A check of certificates refuses by throwing, and a check of the host's name by its result."""
    if function.name == "checkServerTrusted":
        code = Code(function.body)
        return not code.calls and all(one.how != "throw" for one in code.exits)
    if function.name == "verify" and any(spell(param.type).endswith("ssl_session") for param in function.params):
        results = [one.value for one in Code(function.body).exits]
        return bool(results) and all(type(value) is ir.Const and value.value is True for value in results)
    return False
