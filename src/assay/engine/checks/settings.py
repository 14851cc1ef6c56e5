"""Values that are given a name, however that is written: by assignment, keyword, setter or configuration file.

Specs describe one as the call `setting.NAME(value)`, with the name in lower case and without punctuation. Its keyword
`within` is the text of what it belongs to, such as the call, the outer keys or the section, and `file` is its path.
For a class's field, `bases` is the text of the class's bases.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from assay.engine import ir
from assay.engine.checks.surroundings import is_illustration, spelling
from assay.engine.secrets.entries import Entry, entries
from assay.engine.solver.observations import CallSite, Operand
from assay.engine.solver.symbols import ClassInfo, Summary
from assay.engine.solver.values import Value
from assay.engine.specs import schema
from assay.engine.specs.table import Table

if TYPE_CHECKING:
    from assay.engine.checks.evidence import Evidence

_PREFIX = "setting."
_TAKES_A_PAIR = re.compile(r"(?i)^(?:put|add|append|define|with|insert|config)|set|env|header|^get|default")
_HEADER_LINE = re.compile(r"([\w-]+): *")
_PUNCTUATION = re.compile(r"[^a-z0-9]+")
_TRUTH = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


class Setting(Struct, gc=False, eq=False):
    """`node` is the expression that gives the value, and `at` spans the name too."""

    name: str
    value: Value
    node: ir.Node
    at: int
    summary: Summary


@lru_cache(maxsize=16384)
def plain(name: str) -> str:
    return _PUNCTUATION.sub("", name.lower())


class Settings:
    """`stored` has the assignments, by their name as it is written. `named` has everything, by the plain name."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self.stored: dict[str, list[Setting]] = defaultdict(list)
        for summary in evidence.summaries:
            for store in summary.stores:
                self.stored[store.name].append(Setting(store.name, store.value, store.node, store.at, summary))
        self.named: dict[str, list[Setting]] = defaultdict(list)
        for name, settings in self.stored.items():
            self.named[plain(name)] += settings
        for setting in _classes_in_fields(evidence):
            self.named[plain(setting.name)].append(setting)
        for name, sites in evidence.calls.items():
            takes_a_pair, is_setter = bool(_TAKES_A_PAIR.search(name)), name[:3] in ("set", "Set")
            for site in sites:
                for keyword, (value, node) in site.keywords.items() if site.keywords else ():
                    self.named[plain(keyword)].append(Setting(keyword, value, node, node.at, site.caller))
                if takes_a_pair and site.args and (pair := _pair(site, is_setter=is_setter)):
                    self.named[plain(pair.name)].append(pair)

    @cached_property
    def configured(self) -> dict[str, list[Entry]]:
        """The entries of each configuration file that may be deployed."""
        documents = sorted(self._evidence.program.documents.items())
        return {path: list(entries(text)) for path, text in documents if not is_illustration(path)}

    @cached_property
    def _languages(self) -> dict[Table, Summary]:
        return {scope.specs: scope.summary for scope in self._evidence.program.scopes.values()}

    @cached_property
    def in_code(self) -> list[tuple[Setting, schema.Role]]:
        """Each setting in code with the `roles` rows that apply to it."""
        return list(self._described())

    def _described(self) -> Iterator[tuple[Setting, schema.Role]]:
        for table in self._languages:
            for name, behaviour in table.behaviours.items():
                for setting in self.named.get(name.removeprefix(_PREFIX), ()) if name.startswith(_PREFIX) else ():
                    summary = setting.summary
                    if summary.closure.scope.specs is table:
                        yield from ((setting, row) for row in behaviour.roles if self._applies(row, setting))

    def _applies(self, row: schema.Role, setting: Setting) -> bool:
        """The value is tested first, as finding what it is within takes a walk of its function."""
        summary, given = setting.summary, Operand(setting.value, setting.node)
        path = summary.closure.module.path
        of_value = schema.Row(when=[condition for condition in row.when if condition.arg == 0])
        if not _as_call(summary, given, "", path).satisfies(of_value):
            return False
        around = self._evidence.surroundings
        site = _as_call(summary, given, " ".join(around.destinations(summary, setting.node)), path)
        cls = around.class_around(summary, setting.node)
        bases = " ".join(spelling(summary, base) for base in cls.bases) if cls else ""
        site.keywords["bases"] = Operand(Value(const=bases), setting.node)
        return site.satisfies(row)

    def in_documents(self) -> Iterator[tuple[str, Entry, schema.Role]]:
        """Each configured entry with the rows that apply to it, from the specs of the project's languages."""
        for path, entry in ((path, entry) for path, found in self.configured.items() for entry in found):
            name = _PREFIX + plain(entry.key.rpartition(".")[2])
            for table, summary in self._languages.items():
                if behaviour := table.behaviours.get(name):
                    given = Operand(Value(const=entry.value), ir.Const(0, None))
                    site = _as_call(summary, given, f"{entry.within}.{entry.key}", path)
                    yield from ((path, entry, row) for row in behaviour.roles if site.satisfies(row))


def _as_call(summary: Summary, given: Operand, within: str, path: str) -> CallSite:
    value, node = given
    if type(value.const) is str and value.const.lower() in _TRUTH:
        value = Value(const=_TRUTH[value.const.lower()])
    keywords = {"within": Operand(Value(const=within), node), "file": Operand(Value(const=path), node)}
    return CallSite(node, summary, "", None, [Operand(value, node)], keywords)


def _classes_in_fields(evidence: Evidence) -> Iterator[Setting]:
    """Fields that name one of the project's classes. The solver keeps no store of such a value."""
    program = evidence.program
    for cls in list(program.classes.all.values()):
        for name, value in cls.initial.items():
            if value.refs and type(value.refs[0]) is ClassInfo and (node := cls.fields[name].value):
                yield Setting(name, value, node, node.at, program.frame_around(cls).summary)


def _pair(site: CallSite, *, is_setter: bool) -> Setting | None:
    """What a call sets, given a name and a value, a setter's value, or the line of a header."""
    if type(site.node) is not ir.Call:
        return None
    args, at = site.args, site.node.at
    value, node = args[0]
    if len(args) > 1 and type(value.const) is str:
        return Setting(value.const, args[1].value, args[1].node, at, site.caller)
    if value.size == 2 and value.fields and 0 in value.fields and type(value.fields[0].const) is str:
        return Setting(value.fields[0].const, value.fields[1], node, at, site.caller)
    if len(args) == 1 and is_setter:
        return Setting(site.name[3:], value, node, at, site.caller)
    if ":" in (outline := value.outline) and (line := _HEADER_LINE.match(outline)):
        rest = outline[line.end() :]
        held = value.but(const=rest) if value.is_constant else value.but(text=rest)
        return Setting(line[1], held, node, at, site.caller)
    return None
