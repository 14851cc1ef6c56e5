"""Which functions are a library's public API, whose parameters are then untrusted."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from assay.engine import ir
from assay.engine.lazy import Regex
from assay.engine.solver.namespaces import Scope
from assay.engine.solver.program import Program
from assay.engine.solver.symbols import ClassInfo, Closure, Instance
from assay.engine.solver.values import NOTHING, Value

FILES_PER_ROUTE = 100
_SAMPLE = Regex(
    r"(?i)(^|/)_?(docs?|examples?|samples?|demos?|benchmarks?|scripts|tools)/"
    r"|(^|/)(example|sample|demo|dev-?server|gulpfile|gruntfile|webpack\.[\w.]+)\.[cm]?[jt]s$"
)
_UNOFFERED = Regex(r"_|on[a-z]{4}|on[A-Z]")  # private, or an event's handler


def libraries(program: Program) -> list[Scope]:
    """The modules that others import."""
    if program.surface == "application":
        return []
    # Whatever its manifest says, code that declares routes of its own, outside its samples, is an application.
    # A few routes in a large tree are a side matter, such as a page for its status.
    served = [entry.handler.module for entry in program.entries.values() if entry.path]
    aside = {path for path in {module.path for module in served} if _is_beside_library(program.scopes[path])}
    routes = Counter(
        module.language for module in served if module.path not in aside and not _SAMPLE.search(module.path)
    )
    files = Counter(scope.module.language for scope in program.scopes.values())
    serving = {language for language, count in routes.items() if count * FILES_PER_ROUTE >= files[language]}
    return [
        scope
        for scope in program.scopes.values()
        if program.surface == "library"
        or (
            scope.module.language not in serving
            and scope.module.path not in aside
            and not _SAMPLE.search(scope.module.path)
            and scope.linker.is_library(scope.module)
        )
    ]


def _is_beside_library(server: Scope) -> bool:
    """Whether a script at the root is there to show the package: the package's main module makes no use of it."""
    if "/" in server.module.path or isinstance(main := server.resolve("./"), str) or len(main.modules) != 1:
        return False
    name = server.module.path.rpartition(".")[0]
    imported = re.compile(rb"""['"]\.[./]*/%s(?:\.\w+)?['"]""" % re.escape(name.encode()))
    modules = (scope.module for scope in server.program.scopes.values())
    return main.modules[0] is not server.module and not any(imported.search(module.source) for module in modules)


def public_functions(program: Program, scopes: list[Scope]) -> list[Closure]:
    found = {closure.function: closure for scope in scopes for closure in _exported(scope)}
    if with_prototypes := {scope for scope in scopes if scope.specs.has_prototypes}:
        for closure in _attached(program, with_prototypes):
            found.setdefault(closure.function, closure)
    return [closure for function, closure in found.items() if function not in program.handlers]


def _attached(program: Program, scopes: set[Scope]) -> Iterator[Closure]:
    """The functions that code has so far put in a field of any object: a global, a plug-in, a method of its own."""
    for summary in program.all_summaries():
        for site in summary.calls if summary.closure.scope in scopes else ():
            if type(site.node) is ir.Assign and len(site.args) == 2:
                key, value = (operand.value for operand in site.args)
                if type(key.const) is str and not _UNOFFERED.match(key.const):
                    yield from (closure for closure in functions_in(value) if closure.scope in scopes)


def is_for_others(uncalled: Closure) -> bool:
    """Whether a function that its library never calls is there for users, as where objects are built by hand."""
    function = uncalled.function
    is_offered = function.name and function.params and function.public and not _UNOFFERED.match(function.name)
    is_callback = uncalled.frame and uncalled.frame.closure.owner  # a method made it, and did not give it back
    return bool(is_offered) and not is_callback and uncalled.scope.specs.has_prototypes


def _exported(scope: Scope) -> Iterator[Closure]:
    module = scope.module
    for name in module.names if module.exports is None else module.exports:
        if name not in scope.imports:
            yield from functions_in(scope.current(scope.own(name)))


def functions_in(value: Value) -> Iterator[Closure]:
    """The public functions that someone who holds `value` can call."""
    for ref in value.refs:
        if type(ref) is Closure:
            cls = ref.scope.program.classes.all.get(ref.function)
            yield from _methods(cls) if cls else [ref] if ref.function.public and ref.function.body else ()
        elif type(ref) is Instance and ref.cls.definition.scope.specs.has_prototypes:
            yield from (method for method in _methods(ref.cls) if method not in ref.cls.methods.get(ir.INIT, ()))
        elif type(ref) is ClassInfo and ref.node.public:
            yield from _methods(ref)
            for name, field in ref.fields.items():
                if type(field.value) is ir.Class:
                    yield from functions_in(ref.definition.scope.program.classes.initial(ref, name) or NOTHING)
    for held in (value.fields or {}).values():
        for closure in functions_in(held):
            is_method = closure in held.refs and not closure.owner and ir.SELF in closure.function.locals
            yield replace(closure, receiver=value) if is_method else closure


def _methods(cls: ClassInfo) -> list[Closure]:
    methods = (method for overloads in cls.methods.values() for method in overloads)
    return [method for method in methods if method.function.public and method.function.body and method.function.params]
