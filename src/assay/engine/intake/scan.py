"""Reads a tree and lowers it, from the cache where it can."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from assay.config import Settings
from assay.engine.intake.cache import IrCache, key_of
from assay.engine.intake.discovery import SourceFile, discover
from assay.engine.intake.pool import Pool
from assay.engine.intake.worker import TOO_DEEP, Answer, NotLowered
from assay.engine.ir import Module
from assay.engine.scope import Skipped
from assay.events import Listener, Progress, StageStarted, ignore
from assay.workspace import Workspace


@dataclass
class Scan:
    """What the solver takes, and what was left out of it. Everything is sorted by path."""

    modules: list[Module] = field(default_factory=list)
    documents: dict[str, str] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    files_cached: int = 0


def scan(workspace: Workspace, settings: Settings, cache_folder: Path | None = None, notify: Listener = ignore) -> Scan:
    cache = IrCache(cache_folder, workspace.cache_key) if cache_folder and workspace.cache_key else None
    with Pool(settings.jobs) as pool:
        notify(StageStarted("discovery"))
        tree = discover(workspace, exclude=settings.exclude, include_tests=settings.include_tests)
        notify(StageStarted("parsing"))
        keys = {source.path: key_of(source) for source in tree.sources} if cache else {}
        stored = cache.load() if cache else {}
        answers: dict[str, Answer] = {path: stored[key] for path, key in keys.items() if key in stored}
        result = Scan(documents=tree.documents, skipped=tree.skipped, files_cached=len(answers))
        for source, answer in pool.lower([source for source in tree.sources if source.path not in answers]):
            answers[source.path] = answer
            notify(Progress("parsing", len(answers), len(tree.sources)))
    if cache:
        lowered = {keys[path]: answer for path, answer in answers.items() if isinstance(answer, bytes)}
        if lowered.keys() != stored.keys():
            cache.store(lowered)
    _load(tree.sources, answers, result)
    return result


def _load(sources: Sequence[SourceFile], answers: dict[str, Answer], result: Scan) -> None:
    decoder = msgspec.msgpack.Decoder(Module)
    with _collector_paused():
        for source in sources:
            answer = answers[source.path]
            try:
                outcome = decoder.decode(answer) if isinstance(answer, bytes) else answer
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
    result.skipped.sort(key=lambda skipped: skipped.path)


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
