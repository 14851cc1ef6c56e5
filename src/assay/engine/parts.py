"""Cuts a project into programs that share no data, so that each can have a core and a cache entry of its own.

A large project often has a server and code for the browser, with no call between them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from assay.engine import ir, specs
from assay.engine.intake.discovery import SourceFile
from assay.engine.languages import TEMPLATE
from assay.engine.lazy import Regex
from assay.engine.specs.table import expand

LEAST_BYTES = 400_000
"""Less source than this is analysed sooner than another process starts."""
LEAST_SHARE = 1 / 8
"""A second part that has less than this share of that is not worth a process."""
MOST_SHARED = 1 / 3
"""Two sides that have more than this share of the smaller in common are likely to share data as well."""
SCRIPTS = "javascript"
_VIEWS = ".jsx", ".tsx", ".vue", ".svelte"
# A call that may render a page on a server. The browser's libraries render elements, and give no name.
_RENDERS = Regex(
    rb"""(?:[rR]ender(?:File)?|\.view)\(\s*["'`]|\b(?:res|response|reply|ctx)\.(?:render|view)\(|renderFile"""
)


def split(modules: Sequence[ir.Module], documents: Mapping[str, str]) -> list[list[ir.Module]]:
    """A module that two programs import is in both."""
    scripts = [module for module in modules if module.language == SCRIPTS]
    rest = [module for module in modules if module.language != SCRIPTS]
    back_end = [module for module in rest if module.language != TEMPLATE]
    # Pages stay with the back end, so scripts that may render them are not cut off.
    if _are_worth_cutting(scripts, back_end) and not (len(back_end) < len(rest) and any(map(_renders, scripts))):
        return [rest, scripts]
    return _views_apart(scripts, rest, documents) or [list(modules)]


def may_have_two_large(sources: Sequence[SourceFile]) -> bool:
    """A guess that can be made before parsing."""
    scripts = [source for source in sources if source.language == SCRIPTS or source.path.lower().endswith(_VIEWS)]
    own = sum(len(source.text) for source in scripts)
    back_end = sum(len(source.text) for source in sources if source.language not in (TEMPLATE, SCRIPTS))
    has_views = any(source.path.lower().endswith(_VIEWS) for source in scripts)
    return min(own, back_end) >= LEAST_BYTES or (has_views and own >= 2 * LEAST_BYTES)


def _are_worth_cutting(first: list[ir.Module], second: list[ir.Module]) -> bool:
    smaller, larger = sorted(map(size, (first, second)))
    return larger >= LEAST_BYTES and smaller >= LEAST_SHARE * LEAST_BYTES


def _views_apart(
    scripts: list[ir.Module], rest: list[ir.Module], documents: Mapping[str, str]
) -> list[list[ir.Module]] | None:
    if size(scripts) < 2 * LEAST_BYTES:
        return None
    from assay.engine.languages.javascript.sides import is_view, may_serve, sides

    if not any(map(is_view, scripts)):
        return None
    paths = sides(scripts, documents, _servers())
    views, others = ([module for module in scripts if module.path in side] for side in paths)
    smaller, shared = min(size(views), size(others)), size(views) + size(others) - size(scripts)
    if smaller < LEAST_BYTES or shared > MOST_SHARED * smaller or (rest and any(map(_renders, views))):
        return None
    # Checks compare a route with the others, so routes are not parted.
    if any(map(may_serve, views)):
        return None
    return [views, others + rest]


def _servers() -> set[str]:
    """The libraries with which code declares its routes, as opposed to those that find them by the files' places."""
    routing = (spec for spec in specs.shipped(SCRIPTS).values() if spec.routes)
    names = {name for spec in routing if not any(row.files for row in spec.routes) for name in expand(spec.packages)}
    return names - {"graphql"}  # its clients import it too


def size(modules: Iterable[ir.Module]) -> int:
    return sum(len(module.source) for module in modules)


def _renders(module: ir.Module) -> bool:
    source = module.source
    return (b"ender" in source or b".view(" in source) and bool(_RENDERS.search(source))
