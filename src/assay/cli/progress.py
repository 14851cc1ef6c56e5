"""The progress bar."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from assay.events import Event, Listener, Progress, Stage, ignore

_LABELS: dict[Stage, str] = {
    "discovery": "Finding files",
    "parsing": "Parsing",
    "tracing": "Following data",
    "analysis": "Analysing",
    "verification": "Verifying",
}


@contextmanager
def progress_bar() -> Iterator[Listener]:
    """A listener that draws on standard error if that is a terminal, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield ignore
        return
    from rich import console, progress

    columns = progress.SpinnerColumn(), "{task.description:<14}", progress.BarColumn(), progress.TaskProgressColumn()
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)

        def draw(event: Event) -> None:
            nonlocal task
            if isinstance(event, Progress):
                bar.update(task, completed=event.done, total=event.total)
            else:
                bar.remove_task(task)
                task = bar.add_task(_LABELS[event.stage], total=None)

        yield draw
