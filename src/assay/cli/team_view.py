"""The live view of a team's children."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from assay.reports.escaping import inert
from assay.reports.team import STYLES, child_line, headline
from assay.team.api import Watcher
from assay.team.results import Result


@contextmanager
def live_view() -> Iterator[Watcher]:
    """Draws on standard error if that is a terminal, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield lambda result: None
        return
    with Live(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as live:
        yield lambda result: live.update(Group(*_rows(result, "")), refresh=True)


def _rows(result: Result, margin: str) -> Iterator[Text]:
    rows = [
        (headline(result), "bold"),
        *((child_line(each), STYLES.get(each.status, "red")) for each in result.children),
    ]
    for text, style in rows:
        yield Text(margin + inert(text), style, no_wrap=True, overflow="ellipsis")
    for team in result.teams:
        yield from _rows(team, f"{margin}    ")
