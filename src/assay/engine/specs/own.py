"""A project's own specs. They may describe its own functions too, which are named after their files."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TypeAlias

from assay.engine import languages
from assay.engine.specs.schema import Spec
from assay.errors import UsageError
from assay.workspace import Tree

OwnSpecs: TypeAlias = Mapping[str, Spec]
"""By path."""

_LIMIT = 200_000


def load(tree: Tree, paths: Sequence[str]) -> OwnSpecs:
    from assay.engine.specs.checking import checked

    found = {}
    for path in paths:
        try:
            content = tree.read(path, _LIMIT + 1)
        except OSError as error:
            raise UsageError(f"cannot read the spec {path}: {error.strerror}") from None
        if len(content) > _LIMIT:
            raise UsageError(f"{path}: a spec may have at most {_LIMIT:,} bytes")
        found[path] = checked(content, path)
        if found[path].language is None:
            raise UsageError(f"{path}:1: say which `language` it is for, such as `language: python`")
    return found


def check_languages(specs: OwnSpecs, present: Collection[str]) -> None:
    """A spec for a language that the project lacks would change nothing, and the audit would look clean."""
    spoken = {*present, *(embedded for name in present for embedded in languages.load(name).embeds)}
    sources = ", ".join(sorted(set(present) - {languages.TEMPLATE}))
    for path, spec in specs.items():
        if sources and spec.language not in spoken:
            raise UsageError(f"{path}: its `language` is {spec.language}, but the audited code is in {sources}")


def names_of(file: str, function: str) -> Iterator[str]:
    """`app/db.py` gives its `run` the names `app.db.run` and `db.run`, and `app.run` as a package's member."""
    *folders, stem = re.split("[/.]", posixpath.splitext(file)[0])
    for holder in ([*folders, stem], folders):
        yield from (".".join((*holder[start:], function)) for start in range(len(holder)))
