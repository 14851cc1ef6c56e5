"""Placeholders that the code compares a setting with in order to object, so that nobody deploys them."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.checks.access.wording import last_name, spell, words
from assay.engine.checks.evidence import Evidence
from assay.engine.secrets import names
from assay.engine.solver.observations import Operand
from assay.engine.solver.symbols import Summary

_STOPS = words(r"exit die panic fatal\w*")
_WARNS = words(r"warn\w* error\w* critical")
_MAKES_AN_ERROR = words(r"errors\.\w+ errorf")


def is_objected_to(evidence: Evidence, summary: Summary, comparison: ir.Node, given: Operand) -> bool:
    """Whether a match leads to an error, or to warnings and nothing else."""
    answer = _on_match(evidence, summary, comparison, given)
    return bool(answer) and (_stops(answer[-1]) or all(_WARNS.search(_called(one)) for one in answer))


def of_secrets(evidence: Evidence) -> set[str]:
    """The values of a secret with which the program will not run."""
    return {
        text
        for summary, comparison, given, (_, written) in evidence.tests
        if type(written) is ir.Const and type(text := written.value) is str and names.kind_of(last_name(given.node))
        if any(map(_stops, _on_match(evidence, summary, comparison, given)[-1:]))
    }


def _on_match(evidence: Evidence, summary: Summary, comparison: ir.Node, given: Operand) -> list[ir.Node]:
    """What runs if the two are equal. A request's value is no setting, and a redirect may be thrown to let it in."""
    if any(taint.origin == "remote" for taint in given.value.taints):
        return []
    for parent, child in evidence.surroundings.ancestors(summary, comparison):
        if type(parent) is ir.If and child is parent.test:
            return parent.then.body if type(parent.then) is ir.Block else [parent.then]
        if type(parent) is not ir.Op or parent.op not in ("and", "or"):
            break
    return []


def _called(node: ir.Node | None) -> str:
    return spell(node.func) if type(node) is ir.Call else ""


def _stops(node: ir.Node) -> bool:
    if type(node) is ir.Exit:
        return node.how == "throw" or bool(_MAKES_AN_ERROR.search(_called(node.value)))
    return bool(_STOPS.search(_called(node)))
