"""Which tables a request can write to. Stored data is hostile only if someone hostile could have stored it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from assay.engine.solver.program import Program
from assay.engine.solver.symbols import Closure, Summary
from assay.engine.solver.taints import Taint
from assay.engine.solver.values import UNKNOWN, Value

_READS = re.compile(r"(?is)\bselect\b.*?\bfrom\s+[`\"\[]?(\w+)|\bjoin\s+[`\"\[]?(\w+)")
_WRITES = re.compile(r"(?i)^\s*(?:(?:insert|replace)(?:\s+\w+){0,2}\s+into|update)\s+[`\"\[]?(\w+)")


def _texts(summary: Summary) -> Iterator[str]:
    for site in summary.calls:
        for value, _ in site.args:
            if text := value.const if type(value.const) is str else value.text:
                yield text


class Storage:
    """`is_served` tells whether a request can lead to one of the given summaries."""

    def __init__(self, program: Program, is_served: Callable[[Iterable[Summary]], bool]) -> None:
        self._program, self._is_served = program, is_served

    @cached_property
    def _writers(self) -> dict[str, list[Summary]]:
        found: dict[str, list[Summary]] = {}
        for summary in self._program.all_summaries():
            for written in filter(None, map(_WRITES.match, _texts(summary))):
                found.setdefault(written[1].lower(), []).append(summary)
        return found

    @cached_property
    def _by_closure(self) -> dict[Closure, list[Summary]]:
        found: dict[Closure, list[Summary]] = {}
        for summary in self._program.all_summaries():
            found.setdefault(summary.closure, []).append(summary)
        return found

    def is_out_of_reach(self, source: Taint) -> bool:
        """Whether the function that read `source` reads only tables that are filled, out of any request's reach."""
        readers = self._by_closure.get(source.where, [])
        reads = (match for summary in readers for text in _texts(summary) for match in _READS.finditer(text))
        tables = {(match[1] or match[2]).lower() for match in reads}
        return bool(tables) and all(
            (writers := self._writers.get(table))
            # What a script or a top level writes may be only the first rows, with the rest written in ways not seen.
            and all(writer is not writer.closure.scope.summary and _takes_data(writer) for writer in writers)
            and not self._is_served(writers)
            for table in tables
        )


def _takes_data(writer: Summary) -> bool:
    """Whether it fills the table from something, as opposed to seeding it with fixed rows."""
    return any(
        len(site.args) > 1 and _WRITES.search(site.args[0].value.outline) and not _is_fixed(site.args[1].value)
        for site in writer.calls
    )


def _is_fixed(value: Value) -> bool:
    return all(map(_is_fixed, value.fields.values())) if value.fields else value.const is not UNKNOWN
