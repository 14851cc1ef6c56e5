"""The audited code as an agent sees it, and where a quote of it stands."""

from __future__ import annotations

import posixpath
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import NamedTuple

from assay.agents.files import FileTools
from assay.agents.tools import ToolFailure
from assay.audit.assisted.answers import Citation
from assay.workspace import Workspace

QUOTE_MARGIN = 5
_TELLING_LENGTH = 3
"""A shorter quote could match nearly anywhere by chance."""
_LINE_NUMBER = re.compile(r"^\s*\d+\| ?", re.MULTILINE)


class Span(NamedTuple):
    file: str
    line: int
    end_line: int


class Code:
    """One view of the files, with secrets masked. A file that agents may not read has no lines."""

    def __init__(
        self,
        workspace: Workspace,
        view: Callable[[str, str], str] | None = None,
        analysed: Mapping[str, bytes] | None = None,
    ) -> None:
        self.files = FileTools(workspace, view, analysed)
        self._lines: dict[str, list[str]] = {}
        self._squeezed: dict[str, tuple[str, list[int]]] = {}

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            try:
                self._lines[path] = self.files.text(path).removesuffix("\n").split("\n")
            except ToolFailure:
                self._lines[path] = []
        return self._lines[path]

    def text(self, span: Span) -> str:
        return "\n".join(self.lines(span.file)[span.line - 1 : span.end_line])

    def locate(self, citation: Citation) -> Span | None:
        """The match near the claimed line, or else the only one in the file. White space does not count.

        A very short quote must be on that very line.
        """
        matches = self._matches(citation)
        if citation.occurrence and citation.occurrence[1] == len(matches):
            return matches[citation.occurrence[0]]
        is_telling = len(_squeezed(citation.quote)) >= _TELLING_LENGTH
        if is_telling and len(matches) == 1:
            return matches[0]

        def gap(match: Span) -> int:
            return max(match.line - citation.line, citation.line - match.end_line, 0)

        return min((match for match in matches if gap(match) <= QUOTE_MARGIN * is_telling), key=gap, default=None)

    def pin(self, citation: Citation) -> None:
        """Note which match a fresh citation means."""
        citation.occurrence = None
        if span := self.locate(citation):
            matches = self._matches(citation)
            citation.occurrence = matches.index(span), len(matches)

    def _matches(self, citation: Citation) -> list[Span]:
        path, quote = posixpath.normpath(citation.file), _squeezed(citation.quote)
        if not quote:
            return []
        if path not in self._squeezed:
            lines = ["".join(line.split()) for line in self.lines(path)]
            self._squeezed[path] = "".join(lines), list(accumulate(map(len, lines), initial=0))
        text, starts = self._squeezed[path]
        found = re.finditer(re.escape(quote), text)
        return [Span(path, bisect_right(starts, each.start()), bisect_right(starts, each.end() - 1)) for each in found]


def _squeezed(quote: str) -> str:
    return "".join(_LINE_NUMBER.sub("", quote).split())
