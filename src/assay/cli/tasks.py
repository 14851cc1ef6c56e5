"""`assay tasks`, with which a coding agent answers a run that has `--model host`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option, Typer

from assay.cli import output
from assay.errors import ExitCode, UsageError

app = Typer(rich_markup_mode=None, help="Answer the tasks of a run that has --model host.")

_Run = Annotated[str, Argument(metavar="RUN", help="The id that the run printed when it started.")]


@app.command("next")
def take(
    run_id: _Run,
    file: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write the task to FILE.")] = None,
    task_format: Annotated[Literal["text", "json"], Option("--format", "-f")] = "text",
    wait: Annotated[float, Option(min=0, metavar="SECONDS", help="How long to wait for a task.")] = 60,
    after: Annotated[
        str,
        Option(
            metavar="TASK", help="The task that you answered last. Of one that follows it, only what is new is given."
        ),
    ] = "",
) -> None:
    """Take the next task, or learn that the run is done.

    Exits with 3 if the run ended without being complete.
    """
    from assay.agents.host import next_task
    from assay.cli.destinations import writable, write
    from assay.reports import tasks
    from assay.store import Store

    target = file and writable(str(file))
    with Store() as store:
        found = next_task(store, run_id, wait, after=after)
    rendered = tasks.as_json(found) if task_format == "json" else tasks.as_text(found)
    if target:
        # Also with no task, so that the one before is not taken for a new one.
        write(target, rendered)
    output.emit(f"Task {found.task.id} is in {target}. Read all of it." if target and found.task else rendered)
    if found.done and found.run.status != "complete":
        raise Exit(ExitCode.INCOMPLETE)


@app.command()
def submit(
    task_id: Annotated[str, Argument(metavar="TASK", help="The task's id.")],
    file: Annotated[str, Argument(metavar="FILE", help="The reply, as JSON. Default: standard input.")] = "-",
) -> None:
    """Answer a task. A reply that breaks the task's schema is refused, and the task stays open."""
    from assay.agents import host
    from assay.store import Store

    try:
        reply = (sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()).decode("utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError("the reply is not UTF-8") from None
    with Store() as store:
        task = host.submit(store, task_id, reply)
    output.emit(
        "The reply matches the schema. Tool results, and any quote that does not hold, come back as a task.\n"
        f"Go on with: assay tasks next {task.run_id} --after {task.id}"
    )


@app.command()
def show(task_id: Annotated[str, Argument(metavar="TASK", help="The task's id.")]) -> None:
    """Print the whole of a task that waits for its answer."""
    from assay.agents.host import Next
    from assay.reports import tasks
    from assay.store import Store

    with Store() as store:
        if (task := store.tasks.get(task_id)) is None:
            raise UsageError(
                f"no task {task_id!r} is waiting: it was answered already, its run is over, or the id is wrong. "
                "Only a waiting task can be shown; `assay tasks next RUN` gives the next one"
            )
        output.emit(tasks.as_text(Next(task, store.runs.get(task.run_id))))


@app.command()
def stop(run_id: _Run) -> None:
    """End a run that waits for answers. It writes its report with what it has."""
    from assay.store import Store

    with Store() as store:
        if not store.tasks.withdraw(store.runs.get(run_id).id):
            raise UsageError(f"run {run_id} has no task waiting")
