"""Colour, wrapping and escaping for whatever is printed to a terminal.

Lines are plain strings: Rich's renderables cost too much over thousands of findings, and nothing here parses markup.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache

from rich.cells import cell_len, chop_cells
from rich.color import ColorSystem
from rich.style import Style

from assay.reports.counting import count as count
from assay.reports.escaping import inert

_MIN_WIDTH, _MAX_WIDTH = 40, 120
LABEL_WIDTH = 10
_WORD = re.compile(r"(?:`[^`]{1,80}`|[^ ])+")
_CI_COMMAND = re.compile(r"^ *(?=::)|##(?=(?:vso)?\[)", re.MULTILINE)
_style = cache(Style.parse)


def page(lines: Iterable[str]) -> str:
    """Join lines, breaking with a backslash anything that a CI runner would obey as a command in its log."""
    return _CI_COMMAND.sub(r"\g<0>\\", "\n".join(lines)) + "\n"


class Terminal:
    """Lays out text. Every method takes raw text and makes it inert."""

    def __init__(self, *, color: bool, width: int) -> None:
        self.width = min(max(width, _MIN_WIDTH), _MAX_WIDTH)
        self._colors = ColorSystem.STANDARD if color else None

    def paint(self, text: str, style: str) -> str:
        """The text in a Rich style, such as `bold red`."""
        return _style(style).render(inert(text), color_system=self._colors)

    def wrap(self, text: str, width: int, style: str = "none") -> Iterator[str]:
        """Lines of at most `width` cells, with `code` highlighted and kept on one line where it fits."""
        in_code = False
        for line in _fill(inert(" ".join(text.split())), width):
            painted = []
            for index, piece in enumerate(line.split("`")):
                in_code ^= index > 0
                painted.append(self.paint(piece, "cyan" if in_code and style == "none" else style))
            yield self.paint("`", "dim").join(painted)

    def field(self, label: str, text: str, style: str = "none", label_style: str = "bold") -> Iterator[str]:
        """A paragraph with its label in the margin."""
        margin = " " * (LABEL_WIDTH - len(label)) + self.paint(label, label_style)
        for line in self.wrap(text, self.width - LABEL_WIDTH - 2, style):
            yield f"{margin}  {line}"
            margin = " " * LABEL_WIDTH

    def heading(self, badge: str, color: str, title: str, detail: str = "") -> str:
        """A title, with a coloured badge in the margin."""
        margin = self.paint(f"{badge.upper():^{LABEL_WIDTH}}", f"bold reverse {color}")
        return f"{margin}  {self.paint(title, 'bold')}  {self.paint(detail, 'dim')}".rstrip()

    def link(self, position: str) -> str:
        """A position, never wrapped, so that it can be clicked or copied."""
        return f"{'':{LABEL_WIDTH}}  {self.paint(position, 'underline')}"

    def rule(self, title: str) -> str:
        """A section's title, with a line to the right edge."""
        return f"{self.paint(title, 'bold')} {self.paint('─' * (self.width - cell_len(title) - 1), 'dim')}"


def _fill(text: str, width: int) -> Iterator[str]:
    line = ""
    for word in _words(text, width):
        if line and cell_len(line) + 1 + cell_len(word) > width:
            yield line
            line = ""
        line = f"{line} {word}" if line else word
    if line:
        yield line


def _words(text: str, width: int) -> Iterator[str]:
    for word in _WORD.findall(text):
        if cell_len(word) <= width:
            yield word
        else:
            for part in word.split(" "):
                yield from chop_cells(part, width)
