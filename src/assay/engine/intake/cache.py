"""Lowered files from earlier runs, kept together for each audited tree."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path

from assay.caching import Shelf, program_digest
from assay.engine.intake.discovery import SourceFile
from assay.engine.intake.worker import Answer

SIZE_LIMIT = 500_000_000


class IrCache:
    """Answers by the content of a file, never by its date. Without a folder or a target it holds nothing."""

    def __init__(self, folder: Path | None, target: Path | None) -> None:
        self._shelf = Shelf(folder, "ir", SIZE_LIMIT) if folder and target else None
        self._target = os.fsencode(target or "")
        self._stored = (self._shelf and self._shelf.get(self._target, dict[bytes, Answer])) or {}
        self._current: dict[bytes, Answer] = {}

    def get(self, source: SourceFile) -> Answer | None:
        if not self._stored or (key := _key_of(source)) not in self._stored:
            return None
        self._current[key] = self._stored[key]
        return self._current[key]

    def put(self, source: SourceFile, answer: Answer) -> None:
        # A crash or a timeout may be the machine's doing, and gets another try.
        if self._shelf and (isinstance(answer, bytes) or answer.reason == "not-parsed"):
            self._current[_key_of(source)] = answer

    def save(self) -> None:
        """Keep what was got or put, and no more."""
        if self._shelf and self._current.keys() != self._stored.keys():
            self._shelf.put(self._target, self._current)


def _key_of(source: SourceFile) -> bytes:
    digest = hashlib.sha256(program_digest("engine"))
    digest.update(f"{source.path}\0{source.language}\0".encode())
    digest.update(source.text)
    return digest.digest()
