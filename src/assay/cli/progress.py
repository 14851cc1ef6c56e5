"""The progress bar."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from assay.cli.output import warn
from assay.events import STAGE_LABELS, Event, Listener, Progress, RunStarted, Spent, StageStarted


def announce_tasks(event: Event) -> None:
    """A run that waits for a coding agent says so, whether or not a terminal is watching."""
    if isinstance(event, RunStarted) and event.has_tasks:
        warn(f"answer this run's tasks with `assay tasks next {event.run_id}`")


@contextmanager
def progress_bar() -> Iterator[Listener]:
    """A listener that draws on standard error if that is a terminal, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield announce_tasks
        return
    from rich import console, progress

    columns = progress.SpinnerColumn(), "{task.description:<14}", progress.BarColumn(), progress.TaskProgressColumn()
    with progress.Progress(
        *columns, "{task.fields[spent]}", console=console.Console(stderr=True), transient=True
    ) as bar:
        spent = ""
        task = bar.add_task("", total=None, spent=spent)

        def draw(event: Event) -> None:
            nonlocal task, spent
            match event:
                case Progress():
                    bar.update(task, completed=event.done, total=event.total)
                case Spent():
                    cost = "" if event.cost is None else f", ${event.cost:.2f}"
                    spent = f"{event.tokens:,} tokens ({event.cached_tokens:,} cached){cost}"
                    bar.update(task, spent=spent)
                case StageStarted():
                    bar.remove_task(task)
                    task = bar.add_task(STAGE_LABELS[event.stage], total=None, spent=spent)
            announce_tasks(event)

        yield draw
