"""Keys and initialisation vectors that are written in the code as lists of numbers.

The role `key-bytes` names a key, and `iv` a vector.
"""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.evidence import Evidence
from assay.engine.checks.surroundings import is_illustration, last_name
from assay.engine.facts import Flaw
from assay.engine.solver.observations import CallSite

_SHORTEST = 8
_FLAWS = {
    "key-bytes": ("hardcoded-secret", "This key is a list of numbers that anyone who can read the code knows."),
    "iv": ("weak-cipher", "The initialisation vector is fixed, so equal messages encrypt alike."),
}


def check(evidence: Evidence) -> Iterator[Flaw]:
    for role, (rule, message) in _FLAWS.items():
        for use in evidence.uses(role):
            where = use.site.caller.closure
            if is_illustration(where.module.path) or (role == "iv" and "decrypt" in where.function.name.lower()):
                continue
            if any(_is_written(evidence, use.site, node) for _, node in use.operands if type(node) is not ir.Build):
                yield evidence.flaw_at(rule, use, message, confidence=0.7)


def _is_written(evidence: Evidence, site: CallSite, node: ir.Node) -> bool:
    """Whether a variable is only ever given such a list. One of zeros may be a buffer that is filled later."""
    module = site.caller.closure.module
    stores = evidence.settings.stored(last_name(node))
    given = [one.node for one in stores if one.summary.closure.module is module]
    return bool(given) and all(map(_is_numbers, given))


def _is_numbers(node: ir.Node) -> bool:
    if type(node) is ir.Cast:
        return _is_numbers(node.value)
    if type(node) is not ir.Build or node.keys or len(node.items) < _SHORTEST:
        return False
    items = [one.value if type(one) is ir.Cast else one for one in node.items]
    return all(type(one) is ir.Const for one in items) and any(one.value for one in items if type(one) is ir.Const)
