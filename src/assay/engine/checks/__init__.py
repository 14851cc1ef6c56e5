"""Flaws that are not flows, one check a file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from assay.engine.facts import EntryPoint, Flaw

if TYPE_CHECKING:
    from assay.engine.solver.results import Results


def run(results: Results) -> tuple[tuple[Flaw, ...], tuple[EntryPoint, ...]]:
    return (), ()
