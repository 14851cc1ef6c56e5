"""What every command that uses a model shares: the flags, and starting detached for `--model host`."""

import functools
import inspect
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from typer import Context, Option

from assay.cli import output

if TYPE_CHECKING:
    from assay.config import Settings
    from assay.store.runs import Kind

ModelFlags: TypeAlias = dict[str, Any]
"""Keywords for `load_settings`."""

RunId = Annotated[str | None, Option("--run-id", hidden=True)]
"""Given only to the process that `detach` starts."""

_FLAGS: dict[str, Any] = {
    "model": Annotated[
        str | None,
        Option(metavar="NAME", help="PROVIDER:NAME, a model at --base-url, host (your coding agent) or none."),
    ],
    "models": Annotated[
        list[str] | None, Option("--role-model", metavar="ROLE=NAME", help="Another model for one role. Repeatable.")
    ],
    "base_url": Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible chat server.")],
    "tools": Annotated[
        Literal["auto", "native", "text"] | None, Option(help="How the model calls tools. Default: auto.")
    ],
    "language": Annotated[str | None, Option(metavar="NAME", help="The language that the model writes in.")],
    "context_window": Annotated[int | None, Option(metavar="TOKENS", help="For a model whose window is not known.")],
    "concurrency": Annotated[int | None, Option(metavar="N", help="The most calls in flight. Default: 4.")],
    "max_tokens": Annotated[int | None, Option(metavar="N", help="A hard cap on the run. Default: 1000000.")],
    "max_cost": Annotated[float | None, Option(metavar="DOLLARS", help="A hard cap on the run.")],
}


def with_model_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the model flags. It receives them together, as its keyword `model_flags`."""

    @functools.wraps(command)
    def wrapped(**arguments: Any) -> None:
        from assay.config import parse_role_models

        flags = {name: arguments.pop(name) for name in _FLAGS}
        command(**arguments, model_flags=flags | {"models": parse_role_models(flags["models"] or ()) or None})

    own = [each for each in inspect.signature(command).parameters.values() if each.name != "model_flags"]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _FLAGS.items()
    ]
    wrapped.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    wrapped.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
    return wrapped


def detach(context: Context, settings: "Settings", roles: Sequence[str], kind: "Kind", subject: str) -> bool:
    """If a role's model is `host`, run this command again in the background with `--run-id`, and print that id."""
    if not settings.uses_model or "host" not in (settings.models.get(role, settings.model) for role in roles):
        return False
    from assay.agents.session import Session
    from assay.run_ids import new_run_id

    run_id = new_run_id()
    depth = len(context.command_path.split()) - 1
    arguments = [*context.obj[:depth], "--run-id", run_id, *context.obj[depth:]]
    with Session(settings, roles, run_id).store as store:
        store.runs.start(kind, subject, run_id)
    spawn(run_id, arguments)
    output.emit(run_id)
    output.warn(f"started; there is no result yet. Answer its tasks with `assay tasks next {run_id}`")
    return True


def spawn(run_id: str, arguments: Sequence[str]) -> None:
    """Start an `assay` command that outlives this one. Its errors go to the run's log."""
    import subprocess

    from assay.audit.history import runs_folder

    with (runs_folder() / f"{run_id}.log").open("wb") as log:
        # -P keeps the current folder, which may be the audited code, off the path.
        command = [sys.executable, "-P", "-m", "assay", *arguments]
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log, start_new_session=True
        )
