"""Entry points: the functions that a framework calls with a request."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assay.engine import ir, threats
from assay.engine.lazy import Regex
from assay.engine.solver import access, decorators, handlers, library, openapi
from assay.engine.solver.frame import Frame
from assay.engine.solver.observations import CallSite, Operand, kind_of, texts
from assay.engine.solver.routers import Layer, Middleware, Mount, Placement, Router, is_item, joined, routers_in
from assay.engine.solver.symbols import ClassInfo, Closure, Namespace, Summary
from assay.engine.solver.values import NOTHING, Value
from assay.engine.specs import schema

if TYPE_CHECKING:
    from assay.engine.solver.namespaces import Scope
    from assay.engine.solver.program import Program

MAX_PLACEMENTS = 8
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_ANY_ACTION = "*"
_VARIABLE_PATH = Regex(r"[<{:*(\[\0]|^$")
_METHOD_AND_PATH = Regex(rf"({'|'.join(METHODS)}) +(.*)")


@dataclass(eq=False)
class Entry:
    """One declaration of a handler.

    `path` is relative to its `routers`. `site` is the call or decorator that declares it, and `before` the middleware
    and wrappers that the same call puts first. An entry that `is_middleware` is one of those. `cls` is the class that
    was declared, and `security` what a document says that it requires.
    """

    handler: Closure
    row: schema.Route
    path: str
    methods: tuple[str, ...]
    site: CallSite | None = None
    before: list[Layer] = field(default_factory=list)
    is_middleware: bool = False
    cls: ClassInfo | None = None
    security: tuple[str, ...] = ()
    routers: list[Router] = field(default_factory=list)
    summary: Summary | None = None

    @property
    def has_fixed_path(self) -> bool:
        return not _VARIABLE_PATH.search(self.path) and len(self.handler.decorators) == 1

    def placements(self) -> list[Placement]:
        """Its full paths, as they are shown. They are known once the whole program has been analysed."""
        if not self.site:
            return [Placement(self.path, (), ())]
        moment = self.handler.scope.program.routers.moment(self.site)
        # A function may have run both with a router that was seen being made, and with none.
        routers = [router for router in self.routers if router.home] or self.routers
        found = (placement for router in routers for placement in router.placements(self.path, moment))
        kept = islice(found, MAX_PLACEMENTS)
        return [one._replace(path=_shown(one.path)) if one.path or self.row.path != [] else one for one in kept]

    @cached_property
    def names(self) -> list[str]:
        """Each method with each full path."""
        return [f"{method} {one.path}" for one in self.placements() if one.path for method in self.methods]


def _shown(path: str) -> str:
    return "/" + path.replace(threats.HOLE, "…").removeprefix("^").removesuffix("$").removeprefix("/")


def _declare(program: Program, entry: Entry) -> None:
    if not entry.handler.function.body:
        return
    entry.is_middleware |= entry.row.hook
    if spelled := _METHOD_AND_PATH.fullmatch(entry.path):
        entry.methods, entry.path = (spelled[1],), spelled[2]
    key = entry.handler.function, entry.site and entry.site.node, entry.path, entry.methods, entry.row
    known = program.entries.setdefault(key, entry)
    if entry.site:
        program.routers.moment(entry.site)
        known.routers += [router for router in program.routers.receiving(entry.site) if router not in known.routers]
    if known is entry:
        program.handlers.add(entry.handler.function)
        program.waiting.append(entry)


def _path(site: CallSite, row: schema.Route) -> str:
    for value, node in site.select(row.path):
        for held in value.fields.values() if value.fields and kind_of(value) == "list" else [value]:
            if found := [text for text in texts(held) if text != "None"]:
                return found[0]
        if type(node) is ir.Call and len(node.args) == 1 and type(given := node.args[0]) is ir.Const:
            # A helper that is called in many ways is followed without its constants. It mostly adds a prefix.
            return threats.HOLE + given.value if type(given.value) is str and given.value.startswith("/") else ""
    return ""


def methods_in(text: str) -> tuple[str, ...]:
    words = re.split(r"[^A-Z]+", text.upper().replace("METHOD", ""))
    return tuple(method for method in METHODS if method in words)


def _methods(site: CallSite | None, row: schema.Route, name: str) -> tuple[str, ...]:
    """The methods that the declaration lists, else the one in its own name, else the spec's."""
    listed = ""
    for value, node in site.select(row.methods) if site else ():
        known = [text for held in (value, *(value.fields or {}).values()) for text in texts(held)]
        listed += " " + " ".join(known or [site.spelling(node)] if site else [])
    return methods_in(listed) or methods_in(re.sub(r"(?i)^do_?|mapping$", "", name)) or (row.method or "ANY",)


def _layers(site: CallSite, operands: schema.Operands, row: schema.Route) -> list[Layer]:
    """The operands other than the path, with lists and options taken apart."""
    path = [operand.value for operand in site.select(row.path) if texts(operand.value)][:1]
    found = []
    for value, node in site.select(operands):
        node = _entry_named(node, operands)
        if value.fields and not value.refs and not (row.by_name and handlers.is_method_pair(value)):
            items = node.items if type(node) is ir.Build and len(node.items) == len(value.fields) else None
            parts = zip(value.fields.values(), items or [node] * len(value.fields), strict=True)
            found += [Layer(held, item, site.caller) for held, item in parts]
        else:
            found.append(Layer(value, node, site.caller))
    return [layer for layer in found if not any(layer.value is value for value in path)]


def _entry_named(node: ir.Node, operand: schema.Operands) -> ir.Node:
    """The entry of a literal map that an operand such as `0.middleware` means."""
    if type(node) is not ir.Build or not node.keys or not isinstance(operand, str):
        return node
    entries = zip(node.keys, node.items, strict=True)
    return next((item for key, item in entries if type(key) is ir.Const and operand.endswith(f".{key.value}")), node)


def from_call(frame: Frame, site: CallSite, rows: list[schema.Route]) -> bool:
    """Do what a routing call does. The result says whether the functions that it was given are accounted for."""
    fitting = {row.does: row for row in reversed(rows) if site.satisfies(row)}
    if "router" in fitting and _fill(frame, site, fitting["router"]):
        return True
    nesting = fitting.get("use-next") or fitting.get("use") or fitting.get("mount")
    if nesting and _mount(frame, site, nesting):
        return True
    is_middleware = nesting is not None and nesting.does != "mount"
    if nesting and is_middleware:
        _use(frame.program, site, nesting, _layers(site, nesting.handlers, nesting))
    row = fitting.get("handle")
    if row is None:
        return False
    return sum(_handle(frame.program, one, row, is_middleware=is_middleware) for one in _declarations(site, row)) > 0


def _declarations(site: CallSite, row: schema.Route) -> Iterator[CallSite]:
    """The call, or one like it for each row of the table that it is given."""
    if row.table == []:
        yield site
    for value, node in site.select(row.table):
        rows = list((value.fields or {}).values())
        is_table = kind_of(value) == "list" and any(held.fields for held in rows)
        items = node.items if type(node) is ir.Build and len(node.items) == len(rows) else [node] * len(rows)
        for held, item in zip(rows, items, strict=True) if is_table else [(value, node)]:
            yield replace(site, args=[Operand(held, item)], keywords={})


def _handle(program: Program, site: CallSite, row: schema.Route, *, is_middleware: bool) -> bool:
    """Declare the functions and classes that a call is given. The last one handles the request."""
    given = _layers(site, row.handlers, row)
    within = program.routers.receiving(site)[0].within if row.by_name else None
    found = [handlers.handlers_of(layer, row, within) for layer in given]
    path, methods = _path(site, row), _methods(site, row, site.name)
    last = max((index for index, some in enumerate(found) if some), default=-1)
    others = [layer for layer in given if not layer.value.constants] + _layers(site, row.middleware, row)
    for index, layer in enumerate(given):
        before = [other for other in others if other is not layer]
        for named in handlers.classes_of(layer) if path else ():
            program.routers.classes.setdefault(named, (site, path))
        for closure, wrappers, cls, member in found[index]:
            entry = Entry(closure, row, path, methods, site, [*before, *wrappers], is_middleware or index < last, cls)
            _declare(program, _as_member(entry, member))
        for ref in layer.value.refs:
            # A wrapper is given the request as well.
            if type(ref) is Closure and (ref.function not in program.handlers or handlers.is_adapter(ref)):
                _declare(program, Entry(ref, row, path, methods, site, is_middleware=True))
    return last >= 0


def _as_member(entry: Entry, name: str) -> Entry:
    """The name of a class's method may give the request's method and the end of its path."""
    if name in entry.row.actions:
        method, _, rest = entry.row.actions[name].partition(" ")
        entry.methods, entry.path = (method,), joined(entry.path, rest)
    elif (named := _methods(None, entry.row, name))[0] in METHODS and name:
        entry.methods = named
    return entry


def routers_made(frame: Frame, site: CallSite, rows: list[schema.Route]) -> list[Router]:
    """The router that a routing call gives: a new one, or else its receiver."""
    if not rows or frame.dead:
        return []
    row = next((row for row in rows if row.does == "router" and site.satisfies(row)), None)
    if row is None and is_item(site):
        return frame.program.routers.receiving(site)
    if row is None:
        return routers_in(site.receiver.value) if site.receiver else []
    routers = frame.program.routers
    parent = routers.receiving(site)[0]
    # A router that is made from itself in a loop would nest without end.
    made = routers.known_as(site.node, frame.scope)
    if made is not parent:
        made.prefix, made.home = _path(site, row), Mount(parent, "", [], routers.moment(site))
        made.within = next((value for value, _ in site.select(row.within)), parent.within)
        made.middleware[site.node] = Middleware("", _layers(site, row.middleware, row), 0)
    return [made]


def _fill(frame: Frame, site: CallSite, row: schema.Route) -> bool:
    """Let the functions and modules that a new router is given declare its routes."""
    routers = frame.program.routers
    (made,) = routers_made(frame, site, [row])
    given = _layers(site, row.handlers, row)
    declaring = [ref for layer in given for ref in layer.value.refs if type(ref) is Closure]
    included = [routers.of_module(scope) for closure in declaring for scope in handlers.modules_loaded(closure)]
    included += [router for layer in given for router in _routers_of(frame, layer)]
    for inner in (*included, *(router for one in site.select(row.handlers) for router in _listed(frame, one))):
        inner.mounts[site.node] = Mount(made, "", [], routers.moment(site))
    own = Value((*(external.result() for external in site.externals), made))
    routers.groups.append(made)
    try:
        for closure in declaring:
            library.invoke(frame, site, closure, [own][: len(closure.function.params)])
    finally:
        routers.groups.pop()
    return bool(declaring)


def _listed(frame: Frame, operand: Operand) -> Iterator[Router]:
    """The routers in a literal list, also in lists inside it, and those whose routes are spread into it."""
    value, node = operand
    if type(node) is not ir.Build or node.keys is not None:
        return
    for held in (value.fields or {}).values():
        for inner in (held.fields or {}).values():
            yield from (router for router in routers_in(inner) if router.is_item)
    for item in node.items:
        if type(item) is ir.Op and item.op == "spread":
            if type(spread := item.operands[0]) is ir.Attr and access.is_place(spread):
                yield from routers_in(frame.eval(spread.obj))
        elif type(item) is ir.Call and (made := frame.program.routers.item_at(item)):
            yield made
        else:
            yield from _listed(frame, Operand(NOTHING, item))


def _routers_of(frame: Frame, layer: Layer) -> list[Router]:
    """The routers that an operand is, or was made from, or whose modules it names."""
    routers = frame.program.routers
    if found := routers_in(layer.value):
        return found
    for (value, node, _), _ in handlers.within(layer):
        found += routers_in(value)
        if type(node) is ir.Attr and access.is_place(node.obj) and not any(type(r) is Closure for r in value.refs):
            found += routers_in(frame.eval(node.obj))
        modules = [module for ref in value.refs if type(ref) is Namespace for module in ref.unit.modules[:1]]
        scopes = [frame.program.scopes[module.path] for module in modules if value is layer.value]
        scopes += handlers.modules_named(frame.scope, value.outline.rpartition(threats.HOLE)[2])
        found += map(routers.of_module, scopes)
    return found


def _mount(frame: Frame, site: CallSite, row: schema.Route) -> bool:
    routers, before, is_mounted = frame.program.routers, _layers(site, row.middleware, row), False
    parents = routers.receiving(site)
    for layer in _layers(site, row.handlers, row):
        mounted = [router for router in _routers_of(frame, layer) if router not in parents]
        wrappers = next((around for inner, around in handlers.within(layer) if routers_in(inner.value)), ())
        for router in mounted:
            is_mounted = True
            for parent in parents:
                mount = Mount(parent, _path(site, row), [*before, *wrappers], routers.moment(site))
                router.mounts[site.node, parent] = mount
        if not mounted:
            before = [*before, layer]
    return is_mounted


def _use(program: Program, site: CallSite, row: schema.Route, layers: list[Layer]) -> None:
    since = program.routers.moment(site) if row.does == "use-next" else 0
    files = [scope for path, scope in program.scopes.items() if re.search(row.files, path)] if row.files else None
    for router in program.routers.receiving(site) if files is None else map(program.routers.of_module, files):
        router.middleware[site.node] = Middleware(_path(site, row), layers, since)


def _decorating(sites: list[CallSite]) -> list[tuple[CallSite, schema.Route]]:
    return [
        (site, row)
        for site in sites
        if site.behaviour
        for row in {row.does: row for row in reversed(site.behaviour.routes) if site.satisfies(row)}.values()
    ]


def _first_path(declared: list[tuple[CallSite, schema.Route]]) -> str:
    return next(filter(None, (_path(site, row) for site, row in declared)), "")


def from_decorators(program: Program, handler: Closure) -> None:
    """The same decorators on the handler's class give the start of its path."""
    prefix = _first_path(_decorating(handler.owner.decorators)) if handler.owner else ""
    declared = _decorating(handler.decorators)
    for site in handler.decorators:
        for own in site.result.refs:
            if type(own) is Closure:
                routing, registers = decorators.purpose_of(own)
                declared += [(site, routing)] if routing else []
                if registers:
                    decorators.run(site, handler)
    is_middleware = any(row.does != "handle" for _, row in declared)
    for site, row in declared:
        if row.does == "handle":
            path = _path(site, row) or _first_path(declared)
            path = f"/{prefix.strip('/')}/{path.lstrip('/')}".rstrip("/") if prefix else path
            methods, before = _methods(site, row, site.name), _layers(site, row.middleware, row)
            if methods == ("ANY",) and any(_methods(other, its, other.name) != methods for other, its in declared):
                continue
            for one in _implementations(program, handler):
                entry = Entry(one, row, path, methods, site, before, is_middleware, one.owner)
                _declare(program, _under_its_class(program, entry) if _ANY_ACTION in row.actions else entry)
        else:
            name = ir.Name(handler.function.at, handler.function.name)
            _use(program, site, row, [Layer(Value((handler,)), name, site.caller)])


def _under_its_class(program: Program, action: Entry) -> Entry:
    """A decorator may add an action to a class that a routing call has given a path."""
    rest = action.row.actions[_ANY_ACTION].replace(_ANY_ACTION, action.path or action.handler.function.name)
    action.path = ""
    for cls, (site, path) in program.routers.classes.items():
        if action.cls in program.classes.lineage(cls):
            action.path, action.routers = joined(path, rest), program.routers.receiving(site)[:]
            break
    return action


def _implementations(program: Program, method: Closure) -> list[Closure]:
    """An interface may declare the route, and leave the handler to the classes that implement it."""
    if not method.owner or (method.function.body and method.owner.node.kind != "interface"):
        return [method]
    return program.classes.methods(method.owner, method.function.name, exact=False)


def from_class(program: Program, cls: ClassInfo) -> None:
    """Declare the methods of a class that derives from a framework's, but for those that a routing call has."""
    _from_marks(program, cls)
    bases = program.classes.external_bases(cls)
    if not bases:
        return
    if cls not in program.routers.classes and (helped := _routed_by_helpers(program).get(cls)):
        program.routers.classes[cls] = helped
        for entry in program.entries.values():
            if entry.cls is cls and not entry.path:
                entry.path = helped[1]
    site, path = program.routers.classes.get(cls) or next(
        ((site, _path(site, row)) for site, row in _decorating(cls.decorators)), (None, "")
    )
    specs, known = cls.definition.scope.specs, program.routers.rows
    if (key := (specs, *bases)) not in known:
        known[key] = [row for row in specs.routes if row.bases and any(base.is_one_of(row.bases) for base in bases)]
    for row in known[key]:
        for name, method in handlers.methods_of(cls, row):
            if method.function not in program.handlers:
                entry = Entry(method, row, path, _methods(None, row, name), site, cls=cls)
                _declare(program, _as_member(entry, name))


def _routed_by_helpers(program: Program) -> dict[ClassInfo, tuple[CallSite, str]]:
    """The classes that a module gives, with a path, to a function of the project that hands them to a routing call."""
    if program.routers.helped is None:
        program.routers.helped = {
            cls: (site, threats.HOLE + path)
            for scope in program.scopes.values()
            for site in reversed(scope.summary.calls)
            if site.callees and len(site.args) > 1
            if type(path := site.args[1].value.const) is str and path.startswith("/")
            if any(inner.behaviour and inner.behaviour.routes for inner in site.callees[0].calls)
            for cls in site.args[0].value.refs
            if type(cls) is ClassInfo
        }
    return program.routers.helped


def _from_marks(program: Program, cls: ClassInfo) -> None:
    """Declare the methods that a class marks with an attribute, as in `index.exposed = True`."""
    scope = cls.definition.scope
    for row in scope.specs.routes:
        if row.marked and _is_in_use(program, row):
            for name in re.findall(rf"(?m)^\s*(\w+)\.{re.escape(row.marked)} *= *True", scope.spelling(cls.node.at)):
                for method in cls.methods.get(name, ()):
                    _declare(program, Entry(method, row, "", _methods(None, row, name), cls=cls))


def _is_in_use(program: Program, row: schema.Route) -> bool:
    return all(program.imports_any(condition.imported) for condition in row.when if condition.imported)


def from_file(program: Program, scope: Scope) -> None:
    """Declare the exports of a file whose place in the tree is its route."""
    specs, known = scope.specs, program.routers.rows
    if specs not in known:
        known[specs] = [row for row in specs.routes if row.files and row.does == "handle" and _is_in_use(program, row)]
    for row in known[specs]:
        if match := re.search(row.files, scope.module.path):
            path = "/" + (match.groupdict().get("path") or "")
            for name in scope.module.names if scope.module.exports is None else scope.module.exports:
                if re.fullmatch(row.functions or ".*", name) and (cell := scope.binding(name)).scope:
                    exported = cell.scope.current(cell)
                    # A map holds several handlers, such as the actions of a page's forms.
                    held = exported.fields.values() if exported.fields and row.functions else ()
                    for ref in exported.refs or [ref for one in held for ref in one.refs]:
                        if type(ref) is Closure:
                            handler, wrappers = handlers.unwrapped(ref)
                            _declare(program, Entry(handler, row, path, _methods(None, row, name), None, [*wrappers]))


def from_documents(program: Program) -> None:
    """Declare the functions that OpenAPI documents name."""
    for scope in {scope.specs: scope for scope in program.scopes.values()}.values():
        row = next((row for row in scope.specs.routes if row.openapi and _is_in_use(program, row)), None)
        implementing = _implementing(program, scope, row) if row and row.bases else []
        if row is None or (row.bases and not implementing):
            continue
        for operation in _operations(program):
            if row.bases:
                name = re.sub(r"[\W_]+(.)", lambda found: found[1].upper(), operation.handler)
                owners = (cls for cls, interface in implementing if operation.belongs_to(interface))
                named = [one for cls in owners for one in cls.methods.get(name[:1].lower() + name[1:], ())]
            else:
                named = [ref for ref in handlers.lookup(scope, operation.handler).refs if type(ref) is Closure]
            for handler in named:
                cls, methods = handler.owner if row.bases else None, (operation.method,)
                _declare(program, Entry(handler, row, operation.path, methods, cls=cls, security=operation.security))


def _implementing(program: Program, scope: Scope, row: schema.Route) -> list[tuple[ClassInfo, str]]:
    """The classes that implement a generated interface which is not in the tree, each with the names of its bases."""
    own = [cls for cls in program.classes.all.values() if cls.node.bases and cls.definition.scope.specs is scope.specs]
    return [
        (cls, base.name.rpartition(".")[2])
        for cls, bases in zip(own, map(program.classes.external_bases, own), strict=True)
        if any(base.is_one_of(row.bases) for base in bases)
        for base in bases
    ]


def _operations(program: Program) -> Iterator[openapi.Operation]:
    for file, text in sorted(program.documents.items()):
        if "operationId" in text and file.endswith((".yaml", ".yml", ".json")):
            try:
                yield from list(openapi.operations(text))
            except (ValueError, RecursionError):
                program.failures[file] = "it is not valid YAML or JSON, so its operations were not analysed"
