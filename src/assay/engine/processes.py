"""Starts Assay's own processes, some before they are needed, while a core is idle.

They are plain subprocesses. `multiprocessing` would either fork, which is unsafe beside threads, or spawn, which runs
the caller's main script again and imports from the current folder, where the audited code is.
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

PARSER, SOLVER = "assay.engine.intake.worker", "assay.engine.task"
"""The modules whose `main` a process runs."""

_BOOTSTRAP = "import sys; sys.path[:] = sys.argv[1:]; from MODULE import main; main()"
_BUFFER_BYTES = 1 << 16
_idle: dict[str, list[subprocess.Popen[bytes]]] = {PARSER: [], SOLVER: []}


def start(module: str) -> subprocess.Popen[bytes]:
    """A process with this one's import path, and without the current folder. Raises `OSError`."""
    with suppress(IndexError):
        return _idle[module].pop(0)
    return _spawn(module)


def _spawn(module: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", _BOOTSTRAP.replace("MODULE", module), *map(os.fspath, sys.path)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, _BUFFER_BYTES, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()


@contextmanager
def standing_by(module: str) -> Iterator[None]:
    """Have a process ready for the next `start`, if there is a core for it. Unless it is taken, it ends on leaving."""
    with suppress(OSError):  # whoever needs the process will say what is wrong
        if cores() > 1:
            _idle[module].append(_spawn(module))
    try:
        yield
    finally:
        with suppress(IndexError):
            end(_idle[module].pop())


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
