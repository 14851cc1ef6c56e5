"""Signatures that are compared in a time that tells how much was right, and hashes that PHP compares as numbers."""

from __future__ import annotations

from collections.abc import Iterator

from assay.engine import ir
from assay.engine.checks.access.wording import Code, last_name, spell, variables
from assay.engine.checks.evidence import Evidence
from assay.engine.checks.passwords import typed_password
from assay.engine.facts import Flaw
from assay.engine.lazy import Regex

_MAKES_MAC = Regex(r"\bhmac\.(?:new|digest)\(|create_hmac\(|\bhash_hmac\(|\bmac\.get_instance\(")
_MEASURES = Regex(r"\b(?:str)?len\(|\.(?:byte_)?length\b")
_LOOSE = Regex(r"(?<![=!<>])[=!]=(?!=)")
_HEX_HASHES = ("md5", "sha1", "hash")


def check(evidence: Evidence) -> Iterator[Flaw]:
    signs: dict[ir.Module, bool] = {}
    for summary, node, given, kept in evidence.tests:
        module = summary.closure.module
        if type(node) is not ir.Op or type(kept.node) is ir.Const or not given.value.taints:
            continue
        if module.language == "php" and _is_password_hash(evidence, given.node):
            if _LOOSE.search(summary.closure.scope.spelling(node.at)):
                message = (
                    "`==` takes hashes such as `0e12` and `0e34` for the same number, so a wrong password can pass."
                )
                yield evidence.flaw("unsafe-secret-comparison", summary, node.at, message, confidence=0.6)
            continue
        if module not in signs:
            signs[module] = b"hmac" in module.source or b"Hmac" in module.source
        if not signs[module] or _MEASURES.search(spell(node)):
            continue
        macs = _macs(Code(summary.closure.function.body))
        is_sent = any(taint.origin == "remote" for taint in given.value.taints)
        if is_sent and _is_mac(kept.node, macs) and not _is_mac(given.node, macs):
            message = (
                "This comparison stops at the first difference, so its time tells how much of a signature is right."
            )
            yield evidence.flaw("unsafe-secret-comparison", summary, node.at, message, confidence=0.6)


def _is_password_hash(evidence: Evidence, node: ir.Node) -> bool:
    if type(node) is not ir.Call or last_name(node) not in _HEX_HASHES:
        return False
    sites = (use.site for use in evidence.uses("hash") if use.site.node is node)
    return any(typed_password(value) for site in sites for value, _ in site.args)


def _macs(code: Code) -> set[str]:
    """The variables that hold a message's code, or a text of it."""
    held: set[str] = set()
    for one in code.assignments:
        if type(one.target) is ir.Name and _is_mac(one.value, held):
            held.add(spell(one.target))
    return held


def _is_mac(node: ir.Node, held: set[str]) -> bool:
    return bool(_MAKES_MAC.search(spelled := spell(node))) or not held.isdisjoint(variables(spelled))
