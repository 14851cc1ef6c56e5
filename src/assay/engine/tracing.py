"""The facts about a tree: from the solver, or from an earlier run that read the very same code."""

from __future__ import annotations

import gc
import hashlib
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from assay.caching import Shelf, program_digest
from assay.config import Settings
from assay.engine import ir, parts
from assay.engine.elsewhere import elsewhere
from assay.engine.facts import Facts
from assay.engine.intake.scan import Scan
from assay.engine.merging import merged
from assay.engine.processes import cores
from assay.engine.specs.own import OwnSpecs
from assay.engine.task import Outcome, Task, run
from assay.events import Listener, Progress, StageStarted

SIZE_LIMIT = 100_000_000
MOST_BYTES_AT_ONCE = 18_000_000
"""Programs with more source than this together are analysed one after the other."""


def trace(
    scans: Sequence[Scan], settings: Settings, own_specs: OwnSpecs, cache_folder: Path | None, notify: Listener
) -> list[Facts]:
    """The facts of each version of a tree. The secrets that are found get starred out of the modules' text."""
    notify(StageStarted("tracing"))
    shelf = Shelf(cache_folder, "facts", SIZE_LIMIT) if cache_folder else None
    solved = partial(_outcomes, jobs=settings.jobs or cores(), shelf=shelf, notify=notify)

    def task(scanned: Scan, modules: list[ir.Module]) -> Task:
        return Task(modules, scanned.documents, settings.surface, dict(own_specs), settings.uses_model)

    planned = [[task(one, part) for part in parts.split(one.modules, one.documents)] for one in scans]
    done = iter(solved([one for tasks in planned for one in tasks]))
    found = []
    for scanned, tasks in zip(scans, planned, strict=True):
        outcomes = list(islice(done, len(tasks)))
        if not _hide_the_same(tasks, outcomes):
            outcomes = solved([task(scanned, scanned.modules)])
        _star(scanned, outcomes)
        if scripts := [replace(one.scripts, source=one.source) for one in scanned.modules if one.scripts]:
            # They are a program of their own, since a program has one module for each path.
            outcomes += solved([replace(task(scanned, scripts), documents={}, surface="application")])
            _star(scanned, outcomes[-1:])
        found.append(merged([outcome.facts for outcome in outcomes]))
    return found


def _star(scanned: Scan, outcomes: list[Outcome]) -> None:
    starred = {path: source for outcome in outcomes for path, source in outcome.starred.items()}
    for module in scanned.modules:
        module.source = starred.get(module.path, module.source)


def _outcomes(tasks: list[Task], jobs: int, shelf: Shelf | None, notify: Listener) -> list[Outcome]:
    keys = list(map(_key, tasks))
    keyed = dict(zip(keys, tasks, strict=True))
    outcomes = {key: known for key in keyed if shelf and (known := shelf.get(key, Outcome))}
    sizes = {key: parts.size(task.modules) for key, task in keyed.items() if key not in outcomes}
    missing = sorted(sizes, key=sizes.__getitem__, reverse=True)
    is_huge = sum(sizes.values()) > MOST_BYTES_AT_ONCE
    beside = [key for key in missing[1:] if sizes[missing[0]] + sizes[key] <= MOST_BYTES_AT_ONCE][: jobs - 1]
    with ExitStack() as processes:
        started = {key: processes.enter_context(elsewhere(keyed[key])) for key in beside[: 1 if is_huge else None]}
        for key in sorted(missing, key=started.__contains__):
            if is_huge and key != missing[0] and key not in started:
                gc.collect()  # what the solver made for the last part
            here = partial(run, keyed[key], lambda done, total: notify(Progress("tracing", done, total)))
            outcomes[key] = started.get(key, here)()
            # A crash may be the machine's doing, and gets another try.
            if shelf and not outcomes[key].facts.failures:
                shelf.put(key, outcomes[key])
    return [outcomes[key] for key in keys]


def _hide_the_same(tasks: list[Task], outcomes: list[Outcome]) -> bool:
    """If only one part knows of a secret in a module that they share, the other's traces may show it."""
    shared = set.intersection(*({module.path for module in task.modules} for task in tasks))
    return all(len({outcome.starred.get(path) for outcome in outcomes}) == 1 for path in shared)


def _key(task: Task) -> bytes:
    digest = hashlib.sha256(program_digest("engine") + ascii((task.surface, task.own_specs, task.outlined)).encode())
    for module in task.modules:
        digest.update(f"{module.path}\0{module.language}\0{len(module.source)}\0".encode())
        digest.update(module.source)
    for path, text in sorted(task.documents.items()):
        digest.update(f"{path}\0{len(text)}\0{text}".encode(errors="surrogatepass"))
    return digest.digest()
