"""XML parsers that resolve entities, given a document whose origin was not traced.

The role `resolves-entities` names the document, at a parser that was seen being made and never hardened.
"""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine.checks.evidence import Evidence
from assay.engine.checks.surroundings import is_illustration
from assay.engine.facts import Flaw
from assay.engine.solver.values import UNKNOWN


def check(evidence: Evidence) -> Iterator[Flaw]:
    for use in evidence.uses("resolves-entities"):
        is_open = any(value.const is UNKNOWN for value, _ in use.operands)
        is_deployed = not is_illustration(use.site.caller.closure.module.path)
        if is_open and is_deployed and not evidence.is_reached(use.site, "xxe"):
            message = "This parser resolves external entities, so a document from anyone else can read files."
            yield evidence.flaw_at("xxe", use, message, confidence=0.5)
