"""Tells a project's views from the code beside them, such as a server's, by what imports what."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set

from assay.engine import ir
from assay.engine.languages import JSX
from assay.engine.languages.javascript.linker import JavaScriptLinker
from assay.engine.languages.language import Unit
from assay.engine.lazy import Regex

# Next.js runs it before pages as well as handlers, though neither imports it.
_BEFORE_ALL = Regex(r"(^|/)(middleware|proxy)\.[jt]s$")
_SERVES = b"use server", b"getServerSideProps", b"@remix-run/", b"@react-router/"
_COMPONENTS = ".vue", ".svelte"

_Graph = Mapping[str, list[str]]


def sides(modules: Sequence[ir.Module], documents: Mapping[str, str], servers: Set[str]) -> tuple[set[str], set[str]]:
    """The paths of the views with what imports them, and of all else. Each side comes with all that it imports.

    What uses one of the libraries `servers` keeps the views that it renders itself, such as its e-mails.
    """
    linker, shown = JavaScriptLinker(modules, documents), {module.path for module in modules if is_view(module)}
    imports: dict[str, list[str]] = defaultdict(list)
    importers: dict[str, list[str]] = defaultdict(list)
    users: dict[str, list[str]] = defaultdict(list)
    for module in modules:
        for specifier in module.mentions:
            if isinstance(unit := linker.resolve(module, specifier), Unit):
                imports[module.path].append(unit.modules[0].path)
                importers[unit.modules[0].path].append(module.path)
            else:
                users[unit].append(module.path)
    serving = _reached((path for name in servers for path in users.get(name, ())), importers, avoiding=shown)
    showing = _reached(shown - _reached(serving, imports), importers)
    has_hook = any(name.partition(".")[0] == "next" for name in users)
    before_all = [module.path for module in modules if has_hook and _BEFORE_ALL.search(module.path)]
    views = _reached([*showing, *before_all], imports)
    others = [module.path for module in modules if module.path not in views]
    return views, _reached([*before_all, *others], imports)


def is_view(module: ir.Module) -> bool:
    return JSX in module.mentions or module.path.lower().endswith(_COMPONENTS)


def may_serve(module: ir.Module) -> bool:
    """Whether a function beside its views may be a handler of requests."""
    return any(word in module.source for word in _SERVES)


def _reached(starts: Iterable[str], graph: _Graph, avoiding: Set[str] = frozenset()) -> set[str]:
    found = set(starts)
    pending = list(found)
    while pending:
        fresh = {path for path in graph.get(pending.pop(), ()) if path not in found and path not in avoiding}
        found |= fresh
        pending += fresh
    return found
