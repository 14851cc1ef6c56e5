"""The engine's call graph, looked up by line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice, takewhile

from assay.engine.facts import Routine

_SMALL_LINES = 4
_CONVERSION = re.compile(
    r"(?i)_*(?:repr|str|string|html|json|(?:to|as|marshal)_?(?:string|json|dict|array)|(?:json)?serialize)_*"
)


class CallGraph:
    def __init__(self, outline: Sequence[Routine]) -> None:
        self.routines = outline
        self._numbers = {routine: number for number, routine in enumerate(outline)}
        self._owners: dict[str, dict[int, Routine]] = {}
        self._parents: dict[Routine, Routine] = {}
        for routine in outline:
            owners = self._owners.setdefault(routine.file, {})
            parent = owners.get(routine.line)
            if parent and parent.end_line >= routine.end_line:
                self._parents[routine] = parent
                if routine.end_line - routine.line < _SMALL_LINES:
                    continue
            owners.update(dict.fromkeys(range(routine.line, routine.end_line + 1), routine))

    def at(self, file: str, line: int) -> Routine | None:
        """The innermost function around a line. A short callback counts as part of the function that holds it."""
        return self._owners.get(file, {}).get(line)

    def callees(self, routine: Routine) -> list[Routine]:
        """What it calls, itself or through the functions that it holds."""
        return [self.routines[number] for held in self._with_inner(routine) for number in held.callees]

    def middleware(self, routine: Routine) -> list[Routine]:
        return [self.routines[number] for number in routine.middleware]

    def callers(self, routine: Routine) -> list[Routine]:
        """What calls it, and the function that holds it."""
        return [*filter(None, [self._parents.get(routine)]), *self._callers.get(routine, ())]

    def conversions(self, routine: Routine) -> list[Routine]:
        """The methods of its class that turn an object into text or data, which are called without being named."""
        return self._conversions.get((routine.file, routine.name.rpartition(".")[0]), [])

    @cached_property
    def _conversions(self) -> dict[tuple[str, str], list[Routine]]:
        found: dict[tuple[str, str], list[Routine]] = {}
        for routine in self.routines:
            owner, _, name = routine.name.rpartition(".")
            if owner and _CONVERSION.fullmatch(name):
                found.setdefault((routine.file, owner), []).append(routine)
        return found

    def _with_inner(self, routine: Routine) -> Iterable[Routine]:
        later = (self.routines[number] for number in range(self._numbers[routine], len(self.routines)))
        return takewhile(lambda other: other.file == routine.file and other.end_line <= routine.end_line, later)

    @cached_property
    def _callers(self) -> dict[Routine, list[Routine]]:
        found: dict[Routine, list[Routine]] = {}
        for routine in self.routines:
            for number in routine.callees:
                found.setdefault(self.routines[number], []).append(routine)
        return found


def reach(
    start: Iterable[Routine], step: Callable[[Routine], Iterable[Routine]], depth: int, limit: int | None = None
) -> list[Routine]:
    """The first `limit` functions within `depth` steps of those at the `start`, nearest first."""
    level = list(start)
    seen = dict.fromkeys(level)
    own = len(seen)
    for _ in range(depth):
        level = list(dict.fromkeys(found for routine in level for found in step(routine) if found not in seen))
        seen.update(dict.fromkeys(level))
    return list(islice(seen, own, None if limit is None else own + limit))
