"""Tokens that are made from the clock, with nothing random or secret in them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.wording import Code, spell, words
from assay.engine.checks.evidence import Evidence
from assay.engine.checks.randomness import is_secret
from assay.engine.checks.surroundings import is_illustration, last_name
from assay.engine.facts import Flaw
from assay.engine.solver.observations import CallSite

_CLOCKS = ("time", "now", "utcnow", "Now", "time_ns", "microtime", "currentTimeMillis", "nanoTime", "getTime")
_BEARER = re.compile(r"(?i)(?:token|session_?(?:id|key)|otp|api_?key|(?:reset|verification)_?(?:code|pin))$")
# A broken hash is reported as that, on the same line.
_UNGUESSABLE = words(r"\w*rand\w* secrets? \w*key uuid\w* hmac \w*sign\w* jwt \w*crypt\w* salt md5 sha1 exp\w*")
_ENCODES = words(r"str string int to_string b64encode \w*base64\w* btoa sha\d+ hex\w* format sprintf itoa")
_BEARER_NEARBY = re.compile(rb"(?i)token|session|otp|key|reset|verif")
_MAX_STATEMENT = 200


def check(evidence: Evidence) -> Iterator[Flaw]:
    readings = {site.node: site for name in _CLOCKS for site in evidence.calls.get(name, ()) if not site.args}
    for site in readings.values():
        if _BEARER_NEARBY.search(_line_before(site)) and (name := _token_made(evidence, site)):
            message = f"`{name}` is made from the time, with nothing random or secret, so it can be guessed."
            yield evidence.flaw("weak-random", site.caller, site.node.at, message, confidence=0.6)


def _line_before(site: CallSite) -> bytes:
    start = ir.bounds(site.node.at)[0]
    return site.caller.closure.module.source[max(start - _MAX_STATEMENT, 0) : start]


def _token_made(evidence: Evidence, site: CallSite) -> str:
    """The token that the clock's reading is encoded into, unless it is only a field of something."""
    for parent, _ in evidence.surroundings.ancestors(site.caller, site.node):
        if isinstance(parent, ir.Build) and parent.keys:
            break
        if isinstance(parent, ir.Assign):
            name, made = last_name(parent.target), f"{spell(parent.value)} {Code(parent.value).vocabulary}"
            is_text = _ENCODES.search(made) or (isinstance(parent.value, ir.Op) and parent.value.op == "concat")
            is_token = _BEARER.search(name) and is_secret(name) and not is_illustration(site.caller.closure.module.path)
            return name if is_token and is_text and not _UNGUESSABLE.search(made) else ""
    return ""
