"""The command line. Each command is a file here, and imports what it needs only when it runs."""

from __future__ import annotations

import gc
import sys
from contextlib import ExitStack
from importlib import import_module

_INTERRUPTED = 130
_ALLOCATIONS_A_COLLECTION = 200_000


def main() -> None:
    """Run the command that this process was given, and exit with its code."""
    try:
        with ExitStack() as ready:
            # An audit keeps nearly all that it allocates, so searching for garbage, then or at exit, only costs time.
            if sys.argv[1:2] in (["audit"], ["explain"]):
                gc.disable()
                _start_parsers(ready)
            # Importing the model and database libraries makes no garbage either, but these commands may run for long.
            elif sys.argv[1:2] in (["review"], ["checkpoint"], ["team"]):
                gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
            from assay.cli.application import run

            code = run()
    except KeyboardInterrupt:  # Typer sees to it only once a command runs, which is after most of the imports.
        code = _INTERRUPTED
    gc.freeze()
    sys.exit(code)


def _start_parsers(ready: ExitStack) -> None:
    """One after the other, on the core that is idle while this process imports and reads its arguments."""
    from assay.engine import processes

    ready.enter_context(processes.standing_by(processes.PARSER))
    import_module("typer")
    ready.enter_context(processes.standing_by(processes.PARSER))
