"""`assay team`."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from typer import Argument, Exit, Option, Typer

from assay.cli import output
from assay.cli.models import ModelFlags, spawn, with_model_flags
from assay.errors import ExitCode, UsageError

if TYPE_CHECKING:
    from assay.store.runs import Run
    from assay.team import Result, Team

T = TypeVar("T")

app = Typer(rich_markup_mode=None, help="Split work among agents that run side by side.")

_Format = Annotated[Literal["text", "json"], Option("--format", "-f")]
_Path = Annotated[str, Option("--path", metavar="FOLDER", help="What the agents may read, and whose runs these are.")]
_Timeout = Annotated[float | None, Option(metavar="SECONDS", help="The run's deadline. Default: 600.")]
_Background = Annotated[bool, Option("--background", help="Print the run's id, and go on in another process.")]
_Run = Annotated[str | None, Argument(metavar="RUN", help="Default: all.")]


@app.command()
@with_model_flags
def delegate(
    tasks: Annotated[list[str] | None, Argument(metavar="TASK...", help="Up to 20, a child each.")] = None,
    template: Annotated[str | None, Option(metavar="ID", help="Make the tasks from a template.")] = None,
    arguments: Annotated[
        list[str] | None, Option("--arg", metavar="NAME=VALUE", help="For the template. Repeat a name to give a list.")
    ] = None,
    role: Annotated[str, Option(metavar="NAME", help="executor, reviewer, researcher or devil.")] = "executor",
    mode: Annotated[Literal["all", "any"], Option(help="any: stop the rest once enough succeed.")] = "all",
    min_completed: Annotated[int, Option(metavar="N", help="How many are enough.")] = 1,
    retry_failed: Annotated[bool, Option("--retry-failed", help="Retry each failure once.")] = False,
    timeout: _Timeout = None,
    background: _Background = False,
    path: _Path = ".",
    shown_as: _Format = "text",
    *,
    model_flags: ModelFlags,
) -> None:
    """Give each task to an agent. Exits with 3 unless the run completes."""
    result = _with_team(
        path,
        model_flags,
        lambda team: team.delegate(
            tasks or None,
            template=template,
            template_args=_template_arguments(arguments or ()),
            role=role,
            mode=mode,
            min_completed=min_completed,
            retry_failed=retry_failed,
            timeout=timeout,
            background=background,
        ),
    )
    _show(result, shown_as)


@app.command()
@with_model_flags
def review(
    target: Annotated[str, Argument(metavar="TARGET", help="The text to review, or the paths of files.")],
    aspects: Annotated[list[str] | None, Option("--aspect", metavar="TEXT", help="Repeatable.")] = None,
    reviewers: Annotated[int, Option(metavar="N", help="From 1 to 5.")] = 2,
    timeout: _Timeout = None,
    background: _Background = False,
    path: _Path = ".",
    shown_as: _Format = "text",
    *,
    model_flags: ModelFlags,
) -> None:
    """Get independent reviews, and merge their points."""
    result = _with_team(
        path,
        model_flags,
        lambda team: team.review(target, aspects=aspects, reviewers=reviewers, timeout=timeout, background=background),
    )
    _show(result, shown_as)


@app.command()
@with_model_flags
def explore(
    topic: Annotated[str, Argument(metavar="TOPIC")],
    directions: Annotated[list[str] | None, Option("--direction", metavar="TEXT", help="Up to 6.")] = None,
    directions_count: Annotated[int, Option(metavar="N", help="Without --direction: how many general ones.")] = 3,
    timeout: _Timeout = None,
    background: _Background = False,
    path: _Path = ".",
    shown_as: _Format = "text",
    *,
    model_flags: ModelFlags,
) -> None:
    """Study several directions of a topic."""
    result = _with_team(
        path,
        model_flags,
        lambda team: team.explore(
            topic, directions=directions, directions_count=directions_count, timeout=timeout, background=background
        ),
    )
    _show(result, shown_as)


@app.command()
@with_model_flags
def run(
    goal: Annotated[str, Argument(metavar="GOAL")],
    timeout: Annotated[float | None, Option(metavar="SECONDS", help="The run's deadline. Default: none.")] = None,
    background: _Background = False,
    path: _Path = ".",
    shown_as: _Format = "text",
    *,
    model_flags: ModelFlags,
) -> None:
    """Give a goal to an agent that decides for itself whether to start a team."""
    _show(_with_team(path, model_flags, lambda team: team.run(goal, timeout=timeout, background=background)), shown_as)


@app.command()
@with_model_flags
def converge(
    run_id: Annotated[str, Argument(metavar="RUN")],
    path: _Path = ".",
    shown_as: _Format = "text",
    *,
    model_flags: ModelFlags,
) -> None:
    """Wait for a run and print its result. An interrupted run is resumed."""
    if any(value is not None for name, value in model_flags.items() if name not in ("model", "base_url")):
        output.warn("warning: a run keeps the model settings and the budget that it started with")
    _show(_with_team(path, model_flags, lambda team: team.converge(run_id)), shown_as)


@app.command()
def status(run_id: _Run = None, path: _Path = ".", shown_as: _Format = "text") -> None:
    """Print the state of runs and of their children."""

    async def read(team: "Team") -> list["Result"]:
        return team.status(run_id)

    _show_states(_with_team(path, {}, read), shown_as, "No team runs in this folder.")


@app.command()
def stop(run_id: _Run = None, path: _Path = ".", shown_as: _Format = "text") -> None:
    """Stop runs. Finished children keep their results."""
    _show_states(_with_team(path, {}, lambda team: team.stop(run_id)), shown_as, "Nothing was running.")


@app.command("templates")
def list_templates() -> None:
    """List the templates, yours included."""
    from assay.config import load_settings
    from assay.reports.escaping import inert
    from assay.team import templates

    settings = load_settings(None)
    for each in (templates.load(settings, name) for name in templates.files(settings)):
        output.emit(inert(f"{each.id}: {each.description} {each.usage}"))


def show_stored(stored: "Run", shown_as: str) -> None:
    """For `assay runs show`, which works from any folder."""
    from assay.reports import json, team
    from assay.store import Store
    from assay.team import results

    with Store() as store:
        result = results.stored(store, stored.id)
    output.emit(json.render(result) if shown_as == "json" else team.render(result))
    raise Exit(ExitCode.CLEAN if result.status == "completed" else ExitCode.INCOMPLETE)


def _show(result: "Result", shown_as: str) -> None:
    from assay.reports import json, team

    if shown_as == "text" and result.status == "running":
        output.emit(result.run_id)
    else:
        output.emit(json.render(result) if shown_as == "json" else team.render(result))
    if result.status not in ("running", "completed"):
        raise Exit(ExitCode.INCOMPLETE)


def _show_states(results: Sequence["Result"], shown_as: str, otherwise: str) -> None:
    from assay.reports import json, team

    outlines = [result.outline() for result in results]
    output.emit(json.render(outlines) if shown_as == "json" else team.render_states(results, otherwise))


def _with_team(path: str, model_flags: ModelFlags, work: Callable[["Team"], Awaitable[T]]) -> T:
    import asyncio

    from assay.cli.team_view import live_view
    from assay.config import load_settings
    from assay.store import Store
    from assay.team.detaching import DetachingTeam
    from assay.workspace import Workspace

    if model_flags.get("models"):
        raise UsageError("--role-model is for audits; a team has one --model")
    workspace = Workspace(path)
    settings = load_settings(workspace, **model_flags)

    def detach(run_id: str) -> None:
        server = [f"--model={settings.model}", f"--base-url={settings.base_url}"] if settings.base_url else []
        spawn(run_id, ["team", "converge", run_id, f"--path={path}", *server])
        hint = (
            "Answer its tasks with `assay tasks next" if settings.model == "host" else "Wait with `assay team converge"
        )
        output.warn(f"started; there is no result yet. {hint} {run_id}`")

    async def session() -> T:
        with Store() as store, live_view() as draw:
            async with DetachingTeam(workspace, settings, store, draw, detach) as team:
                return await work(team)

    try:
        return asyncio.run(session())
    except KeyboardInterrupt:
        output.warn("interrupted. `assay team status` lists the runs, and `assay team converge RUN` goes on with one")
        raise


def _template_arguments(pairs: Sequence[str]) -> dict[str, str | list[str]]:
    values: dict[str, list[str]] = {}
    for pair in pairs:
        name, _, value = parts = pair.partition("=")
        if not all(parts):
            raise UsageError(f"--arg must be NAME=VALUE, not {pair!r}")
        values.setdefault(name, []).append(value)
    return {name: listed if len(listed) > 1 else listed[0] for name, listed in values.items()}
