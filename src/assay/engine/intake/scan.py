"""Reads a tree and lowers it, from the cache where it can. Workers parse while the rest of the tree is being read."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from assay.config import Settings
from assay.engine.intake.cache import IrCache
from assay.engine.intake.discovery import SourceFile, discover
from assay.engine.intake.pool import Pool
from assay.engine.intake.worker import TOO_DEEP, Answer, NotLowered
from assay.engine.ir import Module
from assay.engine.scope import Skipped
from assay.events import Listener, Progress, StageStarted, ignore
from assay.workspace import Workspace

_MODULE = msgspec.msgpack.Decoder(Module)


@dataclass
class Scan:
    """What the solver takes, and what was left out of it. Everything is sorted by path."""

    modules: list[Module] = field(default_factory=list)
    documents: dict[str, str] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    files_cached: int = 0


def scan(
    workspace: Workspace,
    settings: Settings,
    cache_folder: Path | None = None,
    notify: Listener = ignore,
    meanwhile: Callable[[list[SourceFile]], object] = lambda sources: None,
) -> Scan:
    """`meanwhile` is called with the files of the tree, at the point where this thread would wait for workers."""
    cache = IrCache(cache_folder, workspace.cache_key)
    known: list[tuple[SourceFile, Answer]] = []

    def route(source: SourceFile) -> None:
        if answer := cache.get(source):
            known.append((source, answer))
        else:
            pool.submit(source)

    with Pool(settings.jobs) as pool, _collector_paused():
        notify(StageStarted("discovery"))
        tree = discover(workspace, exclude=settings.exclude, include_tests=settings.include_tests, on_source=route)
        pool.flush()
        notify(StageStarted("parsing"))
        if len(known) < len(tree.sources):
            meanwhile(tree.sources)
        result = Scan(documents=tree.documents, skipped=tree.skipped, files_cached=len(known))
        for source, answer in known:
            _add(result, source, answer)
        for done, (source, answer) in enumerate(pool.results(), len(known) + 1):
            cache.put(source, answer)
            _add(result, source, answer)
            notify(Progress("parsing", done, len(tree.sources)))
    cache.save()
    result.modules.sort(key=lambda module: module.path)
    result.skipped.sort(key=lambda skipped: skipped.path)
    return result


def _add(result: Scan, source: SourceFile, answer: Answer) -> None:
    try:
        outcome = answer if isinstance(answer, NotLowered) else _MODULE.decode(answer)
    except RecursionError:
        outcome = NotLowered("not-parsed", TOO_DEEP)
    except msgspec.DecodeError as error:
        outcome = NotLowered("crashed", f"lowered to malformed IR: {error}")
    if isinstance(outcome, Module):
        outcome.source = outcome.source or source.text
        result.modules.append(outcome)
    else:
        result.skipped.append(
            Skipped(path=source.path, reason=outcome.reason, detail=outcome.detail, lines=source.lines)
        )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The IR has no cycles, and searching it for them takes three times as long as loading it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
