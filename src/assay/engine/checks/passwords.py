"""Passwords that are stored, or compared with what is stored, as they were typed; and other secrets in plain columns.

The role `persist` names the operands that a call stores, and `search` those that it looks for. `password-hash` names
a slow hash's password, `column` marks the declaration of a model's field, and `columns` names a map of them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.engine import ir, threats
from assay.engine.checks import repeats
from assay.engine.checks.access.records import is_given_statement
from assay.engine.checks.evidence import Evidence, Use
from assay.engine.checks.surroundings import last_name, spelling
from assay.engine.facts import Flaw, Origin
from assay.engine.secrets.names import words
from assay.engine.solver.observations import CallSite, Operand
from assay.engine.solver.results import site_span
from assay.engine.solver.taints import Taint
from assay.engine.solver.values import Value, all_taints

RULE = "plaintext-password"
_COLUMN = re.compile(r"(?:(?:user|new) )?(?:password|passwd|pass|pwd|pw)")
_IN_SQL = re.compile(
    r"(?is)\binsert\b.*(?:\bpass|pwd|user)|(?:\bset|\bwhere|\band|,)\s+\W?\w*(?:pass|pwd)\w*\W?\s*=(?!\s*\w+\()"
)
_HASHED_IN_SQL = re.compile(r"(?i)\b(?:crypt|md5|sha\d*|password|hashbytes)\(")
_OWN_FIELD = re.compile(r"(?i)\b(?:this|self|user|instance|target)(?:\.|->)_?password")
_PERSONAL = re.compile(
    r"ssn|social security(?: number)?|(?:credit card|card|cc|bank account) (?:number|num|no)|credit card|cv[vc]"
)
_TELLING = re.compile(rb"password|ssn|social|card|bank|cv[vc]|cc[^a-z]*n")
"""Only a file with one of these words can name such a column."""
_NAMED = re.compile(rb"(?i)pass|pw")
_ACCOUNTS = re.compile(r"(?i)\b(?:into|update|from)\s+\W?\w*(?:user|account|login|admin)")
_SQL_TABLE = re.compile(rb"""(?:CREATE TABLE|create table) [^;"`]{1,2000}""")
_SQL_COLUMN = re.compile(rb"(?i)\b(\w{3,30}) +(?:text|varchar|char|integer)\b")
_ENTRY = re.compile(r"(?i)\w*(?:users|accounts)\w*\[")
_PLAIN_COLUMN = "This number is kept in a plain column."
_RECENT_STEPS = 3
_MAX_EXPRESSION = 400
_STORED = "A password from the request reaches storage as it was typed."


def typed_password(value: Value, origin: Origin = "remote") -> Taint | None:
    """The password that a value surely holds, as it came from `origin`."""
    if not value.tainted:
        return None
    wanted = threats.PASSWORD | threats.CERTAIN
    for taint in all_taints(value):
        if taint.mask & wanted == wanted and taint.origin == origin and _is_called_one(taint):
            return taint
    return None


def _is_called_one(taint: Taint | None) -> bool:
    """The mark spreads where many pieces of data merge, so the code must have named a password lately."""
    for _ in range(_RECENT_STEPS):
        if taint is None:
            break
        start, end = ir.bounds(taint.at)
        if end - start < _MAX_EXPRESSION and _NAMED.search(taint.where.module.source, start, end):
            return True
        taint = taint.parent
    return False


def check(evidence: Evidence) -> Iterator[Flaw]:
    flaws = [*_in_statements(evidence, is_query=False), *_in_records(evidence, "persist"), *_in_tables(evidence)]
    flaws += repeats.one_for_each_file(_compared(evidence))
    # A search shows the same flaw as the write does, so it is told only where no write was seen.
    if not flaws:
        flaws = repeats.one_for_each_file([*_in_statements(evidence, is_query=True), *_in_records(evidence, "search")])
    told = {flaw.file for flaw in flaws}
    flaws += repeats.one_for_each_file(flaw for flaw in _in_fields(evidence) if flaw.file not in told)
    yield from flaws
    yield from _in_schemas(evidence)
    is_hashed = evidence.uses("password-hash") or evidence.uses("hash")
    columns = list(evidence.possible_uses("column"))
    modules = {use.site.caller.closure.module for use in columns}
    telling = {module for module in modules if _TELLING.search(module.source.lower())}
    for use in (use for use in columns if use.site.caller.closure.module in telling and use.applies):
        name = words(next(iter(evidence.surroundings.destinations(use.site.caller, use.site.node)), ""))
        if _PERSONAL.fullmatch(name):
            yield evidence.flaw_at("cleartext-storage", use, _PLAIN_COLUMN, confidence=0.6)
        elif name == "password" and not is_hashed and not flaws:
            message = "This column holds passwords, and nothing in the project hashes one."
            yield evidence.flaw_at(RULE, use, message, confidence=0.5)


def _in_schemas(evidence: Evidence) -> Iterator[Flaw]:
    for use in evidence.uses("columns"):
        for _, node in use.operands:
            for key in node.keys or () if type(node) is ir.Build else ():
                is_personal = type(key) is ir.Const and _PERSONAL.fullmatch(words(str(key.value)))
                if (
                    key
                    and is_personal
                    and b"crypt(" not in use.site.caller.closure.module.source.replace(b"bcrypt", b"")
                ):
                    yield evidence.flaw("cleartext-storage", use.site.caller, key.at, _PLAIN_COLUMN, confidence=0.6)
    for scope in dict.fromkeys(site.caller.closure.scope for site in evidence.sinks("sql-injection")):
        source = scope.module.source
        for table in _SQL_TABLE.finditer(source) if b"encrypt" not in source else ():
            for column in _SQL_COLUMN.finditer(source, *table.span()):
                if _PERSONAL.fullmatch(words(column[1].decode())):
                    at = ir.span(*column.span(1))
                    yield evidence.flaw("cleartext-storage", scope.summary, at, _PLAIN_COLUMN, confidence=0.6)


def _in_fields(evidence: Evidence) -> Iterator[Flaw]:
    """A record's field is given the password, and the record's session is then committed."""
    hashes = evidence.uses("password-hash")
    for store in () if any(map(_is_hook, hashes)) else evidence.settings.stored("password"):
        summary, taint = store.summary, typed_password(store.value)
        if taint and any(site.name == "commit" for site in summary.calls):
            parent, _ = next(evidence.surroundings.ancestors(summary, store.node), (None, None))
            if type(parent) is ir.Assign and type(parent.target) is ir.Attr:
                yield evidence.flaw(RULE, summary, store.at, _STORED, confidence=0.7, taint=taint)


def _in_records(evidence: Evidence, role: str) -> Iterator[Flaw]:
    hashes = evidence.uses("password-hash")
    if any(map(_is_hook, hashes)):
        return
    hashing = {use.site.caller.closure.function for use in hashes}
    for use in evidence.possible_uses(role):
        site = use.site
        given = [(name, operand.value) for name, operand in site.keywords.items()]
        given += [(str(key), held) for value, _ in use.operands for key, held in _fields(value)]
        if site.caller.closure.function not in hashing and (taint := _in_column(given)) and use.applies:
            yield evidence.flaw_at(RULE, use, _STORED, confidence=0.7, taint=taint)


def _in_tables(evidence: Evidence) -> Iterator[Flaw]:
    for store in evidence.settings.under_unknown_keys():
        # An entry of a table that the module keeps, under a key such as the user's name.
        if (
            type(store.node) is ir.Build
            and store.value.fields
            and (taint := _in_column([(str(k), held) for k, held in store.value.fields.items()]))
        ):
            yield evidence.flaw(RULE, store.summary, store.at, _STORED, confidence=0.6, taint=taint)


def _is_hook(use: Use) -> bool:
    """Whether a model hashes its own password, which a framework may have it do on the way to the database."""
    summary = use.site.caller
    is_setter = summary.closure.owner is not None and summary.closure.function.name == "password"
    return is_setter or any(_OWN_FIELD.match(spelling(summary, node)) for _, node in use.operands)


def _fields(value: Value) -> Iterator[tuple[object, Value]]:
    for key, held in (value.fields or {}).items() if value.tainted else ():
        yield key, held
        yield from _fields(held)


def _in_column(given: list[tuple[str, Value]]) -> Taint | None:
    named = (value for name, value in given if value.tainted and _COLUMN.fullmatch(words(name)))
    return next(filter(None, map(typed_password, named)), None)


def _in_statements(evidence: Evidence, *, is_query: bool) -> Iterator[Flaw]:
    hashing = {use.site.caller.closure.function for use in evidence.uses("password-hash")}
    for site in evidence.sinks("sql-injection"):
        if not (taint := _bound(site)):
            continue
        statement = " ".join(value.outline for value, _ in site.args)
        if statement.lstrip().lower().startswith("select") != is_query:
            continue
        # A project that hashes its users' passwords may still need those of other services as they are.
        if hashing and (site.caller.closure.function in hashing or not _ACCOUNTS.search(statement)):
            continue
        if _IN_SQL.search(statement) and not _HASHED_IN_SQL.search(statement):
            written = _writer(site)
            yield evidence.flaw(RULE, written.caller, site_span(written), _STORED, taint=taint)


def _writer(site: CallSite) -> CallSite:
    """The call that gave the statement, if a shared function only runs it."""
    callers = site.caller.callers if is_given_statement(site) else ()
    calls = (call for caller in callers for call in caller.calls if site.caller in call.callees)
    return next((call for call in calls if _bound(call)), site)


def _bound(site: CallSite) -> Taint | None:
    return next((taint for value, _ in site.select("*") if (taint := typed_password(value))), None)


def _is_cell(operand: Operand) -> bool:
    """Whether this is a column of a fetched row, picked by its number."""
    is_numbered = type(operand.node) is ir.Index and last_name(operand.node).isdigit()
    return is_numbered and any(taint.origin == "stored" for taint in operand.value.taints)


def _compared(evidence: Evidence) -> Iterator[Flaw]:
    for summary, node, given, kept in evidence.tests:
        if not (taint := typed_password(given.value)):
            continue
        is_read = not isinstance(kept.node, ir.Name | ir.Const) or any(t.origin == "stored" for t in kept.value.taints)
        is_record = is_read and (_COLUMN.fullmatch(words(last_name(kept.node))) or _is_cell(kept))
        is_sent = any(t.origin == "remote" and t.mask & threats.CERTAIN for t in all_taints(kept.value))
        if is_record and (not (is_sent or kept.value.is_constant) or _ENTRY.match(spelling(summary, kept.node))):
            message = "A password is compared as it was typed with the stored one, so that is not hashed."
            yield evidence.flaw(RULE, summary, node.at, message, confidence=0.7, taint=taint)
