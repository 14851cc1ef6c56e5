"""Signed tokens that are issued with no end date. The role `claims` names the map that is signed."""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw
from assay.engine.solver.values import REST


def check(evidence: Evidence) -> Iterator[Flaw]:
    for use in evidence.uses("claims"):
        for value, _ in use.operands:
            is_known = value.fields and not value.taints and REST not in value.fields
            # The claim may be added on some paths only.
            is_complete = not any(store.name == "exp" for store in use.site.caller.stores)
            if is_known and is_complete and not any(str(key).lower().startswith("exp") for key in value.fields or ()):
                message = "This token has no `exp` claim, so it stays valid for ever."
                yield evidence.flaw_at("token-without-expiry", use, message, confidence=0.6)
