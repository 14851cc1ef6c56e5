"""Parses a file, so that a slip such as an unclosed bracket costs its own statement and not the code after it.

The parser's own recovery often gives up on the rest of a file. Indentation still shows what the author meant, so the
lines are halved along it until the part that does not parse is found, and the file is parsed again without that part.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import tree_sitter as ts

from assay.engine import ir
from assay.engine.lazy import Regex

_CODE_LINE = Regex(rb"^([ \t]*+)(?!#(?!\[)|//|<\?)[^\n]", re.MULTILINE)
_CONTINUES = Regex(rb"[)\]}{]|(?:else|elif|elseif|except|catch|finally|case|default)\b")
_DECORATES = (b"@", b"#[")
_BLANK = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_SEARCH_BYTES = 3_000_000
"""The search gives up when it has parsed this much."""

_Range = tuple[int, int]


class _Line(NamedTuple):
    """With the comments and empty lines that follow it."""

    start: int
    code: int
    end: int

    @property
    def indent(self) -> int:
        return self.code - self.start


def parse(grammar: ts.Language, source: bytes, respell: Callable[[bytes], bytes]) -> tuple[ts.Node, list[int]]:
    """The tree, and the spans that did not parse. `respell` avoids what the grammar is known to misread."""
    # A parser of its own: one that was interrupted would give the next file a wrong tree.
    parser = ts.Parser(grammar)
    root = parser.parse(source).root_node
    errors = _errors(root)
    if errors and (plainer := respell(source)) != source:
        second = parser.parse(plainer).root_node
        remaining = _errors(second)
        if not remaining or _length(remaining) <= _length(errors):
            source, root, errors = plainer, second, remaining
    broken = _Search(parser, source).run() if errors else []
    # An error that stays within its statement does less harm than leaving the statement out.
    if broken and not _all_within(errors, broken):
        mended = bytearray(source)
        for start, end in broken:
            blank(mended, start, end)
        second = parser.parse(bytes(mended)).root_node
        remaining = [*broken, *_errors(second)]
        if _length(remaining) < max(_length(errors), len(source) // 2):
            root, errors = second, remaining
    return root, sorted(ir.span(*error) for error in errors)


def blank(text: bytearray, start: int, end: int) -> None:
    text[start:end] = text[start:end].translate(_BLANK)


def _errors(root: ts.Node) -> list[_Range]:
    found, pending = [], [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            found.append(node.byte_range)
        elif node.has_error:
            pending.extend(node.children)
    return found


def _all_within(inner: Sequence[_Range], outer: Sequence[_Range]) -> bool:
    """`outer` is in order."""
    for start, end in inner:
        index = bisect_right(outer, start, key=lambda one: one[0])
        if not index or end > outer[index - 1][1]:
            return False
    return True


def _length(ranges: Sequence[_Range]) -> int:
    return sum(end - start for start, end in ranges)


class _Search:
    def __init__(self, parser: ts.Parser, source: bytes) -> None:
        self._parser, self._source = parser, source
        self._allowance = _SEARCH_BYTES

    def run(self) -> list[_Range]:
        """The smallest statements without which the file parses, or none if that takes too long to find."""
        starts = [found.span(1) for found in _CODE_LINE.finditer(self._source)]
        edges = pairwise([*starts, (len(self._source), 0)])
        lines = [_Line(start, code, end) for (start, code), (end, _) in edges]
        broken = list(self._broken(lines, self._source[: lines[0].start], b"")) if lines else []
        return broken if self._allowance > 0 else []

    def _broken(self, lines: Sequence[_Line], before: bytes, after: bytes) -> Iterator[_Range]:
        """`before` and `after` are the first and last lines of the statements around `lines`."""
        if self._allowance <= 0 or self._parses(before + self._source[lines[0].start : lines[-1].end] + after):
            return
        margin = min(line.indent for line in lines)
        if cuts := self._statement_starts(lines, margin):
            middle = cuts[len(cuts) // 2]
            yield from self._broken(lines[:middle], before, after)
            yield from self._broken(lines[middle:], before, after)
            return
        frame, bodies = self._taken_apart(lines, margin)
        if not bodies or not self._parses(before + b"".join(frame) + after):
            yield lines[0].code, lines[-1].end
            return
        for index, body in bodies.items():
            yield from self._broken(body, before + b"".join(frame[:index]), b"".join(frame[index:]) + after)

    def _taken_apart(self, lines: Sequence[_Line], margin: int) -> tuple[list[bytes], dict[int, list[_Line]]]:
        """One statement's own text in pieces, and the indented bodies by the index of the piece that they precede."""
        frame: list[bytes] = []
        bodies: dict[int, list[_Line]] = {}
        for is_own, group in groupby(lines, key=lambda line: line.indent == margin):
            run = list(group)
            if is_own:
                frame.append(self._source[run[0].start : run[-1].end])
            else:
                # Lines that are indented further than the body, and come first, continue the header.
                first = min(range(len(run)), key=lambda index: run[index].indent)
                frame.append(self._source[run[0].start : run[first].start])
                bodies[len(frame)] = run[first:]
        return frame, bodies

    def _statement_starts(self, lines: Sequence[_Line], margin: int) -> list[int]:
        """The indices of the lines that start a statement, but for the first."""
        return [
            index
            for index, (above, line) in enumerate(pairwise(lines), 1)
            if line.indent == margin
            and not _CONTINUES.match(self._source, line.code)
            and not (above.indent == margin and self._source.startswith(_DECORATES, above.code))
        ]

    def _parses(self, text: bytes) -> bool:
        self._allowance -= len(text)
        return not self._parser.parse(text).root_node.has_error
