"""One program to analyse, here or as the whole work of a process."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable
from copy import copy

from msgspec import Struct, msgpack

from assay.engine import ir
from assay.engine.facts import Facts, Surface
from assay.engine.intake.worker import READY
from assay.engine.parts import SCRIPTS
from assay.engine.preparation import prepare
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


def main() -> None:
    gc.disable()
    prepare([SCRIPTS])  # It may have been started before its task is known, and they are mostly the smaller part.
    outcome = run(msgpack.decode(sys.stdin.buffer.read(), type=Task))
    sys.stdout.buffer.write(READY + msgpack.encode(outcome))
    sys.stdout.buffer.flush()
    os._exit(0)  # freeing what the solver made would keep the other process waiting
