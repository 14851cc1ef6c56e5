"""Tells a project's views from the code beside them, such as a server's, by what imports what."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from assay.engine import ir
from assay.engine.languages import JSX
from assay.engine.languages.javascript.linker import JavaScriptLinker
from assay.engine.languages.language import Unit
from assay.engine.lazy import Regex

# Next.js runs it before pages as well as handlers, though neither imports it.
_BEFORE_ALL = Regex(r"(^|/)(middleware|proxy)\.[jt]s$")
_SERVES = b"use server", b"getServerSideProps", b"@remix-run/", b"@react-router/"

_Graph = Mapping[str, list[str]]


def sides(modules: Sequence[ir.Module], documents: Mapping[str, str]) -> tuple[set[str], set[str]]:
    """The paths of what holds or imports JSX, and of all else. Each side comes with all that it imports."""
    linker = JavaScriptLinker(modules, documents)
    imports: dict[str, list[str]] = defaultdict(list)
    importers: dict[str, list[str]] = defaultdict(list)
    for module in modules:
        for specifier in module.mentions:
            if isinstance(unit := linker.resolve(module, specifier), Unit):
                imports[module.path].append(unit.modules[0].path)
                importers[unit.modules[0].path].append(module.path)
    before_all = [module.path for module in modules if _BEFORE_ALL.search(module.path)]
    showing = _reached((module.path for module in modules if JSX in module.mentions), importers)
    views = _reached([*showing, *before_all], imports)
    return views, _reached([*before_all, *(module.path for module in modules if module.path not in views)], imports)


def may_serve(module: ir.Module) -> bool:
    """Whether a function beside its views may be a handler of requests."""
    return any(word in module.source for word in _SERVES)


def _reached(starts: Iterable[str], graph: _Graph) -> set[str]:
    found = set(starts)
    pending = list(found)
    while pending:
        fresh = {path for path in graph.get(pending.pop(), ()) if path not in found}
        found |= fresh
        pending += fresh
    return found
