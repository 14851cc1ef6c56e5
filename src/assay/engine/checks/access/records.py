"""Which calls read or change stored records."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from assay.engine import ir
from assay.engine.checks.access.graph import Graph
from assay.engine.checks.access.wording import last_name, snake, spell, words
from assay.engine.solver.observations import CallSite
from assay.engine.solver.symbols import Closure

Effect: TypeAlias = Literal["read", "create", "change", "delete"]

_STATEMENTS: dict[Effect, re.Pattern[str]] = {
    "delete": re.compile(r"(?i)\s*(?:delete\s+from|(?:drop|truncate)\s+table)\b"),
    "change": re.compile(r"(?i)\s*update\s+\S+\s+set\b"),
    "create": re.compile(r"(?i)\s*(?:insert|replace)\s+(?:or\s+\w+\s+)?into\b"),
    "read": re.compile(r"(?is)\s*select\s.*\bfrom\b"),
}
_CALLS: dict[Effect, re.Pattern[str]] = {
    "delete": re.compile(r"(?:find_\w+_and_)?(?:del|delete|destroy|remove|drop|truncate)(?:_(?:one|many|all|by_\w+))?"),
    "change": re.compile(r"(?:find_\w+_and_)?(?:update|upsert|replace_one)s?(?:_(?:one|many|by_\w+))?|save\w*|commit"),
    "create": re.compile(r"(?:bulk_)?(?:create|insert|persist)(?:_(?:one|many|user))?"),
    "read": re.compile(r"find(?:_(?:one|all|first|unique|many|or_fail|by)\w*)?|filter_by|get_\w*or_404|get_by_\w+"),
}
_NOT_A_STORE = re.compile(r"(?<![a-z])(?:(?<!db\.)session|cookies?|cache|headers|hash\w*|hmac|md5|sha\d*|cipher|os)\b")
PERSONAL = words(
    r"(?:user|account|profile|order|invoice|note|message|document|payment|card|transaction|ticket|address|patient"
    r"|customer|employee|cart|wallet|task|todo|booking|statement)s? uid user_?(?:id|name)"
)
"""The kinds of record that usually belong to one user."""
_TABLE = re.compile(rf"(?:\w+_)?{PERSONAL.pattern}(?<=s)(?:_(?:db|data|store))?")
_OF_TABLES: dict[str, Effect] = {
    "get": "read",
    "pop": "delete",
    "splice": "delete",
    "append": "create",
    "push": "create",
}
_STORE = words(r"db database dao repo repository models? query objects collections? prisma knex tables? entity_manager")
_SIZE_OF_A_NAME = 80


class Records:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._own: dict[ir.Function, frozenset[Effect]] = {}

    def under(self, closure: Closure) -> frozenset[Effect]:
        """What a function and its callees do to records."""
        return frozenset().union(*map(self._within, self._graph.tree(closure)))

    def _within(self, closure: Closure) -> frozenset[Effect]:
        if closure.function not in self._own:
            code = self._graph.code(closure)
            found = {_of_statement(str(text.value)) for text in code.texts}
            found.update(self._of_library_call(closure, call) for call in code.calls)
            if any(map(_is_table_name, closure.function.free)):
                found.update("change" for one in code.assignments if _is_entry(closure, one.target))
            self._own[closure.function] = frozenset(effect for effect in found if effect)
        return self._own[closure.function]

    def of_call(self, closure: Closure, call: ir.Call) -> frozenset[Effect]:
        own = self._of_library_call(closure, call)
        return frozenset([own] if own else []).union(*map(self.under, self._graph.callees(closure, call)))

    def _of_library_call(self, closure: Closure, call: ir.Call) -> Effect | None:
        sites = self._graph.sites(closure).get(call, [])
        name = last_name(call)
        named = _of_name(name)
        if queries := [site for site in sites if _is_query(site)]:
            statements = (_of_statement(arg.value.outline) for site in queries for arg in site.args)
            return next(filter(None, statements), named or "read")
        if name in _OF_TABLES and type(call.func) is ir.Attr and _is_table(closure, call.func.obj):
            return _OF_TABLES[name]
        if name == "add" and type(call.func) is ir.Attr and spell(call.func.obj) in ("db", "db.session"):
            return "create"
        if not named or self._graph.callees(closure, call) or _NOT_A_STORE.search(_chain(call)):
            return None
        return named if named == "read" or name.startswith(("save", "commit")) or _is_store(call, sites) else None


def _chain(call: ir.Call) -> str:
    """The names by which a call is reached, without the arguments on the way."""
    return re.sub(r"\(.*\)", "", spell(call.func))[:_SIZE_OF_A_NAME]


def _is_store(call: ir.Call, sites: list[CallSite]) -> bool:
    """Containers have `delete` and `update` too, so the receiver must look like a model, a table or a record."""
    if type(call.func) is not ir.Attr:
        return False
    receivers = [site.receiver.value for site in sites if site.receiver]
    if any(taint.origin == "stored" for value in receivers for taint in value.taints):
        return True
    holder = call.func.obj
    name = holder.id if type(holder) is ir.Name else holder.name if type(holder) is ir.Attr else ""
    is_model = bool(re.fullmatch(r"(?!Object$|Array$|Date$)[A-Z][a-z]\w*", name))
    return is_model or bool(_STORE.search(spell(holder)) or PERSONAL.search(last_name(holder)))


def _is_table(closure: Closure, holder: ir.Node) -> bool:
    """Whether this is a variable of the module that holds users' records in memory."""
    return type(holder) is ir.Name and holder.id in closure.function.free and _is_table_name(holder.id)


@lru_cache(maxsize=4096)
def _is_table_name(name: str) -> bool:
    return bool(_TABLE.fullmatch(snake(name)))


def _is_entry(closure: Closure, target: ir.Node) -> bool:
    """Whether this is an entry of such a table, or a part of one."""
    while type(target) is ir.Index or type(target) is ir.Attr:
        if type(target) is ir.Index and _is_table(closure, target.obj):
            return True
        target = target.obj
    return False


@lru_cache(maxsize=4096)
def _of_name(name: str) -> Effect | None:
    return next((effect for effect, pattern in _CALLS.items() if pattern.fullmatch(name)), None)


def _of_statement(text: str) -> Effect | None:
    if len(text.split(maxsplit=1)) < 2:
        return None
    return next((effect for effect, pattern in _STATEMENTS.items() if pattern.match(text)), None)


def _is_query(site: CallSite) -> bool:
    known = site.behaviour
    return known is not None and (
        any(row.origin == "stored" for row in known.sources)
        or any("sql-injection" in row.threat for row in known.sinks)
    )
