"""Finds the command that the arguments name, and runs it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import Annotated

import typer

from assay import __version__
from assay.cli.conversion import PlainCommand, PlainGroup
from assay.cli.output import emit, relayed, warn
from assay.errors import ExitCode, UsageError

COMMANDS = {
    "audit": "audit:audit",
    "explain": "explain:explain",
    "replay": "replay:replay",
    "report": "report:report",
    "baseline": "accept:baseline",
    "dismiss": "accept:dismiss",
    "review": "review:review",
    "checkpoint": "checkpoint:checkpoint",
    "eval": "eval:evaluate",
    "doctor": "doctor:doctor",
    "mcp": "mcp:mcp",
    "serve": "serve:serve",
    "worker": "worker:worker",
    "fleet": "fleet:fleet",
    "team": "team:app",
    "runs": "runs:app",
    "tasks": "tasks:app",
}
"""Where each command's function, or its group of commands, is in this folder."""

_PRINTED_BY_TYPER = frozenset({"-h", "--help", "--show-completion"})


def _application(given: Sequence[str]) -> typer.Typer:
    """Only the command that is named is loaded. Help, completion and a misspelt name need them all."""
    app = typer.Typer(cls=PlainGroup, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
    app.callback(invoke_without_command=True)(_assay)
    for name in given[:1] if given and given[0] in COMMANDS else COMMANDS:
        module, _, member = COMMANDS[name].partition(":")
        command = getattr(import_module(f"{__package__}.{module}"), member)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, cls=PlainCommand)(command)
    return app


def _assay(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Audit your own code for security flaws."""
    if version:
        emit(f"assay {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        emit(context.get_help())
        raise typer.Exit(ExitCode.USAGE)


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit code."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    try:
        # The context keeps the arguments for a command that starts itself again, detached.
        command = typer.main.get_command(_application(given))
        with nullcontext() if _PRINTED_BY_TYPER.isdisjoint(given) else relayed():
            code = command.main(given, "assay", standalone_mode=False, obj=tuple(given))
        return int(code or ExitCode.CLEAN)
    except UsageError as error:
        warn(f"error: {error}")
    except typer.TyperException as error:
        warn(f"error: {error.format_message().replace('Value error, ', '', 1)}")
    except Exception:
        import traceback

        # Python's own exit code would be 1, which means findings.
        traceback.print_exc()
        warn("error: Assay itself failed, so this run is incomplete")
        return ExitCode.INCOMPLETE
    return ExitCode.USAGE
