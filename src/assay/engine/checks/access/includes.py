"""The files that a page runs before its own code, in a language whose pages are scripts."""

from __future__ import annotations

from assay.engine.solver.namespaces import Scope

MAX_FILES = 40


def included_by(page: Scope) -> tuple[list[Scope], bool]:
    """What it includes, at any depth, and whether all of that was found."""
    found, is_whole = [page], True
    for scope in found:
        for specifier in (one for one in scope.module.wildcards if "/" in one):
            unit = scope.resolve(specifier)
            modules = () if isinstance(unit, str) or len(found) > MAX_FILES else unit.modules
            is_whole = is_whole and bool(modules)
            found += [one for module in modules if (one := page.program.scopes[module.path]) not in found]
    return found[1:], is_whole
