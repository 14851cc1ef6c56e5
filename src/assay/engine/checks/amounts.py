"""Amounts from a request that are taken off a balance, with nothing to keep them above zero."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from assay.engine import ir
from assay.engine.checks.access.application import Route, application_of
from assay.engine.checks.access.wording import Code, children, last_name, snake, spell, variables, words
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw

_BALANCE = words("balances? credits funds wallet")
_IN_SQL = re.compile(r"(?i)\bbalance\W? ?= ?\W?balance\W? ?- ?(?![\d ])")
_REQUEST = re.compile(r"(?<![a-z])(?:req|request|_post|_get|_request|r\.form_value|c\.post_form|get_argument)\b")
_LIMITS = words(r"abs max signum compare_to \w*positive negative \w*valid\w* isdigit \w*schema parse_uint")
_DECLARES_LIMIT = re.compile(r"(?i)\bg[te] ?=|positive|min\b|min_?value|validator|uint|unsigned")


def check(evidence: Evidence) -> Iterator[Flaw]:
    for routes in application_of(evidence).by_language:
        for route in routes:
            if "amount" in route.vocabulary and _is_sent(route) and not route.checks_privilege:
                yield from _debits(route)


def _is_sent(route: Route) -> bool:
    """As against the amount of a stored order."""
    sent = {snake(one.name) for one in route.handler.function.params}
    for one in route.code.assignments:
        value = spell(one.value)
        is_read = _REQUEST.search(value) or not sent.isdisjoint(variables(value))
        if is_read and not any(route.app.records.of_call(route.handler, call) for call in Code(one.value).calls):
            sent.add(spell(one.target))
    used = (*(one.value for one in route.code.assignments), *route.code.calls)
    fields = (found[1] for node in used for found in re.finditer(r"(\w+)\.(?:get_)?amount\b", spell(node)))
    return "amount" in sent or not sent.isdisjoint(fields)


def _debits(route: Route) -> Iterator[Flaw]:
    graph = route.app.graph
    tree = graph.tree(route.handler)
    for closure in tree:
        if debit := _debit(graph.code(closure)):
            if not any(_has_limit(graph.code(one)) for one in tree) and not _is_declared_positive(route):
                message = f"{route.title} takes an amount from the request off a balance, and lets it be negative."
                summary = next(iter(graph.summaries(closure)), route.summary)
                yield route.app.evidence.flaw("unchecked-amount", summary, debit.at, message, confidence=0.6)
            return


def _debit(code: Code) -> ir.Node | None:
    if "amount" not in code.vocabulary:
        return None
    for node in _within((*code.assignments, *code.calls)):
        if (sides := _subtraction(node)) and _BALANCE.search(spell(sides[0])) and "amount" in spell(sides[1]):
            return node
    return next((text for text in code.texts if _IN_SQL.search(str(text.value))), None)


def _within(roots: Iterable[ir.Node]) -> Iterator[ir.Node]:
    """Each node once, although one root may hold another."""
    pending, seen = list(roots)[::-1], set()
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            yield node
            pending += children(node)


def _subtraction(node: ir.Node) -> list[ir.Node]:
    """What is lessened and by how much: also in an update such as `{balance: -amount}`."""
    if type(node) is ir.Op and node.op == "-":
        return node.operands
    if type(node) is ir.Call and type(node.func) is ir.Attr and node.args and last_name(node) == "subtract":
        return [node.func.obj, node.args[0]]
    if type(node) is ir.Build and node.keys and (key := node.keys[0]):
        change = node.items[0]
        is_less = (
            change.op == "-" if type(change) is ir.Op else type(change) is ir.Build and "decrement" in spell(change)
        )
        return [key, change] if is_less else []
    return []


def _has_limit(code: Code) -> bool:
    if any(_LIMITS.search(name) and "amount" in code.vocabulary for name in code.called):
        return True
    for node in _within((*(one.test for one in code.conditionals), *code.exits)):
        if type(node) is ir.Op and node.op in ("<", "<=") and "amount" in spell(node):
            low, high = node.operands
            # `amount > 10000` is an upper limit, and `balance - amount < 0` tests the funds.
            is_small = type(low) is ir.Const and low.value in (0, 1)
            is_least = type(high) is ir.Const or "min" in spell(high)
            if (is_small or is_least) and not _BALANCE.search(spell(node)):
                return True
    return False


def _is_declared_positive(route: Route) -> bool:
    """By middleware, by the handler's parameters, or by a class with such a field."""
    if any(_LIMITS.search(guard.spelled) or "amount" in guard.spelled for guard in route.own_guards):
        return True
    function, spelling = route.handler.function, route.handler.scope.spelling
    parts = (node for one in function.params for node in (one.type, one.default, *one.decorators) if node)
    named = {*route.vocabulary.split(), *(spell(one.type) for one in function.params)}
    classes = (cls for cls in route.app.program.classes.all.values() if "amount" in cls.fields)
    declared = (cls.definition.scope.spelling(cls.node.at) for cls in classes if snake(cls.node.name) in named)
    return any(map(_DECLARES_LIMIT.search, (*(spelling(node.at) for node in parts), *declared)))
