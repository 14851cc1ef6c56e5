"""One program to analyse, here or in a process of its own."""

from __future__ import annotations

import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from copy import copy

from msgspec import DecodeError, Struct, msgpack

from assay.engine import ir
from assay.engine.facts import Facts, Surface
from assay.engine.intake.pool import python_running
from assay.engine.intake.worker import READY
from assay.engine.specs.schema import Spec


class Task(Struct):
    modules: list[ir.Module]
    documents: dict[str, str]
    surface: Surface
    own_specs: dict[str, Spec]
    outlined: bool


class Outcome(Struct):
    """`starred` has the text of each file in which the analysis hid a secret."""

    facts: Facts
    starred: dict[str, bytes]


def run(task: Task, on_progress: Callable[[int, int], None] | None = None) -> Outcome:
    from assay.engine.solver import solve

    modules = [copy(module) for module in task.modules]  # another task may have them too
    facts = solve(modules, task.documents, task.surface, on_progress, task.outlined, task.own_specs)
    changed = (own for own, given in zip(modules, task.modules, strict=True) if own.source is not given.source)
    return Outcome(facts, {module.path: module.source for module in changed})


@contextmanager
def elsewhere(task: Task) -> Iterator[Callable[[], Outcome]]:
    """Start on `task` in another process, and give a function that waits for it. Should that fail, it is done here."""
    try:
        process = subprocess.Popen(
            python_running(__name__), stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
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


def main() -> None:
    gc.disable()
    outcome = run(msgpack.decode(sys.stdin.buffer.read(), type=Task))
    sys.stdout.buffer.write(READY + msgpack.encode(outcome))
    sys.stdout.buffer.flush()
    os._exit(0)  # freeing what the solver made would keep the other process waiting
