"""A temporary copy of code that is not a folder: a commit, the index, a zip or standard input."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from assay.engine.intake.discovery import SOURCE_LIMIT
from assay.errors import UsageError
from assay.workspace import Workspace, is_inner_path, printable

KEPT_BYTES = SOURCE_LIMIT + 1
"""Of each file. An audit reads no more, and can still tell that the file is too large."""
MAX_FILES = 200_000
MAX_BYTES = 2_000_000_000
_MAX_DEPTH = 100


class Snapshot(Workspace):
    """It holds regular files only. `copy_of` is the workspace of which it is another version."""

    def __init__(self, folder: str, name: str, copy_of: Workspace | None) -> None:
        super().__init__(folder)
        self.name = name
        self.only_file = copy_of.only_file if copy_of else None
        self.cache_key = copy_of.cache_key if copy_of else None
        self._files = self._bytes = 0

    def ignored(self) -> frozenset[str]:
        return frozenset()

    def add(self, path: str, content: bytes) -> None:
        if not is_inner_path(path):
            raise UsageError(f"{self.name}: the path {printable(path)!r} leads outside the tree")
        if path.count("/") > _MAX_DEPTH:
            raise UsageError(f"{self.name} has folders nested over {_MAX_DEPTH} deep")
        if ".git" in path.lower().split("/"):
            return
        content = content[:KEPT_BYTES]
        self._files, self._bytes = self._files + 1, self._bytes + len(content)
        if self._files > MAX_FILES or self._bytes > MAX_BYTES:
            raise UsageError(f"{self.name} is too large to unpack: over {MAX_FILES:,} files or {MAX_BYTES:,} bytes")
        try:
            file = Path(self._confine(path))
            os.makedirs(file.parent, exist_ok=True)  # assay: ignore[path-traversal, zip-slip] confined just above
            file.write_bytes(content)  # assay: ignore[path-traversal, zip-slip] confined just above
        except OSError as error:
            raise UsageError(f"{self.name}: cannot unpack {printable(path)!r}: {error.strerror}") from None


@contextmanager
def snapshot(name: str, copy_of: Workspace | None = None) -> Iterator[Snapshot]:
    """An empty one, private to the user, which is deleted afterwards."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="assay-") as folder:
        yield Snapshot(folder, name, copy_of)
