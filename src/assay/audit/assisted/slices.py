"""Which lines an agent is shown for a candidate."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from assay.agents.files import MAX_LINE_LENGTH
from assay.agents.graph import CallGraph, reach
from assay.agents.request import digest, estimate_tokens
from assay.audit.assisted.code import Code, Span
from assay.audit.decisions import Depth
from assay.engine.facts import Routine
from assay.engine.languages import TEMPLATE, language_of

Slice: TypeAlias = frozenset[tuple[str, int]]
"""Lines, by file and number. None is blank."""

_WHOLE_FILE = 250
_WHOLE_TEMPLATE = 120
_WHOLE_FUNCTION = 120
_WHOLE_TOP_LEVEL = 60
_CALLEE_LINES = 60
_MARGIN = {"file": 30, "function": 30, "slice": 8}
_TEMPLATE_MARGIN = 3
_MAX_CALLEES = 12
_MAX_CALLERS = 4
_MAX_CONVERSIONS = 4
_MAX_MENTIONS, _MENTION_MARGIN = 3, 3
_NAME = re.compile(r"[^\W\d]\w*")


class Slicer:
    """Depth `slice` is the lines around each place, `function` adds the functions next to them in the call graph and
    the top level of their files, and `file` adds the rest of each short file that has a place."""

    def __init__(self, code: Code, graph: CallGraph) -> None:
        self.code, self.graph = code, graph
        self._top_levels: dict[str, list[int]] = {}
        self._mentions: dict[str, Slice] = {}

    def around(self, places: Sequence[Span], depth: Depth, *, callee_depth: int = 1, callers: bool = False) -> Slice:
        graph = self.graph
        spans = [span for place in places for span in self._near(place, depth)]
        routines = [routine for place in places if (routine := graph.at(place.file, place.line))]
        above = reach(routines, graph.callers, 3, _MAX_CALLERS) if callers and depth != "slice" else []
        others = [*above, *reach([*routines, *above], graph.middleware, 1, _MAX_CALLEES)]
        if depth != "slice":
            others += reach(routines, graph.callees, callee_depth, _MAX_CALLEES)
            others += reach([*routines, *others], graph.conversions, 1, _MAX_CONVERSIONS)
        lines = self.of(*spans, *(_head(routine, _CALLEE_LINES) for routine in others))
        if depth == "slice":
            return lines
        files = [file for file in dict.fromkeys(place.file for place in places) if _is_source(file)]
        if depth == "file":
            pages = (place.file for place in places if len(self.code.lines(place.file)) <= _WHOLE_TEMPLATE)
            lines = lines.union(*map(self.whole, dict.fromkeys((*files, *pages))))
        names = {name for file, line in lines for name in _NAME.findall(self.code.lines(file)[line - 1])}
        return lines.union(*(self._top_level(file, names) for file in files))

    def whole(self, file: str) -> Slice:
        """All of a short file, and none of a long one."""
        return self.of(Span(file, 1, _WHOLE_FILE)) if len(self.code.lines(file)) <= _WHOLE_FILE else frozenset()

    def mentions(self, file: str) -> Slice:
        """The source lines that name a file of data or settings. They show whether the application loads it."""
        if file not in self._mentions:
            name = posixpath.basename(file)
            wanted, whole = name.encode(), re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w.-])")
            naming = sorted(path for path, source in self.code.files.analysed.items() if wanted in source)
            spans = (
                Span(path, max(number - _MENTION_MARGIN, 1), number + _MENTION_MARGIN)
                for path in naming
                for number, line in enumerate(self.code.lines(path), 1)
                if whole.search(line)
            )
            self._mentions[file] = self.of(*islice(spans, _MAX_MENTIONS))
        return self._mentions[file]

    def of(self, *spans: Span) -> Slice:
        return frozenset(
            (span.file, number)
            for span in spans
            for number, line in enumerate(self.code.lines(span.file)[span.line - 1 : span.end_line], span.line)
            if line.strip()
        )

    def tokens(self, lines: Iterable[tuple[str, int]]) -> int:
        return estimate_tokens("\n".join(self._numbered(file, number) for file, number in lines))

    def fingerprint(self, lines: Slice) -> str:
        """A hash of the content, which moving it does not change."""
        texts = ((file, self.code.lines(file)[number - 1].rstrip()) for file, number in sorted(lines))
        return digest([(file, text) for file, text in texts if text])

    def render(self, lines: Slice) -> str:
        return "\n".join(self._rendered(lines)).strip()

    def _rendered(self, lines: Slice) -> Iterator[str]:
        files: dict[str, list[int]] = {}
        for file, number in sorted(lines):
            files.setdefault(file, []).append(number)
        for file, numbers in files.items():
            yield f"\n## {file}"
            text, shown = self.code.lines(file), 0
            for number in (*numbers, len(text) + 1):
                if any(line.strip() for line in text[shown : number - 1]):
                    yield "..."
                if number <= len(text):
                    yield self._numbered(file, number)
                shown = number

    def _numbered(self, file: str, number: int) -> str:
        line = self.code.lines(file)[number - 1].rstrip()
        return f"{number}| {line[:MAX_LINE_LENGTH]}{' (line cut)' if len(line) > MAX_LINE_LENGTH else ''}"

    def _near(self, place: Span, depth: Depth) -> Iterator[Span]:
        routine = self.graph.at(place.file, place.line)
        margin = _MARGIN[depth] if _is_source(place.file) else _TEMPLATE_MARGIN
        first, last = max(place.line - margin, 1), min(place.end_line, place.line + _WHOLE_FUNCTION) + margin
        if routine is None or not _is_source(place.file):
            yield Span(place.file, first, last)
        elif depth != "slice" and routine.end_line - routine.line < _WHOLE_FUNCTION:
            yield Span(routine.file, routine.line, routine.end_line)
        else:
            yield _head(routine, 3)
            yield Span(place.file, max(first, routine.line), min(last, routine.end_line))

    def _top_level(self, file: str, names: set[str]) -> list[tuple[str, int]]:
        """Imports, constants and settings. Of a long top level, only the lines that declare one of `names`."""
        text = self.code.lines(file)
        if file not in self._top_levels:
            numbered = enumerate(text, 1)
            self._top_levels[file] = [at for at, line in numbered if line.strip() and not self.graph.at(file, at)]
        numbers = self._top_levels[file]
        if len(numbers) > _WHOLE_TOP_LEVEL:
            numbers = [at for at in numbers if names.intersection(_NAME.findall(text[at - 1].partition("=")[0])[-1:])]
        return [(file, number) for number in numbers[:_WHOLE_TOP_LEVEL]]


def _head(routine: Routine, lines: int) -> Span:
    return Span(routine.file, routine.line, min(routine.end_line, routine.line + lines - 1))


def _is_source(file: str) -> bool:
    return language_of(file) != TEMPLATE
