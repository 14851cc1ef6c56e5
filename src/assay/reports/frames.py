"""Code frames: the steps of a trace, drawn as a compiler draws an error."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from assay.findings import Step
from assay.reports.escaping import inert
from assay.reports.terminal import LABEL_WIDTH, Terminal, count
from assay.reports.wording import position

_TAB = "    "
_MAX_SPAN_LINES = 4
_MIN_NOTE_WIDTH = 24
_MARKS = {"source": "━", "step": "─", "guard": "~", "sink": "^"}
_STYLES = {"source": "bold magenta", "step": "blue", "guard": "yellow"}


class Row(NamedTuple):
    """A printable line of code, split around the part to underline."""

    number: int
    before: str
    span: str
    after: str


def draw(trace: Sequence[Step], terminal: Terminal, sink_style: str) -> Iterator[str]:
    """The lines of one frame, with a heading wherever the trace enters another function."""
    frame = _Frame(terminal, {**_STYLES, "sink": sink_style}, flows=len(trace) > 1)
    for index, (_, steps) in enumerate(groupby(trace, key=lambda step: (step.file, step.function))):
        if index:
            yield frame.margin()
        yield from frame.section(list(steps), corner="├─" if index else "╭─")
    if trace:
        yield frame.margin("", "╰─")


def excerpt(step: Step, width: int) -> list[Row]:
    """The lines of one step, without their indent, inert and cut to `width`."""
    rows = _rows(step)
    indent = min(map(_indent, rows), default=0)
    return [_fit(_dedent(row, indent), width) for row in rows]


class _Frame:
    def __init__(self, terminal: Terminal, styles: dict[str, str], *, flows: bool) -> None:
        self._terminal = terminal
        self._styles = styles
        self._flows = flows
        self._room = terminal.width - LABEL_WIDTH - 3

    def margin(self, label: str = "", border: str = "│") -> str:
        return self._terminal.paint(f"{label:>{LABEL_WIDTH}} {border}", "dim")

    def section(self, steps: list[Step], corner: str) -> Iterator[str]:
        paint = self._terminal.paint
        function = paint(f" in {steps[0].function}", "dim") if steps[0].function else ""
        yield f"{self.margin('', corner)} {paint(position(steps[0]), 'none')}{function}"
        excerpts = [(step, _rows(step)) for step in steps]
        indent = min((_indent(row) for _, rows in excerpts for row in rows), default=0)
        shown: tuple[int, str] | None = None
        for step, rows in excerpts:
            style = self._styles[step.role]
            underline = ""
            for row in (_fit(_dedent(row, indent), self._room) for row in rows):
                if underline:
                    yield f"{self.margin()} {underline}"
                # Steps that follow each other on one line share it.
                if shown != (row.number, row.before + row.span + row.after):
                    shown = (row.number, row.before + row.span + row.after)
                    yield f"{self.margin(str(row.number))} {row.before}{paint(row.span, style)}{row.after}"
                start, length = cell_len(row.before), max(cell_len(row.span), 1)
                underline = " " * start + paint(_MARKS[step.role] * length, style)
            if rows:
                yield from self._note(step, underline, start, length, hidden=step.end_line - rows[-1].number)
            else:
                yield from self._note(step, paint(_MARKS[step.role], style), 0, 1, hidden=0)

    def _note(self, step: Step, underline: str, start: int, length: int, hidden: int) -> Iterator[str]:
        """The last underline of a step, with its note beside it if that fits, and below it otherwise."""
        role = step.role if self._flows and step.role != "step" else ""
        note = ": ".join(filter(None, [role, step.note]))
        if hidden > 0 and step.role != "step":
            note += f" (and {count(hidden, 'more line')})"
        style = self._styles[step.role].removeprefix("bold ")
        if start + length + 1 + cell_len(inert(note)) <= self._room:
            yield " ".join([self.margin(), underline, *self._terminal.wrap(note, self._room, style)])
            return
        yield f"{self.margin()} {underline}"
        start = min(start, max(self._room - max(cell_len(note), _MIN_NOTE_WIDTH), 0))
        for line in self._terminal.wrap(note, self._room - start, style):
            yield f"{self.margin()} {' ' * start}{line}"


def _rows(step: Step) -> list[Row]:
    """The step's first lines that are not blank. A step on the way gets one; the ends of a trace get a few."""
    limit = 1 if step.role == "step" else _MAX_SPAN_LINES
    rows = []
    lines = step.code.split("\n", limit)[:limit]
    for number, line in zip(range(step.line, step.end_line + 1), lines, strict=False):
        if line := line.rstrip():
            start = step.column - 1 if number == step.line else len(line) - len(line.lstrip())
            end = max(step.end_column - 1, start) if number == step.end_line else len(line)
            rows.append(Row(number, line[:start], line[start:end], line[end:]))
    return [row._replace(before=_untab(row.before), span=_untab(row.span), after=_untab(row.after)) for row in rows]


def _untab(text: str) -> str:
    return text.replace("\t", _TAB)


def _indent(row: Row) -> int:
    return len(row.before) - len(row.before.lstrip(" "))


def _dedent(row: Row, indent: int) -> Row:
    return row._replace(before=row.before[indent:])


def _fit(row: Row, room: int) -> Row:
    """The row made inert and cut to `room` cells around its span. Long lines are cut before they are measured."""
    before, span, after = inert(row.before[-room - 1 :]), inert(row.span[: room + 1]), inert(row.after[: room + 1])
    lead = max(room - cell_len(span) - min(cell_len(after), room // 4), room // 4)
    if cell_len(before) > lead:
        before = _clip(before[::-1], lead)[::-1]
    room -= cell_len(before)
    if cell_len(span) + bool(after) > room:
        return Row(row.number, before, _clip(span + after, room), "")
    return Row(row.number, before, span, _clip(after, room - cell_len(span)))


def _clip(text: str, room: int) -> str:
    return text if cell_len(text) <= room else set_cell_size(text, room - 1) + "…"
