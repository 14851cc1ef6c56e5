"""`assay runs`."""

from typing import Annotated, Literal

from typer import Argument, Context, Option, Typer

from assay.cli import collab, options, output, review, team
from assay.cli.report import report
from assay.errors import UsageError

app = Typer(rich_markup_mode=None)

_Id = Annotated[str, Argument(metavar="RUN", help="A run's id.")]


@app.callback(invoke_without_command=True)
def _runs(context: Context) -> None:
    """List, show and delete past runs."""
    if context.invoked_subcommand is None:
        list_runs()


@app.command("list")
def list_runs(
    limit: Annotated[int, Option(min=1, metavar="N", help="The most runs to list.")] = 50,
    list_format: Annotated[Literal["text", "json"], Option("--format", "-f")] = "text",
) -> None:
    """List runs, newest first."""
    from assay.reports import json, runs
    from assay.store import Store

    with Store() as store:
        listed = store.runs.list(limit=limit)
    output.emit(json.render(listed) if list_format == "json" else runs.render(listed))


@app.command()
def show(
    run_id: _Id,
    report_format: options.Format = None,
    fail_on: options.FailOn = None,
) -> None:
    """Print a run's report, or what it has so far. The exit code is that of `assay audit`."""
    from assay.store import Store

    with Store() as store:
        run, result = store.runs.get(run_id), store.runs.result(run_id)
    if run.kind == "audit":
        return report(run.id, report_format, fail_on=fail_on)
    if result is None:
        raise UsageError(f"run {run.id} is {run.status}, and has no result")
    if (shown_as := report_format or "text") not in ("text", "json"):
        raise UsageError(f"run {run.id} is not an audit, so --format must be text or json")
    if run.kind == "review":
        return review.show_stored(result, shown_as)
    if run.kind == "team":
        return team.show_stored(run, shown_as)
    return collab.show_stored(result, shown_as)


@app.command()
def delete(run_ids: Annotated[list[str], Argument(metavar="RUN...", help="The ids of runs that are over.")]) -> None:
    """Delete runs and their reports. Remembered answers stay."""
    from assay.store import Store

    with Store() as store:
        for run_id in run_ids:
            store.runs.delete(run_id)
