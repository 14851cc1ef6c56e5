"""Routers: the objects that routes are declared on, how they nest, and the middleware that they run."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from assay.engine import ir
from assay.engine.solver.symbols import ClassInfo, Summary
from assay.engine.solver.values import Value
from assay.engine.specs import schema
from assay.engine.specs.table import External

if TYPE_CHECKING:
    from assay.engine.solver.decorators import Purpose
    from assay.engine.solver.namespaces import Scope
    from assay.engine.solver.observations import CallSite

MAX_NESTING = 8


class Layer(NamedTuple):
    """Something that a request passes on its way to a handler, as `node` names it in the code of `caller`."""

    value: Value
    node: ir.Node
    caller: Summary


class Middleware(NamedTuple):
    """Layers for the routes under `prefix` that are declared after the moment `since`."""

    prefix: str
    layers: list[Layer]
    since: int


class Mount(NamedTuple):
    parent: Router
    prefix: str
    layers: list[Layer]
    moment: int


class Placement(NamedTuple):
    """A full path, and what a request for it passes. Layers and routers are listed from the outermost in."""

    path: str
    layers: tuple[Layer, ...]
    routers: tuple[Router, ...]


@dataclass(eq=False)
class Router:
    """It travels among the refs of a value. `home` is where it was made, which counts unless it is mounted.

    `within` is the namespace or the class in which the names of its handlers are looked up. One that `is_item` stands
    for a single declaration, which a list may carry into another router.
    """

    scope: Scope
    prefix: str = ""
    within: Value | None = None
    is_item: bool = False
    home: Mount | None = None
    mounts: dict[Hashable, Mount] = field(default_factory=dict)
    middleware: dict[Hashable, Middleware] = field(default_factory=dict)

    def placements(self, path: str, moment: int, depth: int = 0) -> Iterator[Placement]:
        """Where a route ends up that was declared on this router at `moment`."""
        layers = tuple(
            layer
            for used in self.middleware.values()
            if used.since <= moment and path.lstrip("/").startswith(used.prefix.strip("/*"))
            for layer in used.layers
        )
        path = joined(self.prefix, path)
        mounts = list(self.mounts.values()) or ([self.home] if self.home else [])
        if not mounts or depth == MAX_NESTING:
            yield Placement(path, layers, (self,))
            return
        for mount in mounts:
            for outer in mount.parent.placements(joined(mount.prefix, path), mount.moment, depth + 1):
                routers = outer.routers if self.is_item else (*outer.routers, self)
                yield Placement(outer.path, (*outer.layers, *mount.layers, *layers), routers)


def joined(prefix: str, path: str) -> str:
    """Two parts of a path, with one slash between them and no anchors."""
    if not prefix or not path:
        return prefix or path
    return f"{prefix.removesuffix('$').rstrip('/')}/{path.removeprefix('^').lstrip('/')}"


def routers_in(value: Value) -> list[Router]:
    return [ref for ref in value.refs if type(ref) is Router]


def is_item(site: CallSite) -> bool:
    """Whether a library's function makes an item for a list of routes, which is either a route or a further list."""
    held = site.receiver.value.refs if site.receiver else None
    if not site.behaviour or (held is not None and not any(type(r) is External and not r.is_object for r in held)):
        return False
    return {row.does for row in site.behaviour.routes} == {"handle", "mount"}


class Routers:
    """All routers. `groups` are those whose declaring functions are running, and `classes` where classes are routed."""

    def __init__(self) -> None:
        self.groups: list[Router] = []
        self.classes: dict[ClassInfo, tuple[CallSite, str]] = {}
        self.helped: dict[ClassInfo, tuple[CallSite, str]] | None = None
        # The rows of the specs that apply to a language's files, or to classes with certain bases.
        self.rows: dict[Hashable, list[schema.Route]] = {}
        self.decorators: dict[ir.Function, Purpose] = {}
        self.adapters: dict[ir.Function, bool] = {}
        self._all: dict[Hashable, Router] = {}
        self._moments: dict[ir.Node, int] = {}

    def moment(self, site: CallSite) -> int:
        """Numbers the routing calls in the order in which they first ran."""
        return self._moments.setdefault(site.node, len(self._moments) + 1)

    def known_as(self, key: Hashable, scope: Scope) -> Router:
        return self._all.get(key) or self._all.setdefault(key, Router(scope))

    def item_at(self, node: ir.Node) -> Router | None:
        found = self._all.get(node)
        return found if found and found.is_item else None

    def of_module(self, scope: Scope) -> Router:
        return self.known_as(scope, scope)

    def receiving(self, site: CallSite) -> list[Router]:
        """The routers that a call acts on. An object whose making was not seen is known by its name in the file."""
        scope, receiver = site.caller.closure.scope, site.receiver
        if receiver and (found := routers_in(receiver.value)):
            return found
        if self.groups:
            return self.groups[-1:]
        if is_item(site):
            item = self.known_as(site.node, scope)
            item.is_item, item.home = True, Mount(self.of_module(scope), "", [], self.moment(site))
            return [item]
        if receiver and all(type(ref) is not External or ref.is_object for ref in receiver.value.refs):
            return [self.known_as((scope, site.spelling(receiver.node)), scope)]
        return [self.of_module(scope)]
