"""Loads what the analysis will need, so that this can be done while workers parse."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module

from assay.engine import languages, specs


def prepare(names: Iterable[str]) -> None:
    """`names` are the languages of the tree."""
    import_module("assay.engine.solver")
    import_module("assay.engine.checks").modules()
    for name in names:
        specs.compiled(*languages.load(name).embeds, name)
