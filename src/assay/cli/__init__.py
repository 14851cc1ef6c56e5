"""The command line. Each command is a file here, and imports what it needs only when it runs."""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from assay import __version__
from assay.cli import runs, tasks, team
from assay.cli.accept import baseline, dismiss
from assay.cli.audit import audit
from assay.cli.checkpoint import checkpoint
from assay.cli.doctor import doctor
from assay.cli.eval import evaluate
from assay.cli.explain import explain
from assay.cli.mcp import mcp
from assay.cli.output import emit, warn
from assay.cli.replay import replay
from assay.cli.report import report
from assay.cli.review import review
from assay.errors import ExitCode, UsageError

app = typer.Typer(rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
app.command()(audit)
app.command()(explain)
app.command()(replay)
app.command()(report)
app.command()(baseline)
app.command()(dismiss)
app.command()(review)
app.command()(checkpoint)
app.command("eval")(evaluate)
app.command()(doctor)
app.command()(mcp)
app.add_typer(team.app, name="team")
app.add_typer(runs.app, name="runs")
app.add_typer(tasks.app, name="tasks")


@app.callback(invoke_without_command=True)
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
        code = typer.main.get_command(app).main(given, "assay", standalone_mode=False, obj=tuple(given))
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


def main() -> NoReturn:
    # One audit keeps nearly all that it allocates, so a search for garbage, during it or at exit, only costs time.
    if sys.argv[1:2] in (["audit"], ["explain"]):
        gc.disable()
    code = run()
    gc.freeze()
    sys.exit(code)
