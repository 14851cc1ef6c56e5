"""The facts about a tree: from the solver, or from an earlier run that read the very same code."""

from __future__ import annotations

import hashlib
from pathlib import Path

from msgspec import Struct

from assay.caching import Shelf, program_digest
from assay.engine.facts import Facts, Surface
from assay.engine.intake.scan import Scan
from assay.engine.specs.own import OwnSpecs
from assay.events import Listener, Progress, StageStarted

SIZE_LIMIT = 100_000_000


class _Traced(Struct):
    """`starred` has the text of each file in which the analysis hid a secret."""

    facts: Facts
    starred: dict[str, bytes]


def trace(
    scanned: Scan, surface: Surface, own_specs: OwnSpecs, cache_folder: Path | None, notify: Listener, *, outlined: bool
) -> Facts:
    """The secrets that are found get starred out of the modules' text."""
    notify(StageStarted("tracing"))
    shelf = Shelf(cache_folder, "facts", SIZE_LIMIT) if cache_folder else None
    key = _key(scanned, ascii((surface, own_specs, outlined))) if shelf else b""
    if shelf and (known := shelf.get(key, _Traced)):
        for module in scanned.modules:
            module.source = known.starred.get(module.path, module.source)
        return known.facts

    from assay.engine.solver import solve

    written = {module.path: module.source for module in scanned.modules}
    facts = solve(
        scanned.modules,
        scanned.documents,
        surface,
        lambda done, total: notify(Progress("tracing", done, total)),
        own_specs=own_specs,
        outlined=outlined,
    )
    # A crash may be the machine's doing, and gets another try.
    if shelf and not facts.failures:
        starred = {one.path: one.source for one in scanned.modules if one.source is not written[one.path]}
        shelf.put(key, _Traced(facts, starred))
    return facts


def _key(scanned: Scan, conditions: str) -> bytes:
    digest = hashlib.sha256(program_digest("engine") + conditions.encode())
    for module in scanned.modules:
        digest.update(f"{module.path}\0{module.language}\0{len(module.source)}\0".encode())
        digest.update(module.source)
    digest.update(ascii(sorted(scanned.documents.items())).encode())
    return digest.digest()
