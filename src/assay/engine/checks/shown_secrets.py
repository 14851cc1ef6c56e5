"""Templates that write out an account's stored password, or the server's key."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw
from assay.engine.lazy import Regex

_OUTPUT = Regex(
    rb"(?:\{\{|<%[=-]) *+(?P<shown>(?:request\.)?(?P<holder>\w{1,30})(?:\.|\[['\"])"
    rb"(?P<field>password(?:_hash)?|SECRET_KEY)(?:['\"]\])?) *(?:\}\}|%>)"
)
_ACCOUNT = Regex(rb"(?:current_)?user|account|customer|employee|member")
_LOOP = Regex(rb"for ?\(?(?:(?:const|let|var) )?(\w+) (?:in|of) (?!\w*form)|\.forEach\((?:function ?)?\(?(\w+)")


def check(evidence: Evidence) -> Iterator[Flaw]:
    for scope in evidence.program.scopes.values():
        module = scope.module
        # A message to a new user may tell them a password that was made for them.
        if module.language == "template" and "mail" not in module.path and (output := _first(module.source)):
            message = f"This page shows `{output['shown'].decode()}`, which no client needs to read."
            yield evidence.flaw("secret-in-response", scope.summary, ir.span(*output.span()), message, confidence=0.6)


def _first(source: bytes) -> re.Match[bytes] | None:
    """A form's field and a translation are also called `password`, so the holder must be an account or a row."""
    if b"password" not in source and b"SECRET_KEY" not in source:
        return None
    outputs = list(_OUTPUT.finditer(source))
    rows = {loop[1] or loop[2] for loop in _LOOP.finditer(source)} if outputs else set()
    for output in outputs:
        holder, is_key = output["holder"], output["field"] == b"SECRET_KEY"
        if holder == b"config" if is_key else holder in rows or _ACCOUNT.fullmatch(holder):
            return output
    return None
