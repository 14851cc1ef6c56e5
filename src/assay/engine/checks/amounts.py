"""Sums that a request is trusted with: an amount that may be negative, and the price of a purchase."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from assay.engine import ir
from assay.engine.checks.access.application import Route, application_of
from assay.engine.checks.access.wording import Code, children, last_name, snake, spell, words
from assay.engine.checks.evidence import Evidence
from assay.engine.facts import Flaw
from assay.engine.lazy import Regex

_BALANCE = words("balances? credits funds wallet")
_AMOUNT = Regex("amount|(?<![a-z])amt(?![a-z])")
_IN_SQL = Regex(r"(?i)\b(balance|credits|funds|wallet)\W? ?= ?\W?\1\W? ?- ?(?![\d ])")
_BUYS = words(r"buy\w* purchase checkout place_?order book_?now pay")
_FIELD = Regex(r"(\w+)\.(?:get_)?(?:amount|amt)\b")
_PRICE = Regex(r"(\w+)(?:\.(?:form|body|json|post|data|args))?(?:\.get\(|\.)(?:(?:total|unit)_)?(?:price|total)\b")
_REQUESTS = ("request", "_post", "_get", "_request")
_READS = Regex(r"get\w*|json|post|input|form_value|post_form|query|strip|trim")
_CONVERTS = Regex(r"int|float|number|(?:big_)?decimal|parse\w*|\w+val|atoi|loads|json_decode|round|str|value_of")
_LIMITS = words(r"abs max signum compare_to \w*positive negative \w*valid\w* isdigit \w*schema parse_uint")
_DECLARES_LIMIT = Regex(r"(?i)\bg[te] ?=|positive|min\b|min_?value|validator|uint|unsigned")


def check(evidence: Evidence) -> Iterator[Flaw]:
    for routes in application_of(evidence).by_language:
        for route in routes:
            if _AMOUNT.search(route.vocabulary) and _is_sent(route) and not route.checks_privilege:
                yield from _debits(route)
            if _is_purchase(route) and route.accepts_writes:
                yield from _prices(route)


def _is_purchase(route: Route) -> bool:
    if "price" not in route.vocabulary and "total" not in route.vocabulary:
        return False
    is_named = _BUYS.search(route.name) or route.path.rstrip("/").endswith(("/order", "/orders"))
    return bool(is_named) and "admin" not in route.name and route.writes and not route.checks_privilege


def _prices(route: Route) -> Iterator[Flaw]:
    """A price that is compared with another is only a confirmation."""
    code, sent = route.code, _sent(route)
    if any(re.search("price|total", spell(one)) for one in code.comparisons):
        return
    for node in (*(one.value for one in code.assignments), *code.calls):
        if any(found[1] in sent for found in _PRICE.finditer(spell(node))):
            message = f"{route.title} takes the price from the request, so buyers choose what they pay."
            yield route.app.evidence.flaw("unchecked-amount", route.summary, node.at, message, confidence=0.5)
            return


def _sent(route: Route) -> set[str]:
    """The variables that hold something from the request, as against a stored record or a call's work."""
    sent = {*_REQUESTS, *(snake(one.name) for one in route.handler.function.params)}
    for one in route.code.assignments:
        if _is_read(one.value, sent):
            sent.add(spell(one.target))
    return sent


def _is_read(node: ir.Node, sent: set[str]) -> bool:
    """Whether this is a part of something that was sent, at most converted. `prices[item]` is not."""
    if type(node) is ir.Attr or type(node) is ir.Index:
        return last_name(node) == "request" or _is_read(node.obj, sent)
    if type(node) is ir.Call:
        name = last_name(node)
        if name == "get_argument":
            return True
        is_part = type(node.func) is ir.Attr and _READS.fullmatch(name) and _is_read(node.func.obj, sent)
        return bool(is_part or (_CONVERTS.fullmatch(name) and any(_is_read(one, sent) for one in node.args[:1])))
    if type(node) is ir.Name:
        return snake(node.id) in sent
    return any(_is_read(one, sent) for one in children(node))


def _is_sent(route: Route) -> bool:
    sent = _sent(route)
    used = (*(one.value for one in route.code.assignments), *route.code.calls)
    fields = (found[1] for node in used for found in _FIELD.finditer(spell(node)))
    entries = (one for one in route.code.entries if _AMOUNT.search(last_name(one)))
    return any(map(_AMOUNT.search, sent)) or not sent.isdisjoint(fields) or any(_is_read(one, sent) for one in entries)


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
    if not _AMOUNT.search(code.vocabulary):
        return None
    for node in _within((*code.assignments, *code.calls)):
        if (sides := _subtraction(node)) and _BALANCE.search(spell(sides[0])) and _AMOUNT.search(spell(sides[1])):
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
    if _AMOUNT.search(code.vocabulary) and any(map(_LIMITS.search, code.called)):
        return True
    for node in _within((*(one.test for one in code.conditionals), *code.exits)):
        if type(node) is ir.Op and node.op in ("<", "<=") and _AMOUNT.search(spell(node)):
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
