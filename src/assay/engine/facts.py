"""What the engine tells the rest of Assay about a program."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias, TypeVar

from msgspec import Struct

from assay.findings import Place, Step

Surface: TypeAlias = Literal["auto", "application", "library"]
Reachability: TypeAlias = Literal["reachable", "unknown", "safe"]
Origin: TypeAlias = Literal[
    "remote", "stored", "library", "archive", "local", "parameter", "error", "random", "identity"
]


class Site(Place, frozen=True, kw_only=True):
    """Code that may be a flaw of the catalog class `rule`.

    `text` is that code with white space collapsed and secrets masked. `reason` is one sentence that says why the engine
    believes what it does. `trace` ends at the site. `library` is the name of the spec that describes it, or empty.
    """

    rule: str
    function: str
    text: str
    language: str
    library: str
    reason: str
    confidence: float
    trace: tuple[Step, ...]
    routes: tuple[str, ...] = ()


_Site = TypeVar("_Site", bound=Site)


def in_order(sites: Iterable[_Site]) -> tuple[_Site, ...]:
    return tuple(
        sorted(sites, key=lambda one: (one.file, one.line, one.column, one.end_line, one.end_column, one.rule))
    )


class Sink(Site, frozen=True, kw_only=True):
    """A dangerous operation, once for each class. `origin` says where the data of its best trace comes from.

    `ways_in` has the route and handler of every way by which hostile data gets here. Where no route leads here, it has
    the outermost functions, with an empty route. `inputs` is the most pieces of a request that get here at once.
    """

    api: str
    reachability: Reachability
    origin: Origin | None
    ways_in: tuple[tuple[str, str], ...] = ()
    inputs: int = 0


class Flaw(Site, frozen=True, kw_only=True):
    """What a check found. `message` says what is wrong here."""

    message: str


class EntryPoint(Place, frozen=True, kw_only=True):
    """A row of the route table, located at its handler. `authentication` names what guards it."""

    method: str
    route: str
    handler: str
    framework: str
    authentication: tuple[str, ...]


class BlindSpot(Struct, frozen=True, kw_only=True):
    """Somewhere that the analysis could not follow, or followed with less precision."""

    file: str
    line: int
    kind: Literal["reflection", "dynamic-import", "syntax-error", "limit"]
    detail: str


class Routine(Struct, frozen=True, kw_only=True):
    """A function, from its first decorator on. `callees` and a handler's `middleware` index `Facts.outline`."""

    file: str
    name: str
    line: int
    end_line: int
    callees: tuple[int, ...] = ()
    middleware: tuple[int, ...] = ()


class Facts(Struct, frozen=True, kw_only=True):
    """Everything is sorted by file and position. `failures` maps each file whose analysis crashed to the cause."""

    sinks: tuple[Sink, ...]
    flaws: tuple[Flaw, ...]
    entry_points: tuple[EntryPoint, ...]
    blind_spots: tuple[BlindSpot, ...]
    libraries: tuple[str, ...]
    failures: dict[str, str]
    outline: tuple[Routine, ...] = ()
