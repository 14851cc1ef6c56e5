"""Checks of a password whose answer is not used.

The role `gives-verdict` marks a check that does not raise, and `promises-verdict` one whose answer must be awaited.
"""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.wording import Code, snake, spell
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw
from assay.engine.lazy import Regex

_AWAITS = Regex(rb"\b(?:await|yield)[\s(]*\Z")
_DECOY = Regex("dummy|fake|decoy|timing")
_NEARBY = 40


def check(evidence: Evidence) -> Iterator[Flaw]:
    yield from _dropped(evidence)
    yield from _unawaited(evidence)


def _dropped(evidence: Evidence) -> Iterator[Flaw]:
    """One under a condition, beside another or against a made-up hash is there only to take as long as a real one."""
    uses = evidence.uses("gives-verdict")
    for use in uses:
        function = use.site.caller.closure.function
        is_alone = all(one.site.node is use.site.node for one in uses if one.site.caller.closure.function is function)
        is_statement = type(function.body) is ir.Block and use.site.node in function.body.body[:-1]
        if is_statement and is_alone and not _DECOY.search(f"{snake(function.name)} {spell(use.site.node)}"):
            message = f"The answer of `{use.site.name}` is dropped, so any password passes."
            yield evidence.flaw_at("missing-authentication", use, message)


def _unawaited(evidence: Evidence) -> Iterator[Flaw]:
    for use in evidence.uses("promises-verdict"):
        site, closure = use.site, use.site.caller.closure
        code = Code(closure.function.body)
        held = {spell(one.target) for one in code.assignments if one.value is site.node}
        if sum(spell(one.target) in held for one in code.assignments) > 1:
            continue
        for tested in (node for one in code.conditionals for node in _truths(one.test)):
            is_verdict = tested is site.node or (type(tested) is ir.Name and spell(tested) in held)
            if is_verdict and not any(_is_awaited(closure.module, one) for one in (tested, site.node)):
                message = f"`{site.name}` is not awaited, and its promise counts as true whatever the password is."
                yield evidence.flaw_at("missing-authentication", use, message)


def _truths(test: ir.Node) -> list[ir.Node]:
    if type(test) is ir.Op and test.op in ("not", "and", "or"):
        return [node for one in test.operands for node in _truths(one)]
    return [test]


def _is_awaited(module: ir.Module, node: ir.Node) -> bool:
    """The IR has no node for it."""
    start = ir.bounds(node.at)[0]
    return module.source.startswith(b"await", start) or bool(
        _AWAITS.search(module.source, max(start - _NEARBY, 0), start)
    )
