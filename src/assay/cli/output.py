"""The two standard streams: results go to one, and everything else to the other."""

from __future__ import annotations

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TextIO

from assay.errors import UsageError
from assay.reports.escaping import inert

PLAIN_WIDTH = 120
"""The width of text that goes to a file or a pipe."""


# Python gives None for a stream that the parent process closed. Every command imports this before it uses one.
for _name, _mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
    if getattr(sys, _name) is None:
        setattr(sys, _name, open(os.devnull, _mode, encoding="utf-8"))  # noqa: SIM115  (open until exit)


def emit(text: str) -> None:
    """Print a result as UTF-8. A reader that has gone, as `head` does, is no error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        print(text.removesuffix("\n"), flush=True)
    except OSError as error:
        _discard(sys.stdout)
        if not isinstance(error, BrokenPipeError):
            raise UsageError(f"cannot write to standard output: {error.strerror}") from None


@contextmanager
def relayed() -> Iterator[None]:
    """Pass what a library prints through `emit`, so that a failure to write it is told as any other is."""
    printed = io.StringIO()
    try:
        with redirect_stdout(printed):
            yield
    finally:  # Typer leaves by `sys.exit` once it has printed a completion script.
        if text := printed.getvalue():
            emit(text)


def warn(message: str) -> None:
    """Print one line to standard error."""
    try:
        print(f"assay: {inert(message)}", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Python flushes the stream again at exit, and would change the exit code if that failed."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def wants_color() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


def width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else PLAIN_WIDTH
