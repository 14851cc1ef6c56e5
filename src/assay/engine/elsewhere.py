"""Has a task done by another process."""

from __future__ import annotations

import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from msgspec import DecodeError, msgpack

from assay.engine import processes
from assay.engine.intake.worker import READY
from assay.engine.task import Outcome, Task, run


@contextmanager
def elsewhere(task: Task) -> Iterator[Callable[[], Outcome]]:
    """Start on `task` in another process, and give a function that waits for it. Should that fail, it is done here."""
    try:
        process = processes.start(processes.SOLVER)
    except OSError:
        yield lambda: run(task)
        return

    def outcome() -> Outcome:
        with suppress(OSError, DecodeError, RecursionError):
            return msgpack.decode(reply.result().partition(READY)[2], type=Outcome)
        return run(task)

    with process, ThreadPoolExecutor(1) as waiter:
        try:
            reply = waiter.submit(_exchange, process, task)
            yield outcome
        finally:
            process.kill()


def _exchange(process: subprocess.Popen[bytes], task: Task) -> bytes:
    """One write and one read, since a thread that goes piece by piece must wait for the busy one each time."""
    assert process.stdin and process.stdout
    with process.stdin:
        process.stdin.write(msgpack.encode(task))
    return process.stdout.read()
