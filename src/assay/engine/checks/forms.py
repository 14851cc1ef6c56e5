"""Forms and routes that put a password in the address."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.application import application_of
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw

_FORM = re.compile(rb"(?i)<form\b([^<>]{0,500})>((?:[^<]++|<(?!/?form\b))*+)")
_GET = re.compile(rb"""(?i)\bmethod\s*=\s*["']?get\b""")
_PASSWORD = re.compile(rb"""(?i)\btype\s*=\s*["']?password\b""")


def check(evidence: Evidence) -> Iterator[Flaw]:
    for route in application_of(evidence).routes:
        params = route.handler.function.params if route.methods == ("GET",) and route.entry.row.inputs else ()
        for param in params:
            if param.name == "password" and not param.decorators and type(param.default) is not ir.Call:
                message = f"{route.title} takes a password in the address, which logs and the browser's history keep."
                yield evidence.flaw("credential-in-url", route.summary, param.at, message, confidence=0.7)
    for scope in evidence.program.scopes.values():
        source = scope.module.source
        for form in _FORM.finditer(source) if b"<form" in source else ():
            if _GET.search(form[1]) and _PASSWORD.search(form[2]):
                message = "This form sends a password in the address, which logs and the browser's history keep."
                yield evidence.flaw("credential-in-url", scope.summary, ir.span(form.start(), form.start(2)), message)
