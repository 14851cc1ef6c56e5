"""Entry points: the functions that a framework calls with a request."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from assay.engine import ir, threats
from assay.engine.solver import origins
from assay.engine.solver.frame import Frame
from assay.engine.solver.observations import CallSite, Operand, is_named, texts
from assay.engine.solver.symbols import ClassInfo, Closure, Summary, class_of
from assay.engine.solver.values import Value, carrying
from assay.engine.specs import schema

if TYPE_CHECKING:
    from assay.engine.solver.namespaces import Scope
    from assay.engine.solver.program import Program

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_VARIABLE_PATH = re.compile(r"[<{:*(\[\0]|^$")


@dataclass(eq=False)
class Entry:
    """One declaration of a handler.

    `site` is the call or decorator that declares it, and `before` the middleware that the same call puts first. An
    entry that `is_middleware` is one of those.
    """

    handler: Closure
    row: schema.Route
    path: str
    methods: tuple[str, ...]
    site: CallSite | None = None
    before: list[Operand] = field(default_factory=list)
    is_middleware: bool = False
    summary: Summary | None = None

    @property
    def has_fixed_path(self) -> bool:
        return not _VARIABLE_PATH.search(self.path) and len(self.handler.decorators) == 1


def _declare(program: Program, entry: Entry) -> None:
    key = entry.handler.function, entry.site and entry.site.node, entry.path, entry.row
    if entry.handler.function.body and key not in program.entries:
        program.entries[key] = entry
        program.handlers.add(entry.handler.function)
        program.waiting.append(entry)


def _path(site: CallSite, row: schema.Route) -> str:
    for value, _ in site.select(row.path):
        for held in value.fields.values() if value.fields else [value]:
            if found := texts(held):
                return found[0]
    return ""


def _methods(site: CallSite | None, row: schema.Route, name: str) -> tuple[str, ...]:
    """The methods that the declaration lists, else the one in its own name, else the spec's."""
    listed = " ".join(site.spelling(node) for _, node in site.select(row.methods)) if site else ""
    for text in (listed, re.sub(r"(?i)^do_?|mapping$", "", name)):
        if found := tuple(method for method in _METHODS if method in re.split(r"[^A-Z]+", text.upper())):
            return found
    return (row.method or "ANY",)


def from_call(frame: Frame, site: CallSite, rows: list[schema.Route]) -> bool:
    """Declare the functions and classes that a routing call is given. The last one handles the request."""
    row = next(filter(site.satisfies, rows), None)
    given = [
        Operand(held, node)
        for value, node in site.select("*")
        for held in (value.fields.values() if value.fields and not value.refs else [value])
        if held.refs or not (held.constants or held.text)
    ]
    if row is None or not given:
        return False
    path, methods = _path(site, row), _methods(site, row, site.name)
    last = max(
        (index for index, operand in enumerate(given) if _handlers(frame.program, operand.value, row)), default=-1
    )
    for index, operand in enumerate(given):
        for handler, method in _handlers(frame.program, operand.value, row):
            before = given[:index] + (given[index + 1 :] if index == last else [])
            _declare(frame.program, Entry(handler, row, path, method or methods, site, before, index < last))
    return last >= 0


def _handlers(program: Program, value: Value, row: schema.Route) -> list[tuple[Closure, tuple[str, ...]]]:
    found: list[tuple[Closure, tuple[str, ...]]] = []
    for ref in value.refs:
        if type(ref) is Closure:
            found.append((ref, ()))
        elif row.functions and (cls := class_of(ref)):
            found += [(method, _methods(None, row, name)) for name, method in _fitting_methods(program, cls, row)]
    return found


def _fitting_methods(program: Program, cls: ClassInfo, row: schema.Route) -> list[tuple[str, Closure]]:
    names = dict.fromkeys(name for above in program.classes.lineage(cls) for name in above.methods)
    return [
        (name, method)
        for name in names
        if name != ir.INIT and re.fullmatch(row.functions or ".*", name)
        for method in program.classes.methods(cls, name, exact=True)
        if row.functions or method.function.public
    ]


def _decorating(decorators: list[CallSite]) -> list[tuple[CallSite, schema.Route]]:
    rows = ((site, next(filter(site.satisfies, site.behaviour.routes), None)) for site in decorators if site.behaviour)
    return [(site, row) for site, row in rows if row]


def from_decorators(program: Program, handler: Closure) -> None:
    """The same decorators on the handler's class give the start of its path."""
    outer = _decorating(handler.owner.decorators) if handler.owner else []
    prefix = next(filter(None, (_path(site, row) for site, row in outer)), "")
    declared = _decorating(handler.decorators)
    shared_path = next(filter(None, (_path(site, row) for site, row in declared)), "")
    for site, row in declared:
        path = _path(site, row) or shared_path
        path = f"/{prefix.strip('/')}/{path.lstrip('/')}".rstrip("/") if prefix else path
        _declare(program, Entry(handler, row, path, _methods(site, row, site.name), site))


def from_class(program: Program, cls: ClassInfo) -> None:
    """Declare the methods of a class that derives from a framework's, unless a routing call has named the class."""
    if not program.classes.external_bases(cls):
        return
    for row in cls.definition.scope.specs.routes:
        if row.bases and is_named(cls.value, row.bases):
            for name, method in _fitting_methods(program, cls, row):
                if method.function not in program.handlers:
                    _declare(program, Entry(method, row, "", _methods(None, row, name)))


def from_file(program: Program, scope: Scope) -> None:
    """Declare the exports of a file whose place in the tree is its route."""
    for row in scope.specs.routes:
        if row.files and (match := re.search(row.files, scope.module.path)):
            if any(condition.imported and not program.imports_any(condition.imported) for condition in row.when):
                continue
            for name in scope.module.names if scope.module.exports is None else scope.module.exports:
                if re.fullmatch(row.functions or ".*", name) and (cell := scope.binding(name)).scope:
                    for ref in cell.scope.current(cell).refs:
                        if type(ref) is Closure:
                            path = "/" + (match.groupdict().get("path") or "")
                            _declare(program, Entry(ref, row, path, _methods(None, row, name)))


def inputs(program: Program, entry: Entry) -> dict[str, Value]:
    """What the framework passes to a handler."""
    handler, row = entry.handler, entry.row
    frame = program.frame_in(handler.scope)
    frame.closure = handler
    harmless = set(re.findall(row.harmless, entry.path)) if row.harmless else set()
    given = {}
    for index, param in enumerate(handler.function.params):
        if index < len(row.params):
            given[param.name] = origins.described(frame, row.params[index], param.at)
        elif row.inputs and not _is_injected(frame, param, row):
            adds = threats.marks_of_key(param.name)
            taint = origins.taint(handler, param.at, "remote", (param, param.name), adds)
            is_harmless = param.name in harmless
            given[param.name] = origins.harmless(frame, param.at, [taint]) if is_harmless else carrying([taint])
    return given


def _is_injected(frame: Frame, param: ir.Param, row: schema.Route) -> bool:
    """Whether the framework fills a parameter with an object of its own, rather than from the request."""
    for node in (param.type, param.default, *param.decorators):
        if node and row.injected:
            named = origins.type_of(frame, frame.scope, node.func if type(node) is ir.Call else node)
            if is_named(named, row.injected):
                return True
    return False
