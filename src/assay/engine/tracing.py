"""The facts about a tree: from the solver, or from an earlier run that read the very same code."""

from __future__ import annotations

import gc
import hashlib
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from assay.caching import Shelf, program_digest
from assay.config import Settings
from assay.engine import parts
from assay.engine.facts import Facts
from assay.engine.intake.pool import cores
from assay.engine.intake.scan import Scan
from assay.engine.specs.own import OwnSpecs
from assay.engine.task import Outcome, Task, elsewhere, run
from assay.events import Listener, Progress, StageStarted

SIZE_LIMIT = 100_000_000
MOST_BYTES_AT_ONCE = 15_000_000
"""The parts of a project with more source than this are analysed one after the other."""


def trace(scanned: Scan, settings: Settings, own_specs: OwnSpecs, cache_folder: Path | None, notify: Listener) -> Facts:
    """The secrets that are found get starred out of the modules' text."""
    notify(StageStarted("tracing"))
    shelf = Shelf(cache_folder, "facts", SIZE_LIMIT) if cache_folder else None
    tasks = {
        _key(task): task
        for modules in parts.split(scanned.modules)
        for task in [Task(modules, scanned.documents, settings.surface, dict(own_specs), settings.uses_model)]
    }
    outcomes = {key: known for key in tasks if shelf and (known := shelf.get(key, Outcome))}
    missing = [key for key in tasks if key not in outcomes]
    is_huge = sum(len(module.source) for module in scanned.modules) > MOST_BYTES_AT_ONCE
    at_once = 1 if is_huge else settings.jobs or cores()
    with ExitStack() as processes:
        started = {key: processes.enter_context(elsewhere(tasks[key])) for key in missing[1:at_once]}
        for key in missing:
            if is_huge and key != missing[0]:
                gc.collect()  # what the solver made for the last part
            here = partial(run, tasks[key], lambda done, total: notify(Progress("tracing", done, total)))
            outcomes[key] = started.get(key, here)()
            # A crash may be the machine's doing, and gets another try.
            if shelf and not outcomes[key].facts.failures:
                shelf.put(key, outcomes[key])
    for key, task in tasks.items():
        for module in task.modules:
            module.source = outcomes[key].starred.get(module.path, module.source)
    return parts.merged([outcomes[key].facts for key in tasks])


def _key(task: Task) -> bytes:
    digest = hashlib.sha256(program_digest("engine") + ascii((task.surface, task.own_specs, task.outlined)).encode())
    for module in task.modules:
        digest.update(f"{module.path}\0{module.language}\0{len(module.source)}\0".encode())
        digest.update(module.source)
    digest.update(ascii(sorted(task.documents.items())).encode())
    return digest.digest()
