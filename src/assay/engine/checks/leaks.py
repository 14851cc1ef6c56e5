"""Passwords and other secrets that are written to a log or sent in a response. The role `log` names what is logged."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir, threats
from assay.engine.checks import repeats
from assay.engine.checks.evidence import Evidence
from assay.engine.checks.passwords import typed_password
from assay.engine.checks.surroundings import last_name
from assay.engine.facts import Flaw
from assay.engine.secrets.names import kind_of, words
from assay.engine.solver.observations import CallSite
from assay.engine.solver.places import way
from assay.engine.solver.results import site_span
from assay.engine.solver.values import UNKNOWN, Taint, Value, all_taints
from assay.engine.threats import CERTAIN, bits

_NEVER_SENT = re.compile(
    r"(?:hashed |user |db |database )?(?:password|passwd)(?: hash)?|secret key|jwt secret"
    r"|ssn|credit card(?: number)?|cvv"
)
_FETCHES_PASSWORDS = re.compile(r"(?is)select\s+(?:\*\s+from\s+\W?(?:users?|accounts)\b|(?:(?!\bfrom\b).)*\bpassword)")
_SERVERS = re.compile(r"environ|secret key|jwt secret(?: key)?")
_FOR_A_RESET = re.compile(r"(?:password )?reset (?:token|link|url|code|pin)|otp|pin")
_BEARER = re.compile(r"(?:access|auth|reset|session|refresh|api|jwt|bearer) (?:token|key)$|^(?:jwt|otp|authorization)$")


def check(evidence: Evidence) -> Iterator[Flaw]:
    yield from repeats.one_for_each_file(_logged(evidence))
    yield from _sent(evidence)


def _logged(evidence: Evidence) -> Iterator[Flaw]:
    for use in evidence.uses("log"):
        for value, node in use.operands:
            if taint := typed_password(value):
                message = "A password from the request is written to the log."
                yield evidence.flaw_at("secret-in-log", use, message, taint=taint)
                continue
            name = next(filter(_is_credential, _shown(node)), "") if value.const is UNKNOWN else ""
            # A command that prints a secret for its operator is doing its job.
            if name and evidence.results.routes([use.site.caller]):
                yield evidence.flaw_at("secret-in-log", use, f"`{name}` is written to the log.", confidence=0.6)


def _is_credential(name: str) -> bool:
    return kind_of(name) in ("password", "key") or bool(_BEARER.search(words(name)))


def _shown(node: ir.Node) -> Iterator[str]:
    """The names of the things that a message shows whole."""
    if isinstance(node, ir.Op) and node.op in ("concat", "+", "%"):
        for operand in node.operands:
            yield from _shown(operand)
    elif isinstance(node, ir.Build):
        for item in node.items:
            yield from _shown(item)
    elif isinstance(node, ir.Name | ir.Attr | ir.Index) or (isinstance(node, ir.Call) and _is_getter(node)):
        yield last_name(node)


def _is_getter(call: ir.Call) -> bool:
    return isinstance(call.func, ir.Attr) and call.func.name.lower().startswith("get")


def _sent(evidence: Evidence) -> Iterator[Flaw]:
    readers = _password_readers(evidence)
    for site in evidence.sinks("error-disclosure"):
        rows = site.behaviour.sinks if site.behaviour else ()
        for row in (row for row in rows if "error-disclosure" in row.threat and site.satisfies(row)):
            for value, node in site.select(row.args):
                if own := _own_secret(site, value, node):
                    message = f"The response holds `{own}`, which only the server or the account's owner should know."
                    yield evidence.flaw("secret-in-response", site.caller, site_span(site), message, confidence=0.6)
                stored = typed_password(value, "stored") or (_whole_row(value, readers) if readers else None)
                if name := "password" if stored else next(_secret_fields(value), ""):
                    message = f"The response holds a stored `{name}`, which no client needs to read."
                    at = site_span(site)
                    yield evidence.flaw("secret-in-response", site.caller, at, message, confidence=0.6, taint=stored)


def _own_secret(site: CallSite, value: Value, node: ir.Node) -> str:
    """The server's key or environment in a text, or a code for a reset that is handed to whoever asked for it."""
    is_text = isinstance(node, ir.Op)
    if is_text and (name := next((name for name in _shown(node) if _SERVERS.fullmatch(words(name))), "")):
        return name
    made = (
        str(key)
        for key, held in (value.fields or {}).items()
        if _FOR_A_RESET.fullmatch(words(str(key))) and not any(t.origin == "remote" for t in held.taints)
    )
    return next(made, "") if re.search("reset|forgot|recover", words(site.caller.closure.name)) else ""


def _password_readers(evidence: Evidence) -> set[ir.Function]:
    """The functions all of whose queries fetch passwords."""
    verdicts: dict[ir.Function, bool] = {}
    for site in evidence.sinks("sql-injection"):
        statement, function = " ".join(value.outline for value, _ in site.args).lstrip(), site.caller.closure.function
        if statement[:6].lower() == "select":
            verdicts[function] = verdicts.get(function, True) and bool(_FETCHES_PASSWORDS.match(statement))
    return {function for function, fetches in verdicts.items() if fetches}


def _whole_row(value: Value, readers: set[ir.Function]) -> Taint | None:
    for taint in all_taints(value):
        if taint.origin == "stored" and taint.mask & CERTAIN and taint.mask & bits("xss.tag"):
            steps = way(taint)
            fields = (part for step in steps for part in step.identity if type(part) is str)
            if steps[0].where.function in readers and all(field.startswith("<") for field in fields):
                return taint
    return None


def _secret_fields(value: Value) -> Iterator[str]:
    for key, held in (value.fields or {}).items():
        is_echo = any(taint.origin == "remote" and taint.mask & threats.CERTAIN for taint in held.taints)
        if held.fields:
            yield from _secret_fields(held)
        elif _NEVER_SENT.fullmatch(words(str(key))) and not is_echo and held.const is UNKNOWN and not held.text:
            yield str(key)
