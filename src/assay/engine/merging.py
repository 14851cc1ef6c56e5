"""One set of facts from those of a project's parts. Each part reads the configuration, and two may share a module."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from assay.engine.facts import Facts, Flaw, Routine, Sink, in_order

_Item = TypeVar("_Item")


def merged(parts: Sequence[Facts]) -> Facts:
    if len(parts) == 1:
        return parts[0]
    sinks = _alike(
        (part.sinks for part in parts),
        lambda one: (one.file, one.line, one.column, one.end_line, one.end_column, one.rule),
    )
    flaws = _alike((part.flaws for part in parts), lambda one: (one.file, one.line, one.rule))
    entries = _alike((part.entry_points for part in parts), lambda one: (one.file, one.line, one.method, one.route))
    spots = _alike((part.blind_spots for part in parts), lambda one: one)
    return Facts(
        sinks=in_order(max(same, key=_evidence) for same in sinks),
        flaws=in_order(map(_best_informed, flaws)),
        entry_points=tuple(sorted((same[0] for same in entries), key=lambda entry: entry.file)),
        blind_spots=tuple(sorted((same[0] for same in spots), key=lambda spot: spot.file)),
        libraries=tuple(sorted({library for part in parts for library in part.libraries})),
        failures=dict(sorted(failure for part in parts for failure in part.failures.items())),
        outline=_outline(parts),
    )


def _alike(parts: Iterable[Iterable[_Item]], key: Callable[[_Item], Hashable]) -> list[list[_Item]]:
    """Each item, with those of other parts that stand for the same thing. A part's own items stay apart."""
    groups: dict[tuple[Hashable, int], list[_Item]] = {}
    for items in parts:
        counts: dict[Hashable, int] = {}
        for item in items:
            name = key(item)
            counts[name] = counts.get(name, 0) + 1
            groups.setdefault((name, counts[name]), []).append(item)
    return list(groups.values())


def _best_informed(same: list[Flaw]) -> Flaw:
    """In code, a part that has the callers is surer. In a configuration file, one that has the readers may doubt."""
    return (max if same[0].language else min)(same, key=lambda flaw: flaw.confidence)


def _evidence(sink: Sink) -> tuple[bool, bool, bool, float]:
    """A part in which nothing calls a function knows less of its sinks than a part with the callers."""
    return sink.reachability == "reachable", sink.origin != "parameter", sink.reachability == "unknown", sink.confidence


def _outline(parts: Sequence[Facts]) -> tuple[Routine, ...]:
    """Routines refer to each other by position, which changes."""

    def place(position: tuple[int, int]) -> tuple[str, int, int, str]:
        routine = parts[position[0]].outline[position[1]]
        return routine.file, routine.line, routine.end_line, routine.name

    positions = ([(which, index) for index in range(len(part.outline))] for which, part in enumerate(parts))
    groups = sorted(_alike(positions, place), key=lambda same: place(same[0])[:2])
    moved = {position: number for number, same in enumerate(groups) for position in same}

    def joined(same: list[tuple[int, int]]) -> Routine:
        routines = [(which, parts[which].outline[index]) for which, index in same]
        callees = {moved[which, index] for which, routine in routines for index in routine.callees}
        middleware = {moved[which, index] for which, routine in routines for index in routine.middleware}
        return replace(routines[0][1], callees=tuple(sorted(callees)), middleware=tuple(sorted(middleware)))

    return tuple(map(joined, groups))
