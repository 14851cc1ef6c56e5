"""Lowered files from earlier runs, one cache file for each audited tree. A cache that fails is an empty one."""

from __future__ import annotations

import hashlib
import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import DecodeError, msgpack

from assay.atomic import write_atomically
from assay.engine.intake.discovery import SourceFile
from assay.engine.intake.worker import Answer

SIZE_LIMIT = 500_000_000
"""Over this many bytes in all, the trees that were audited longest ago are forgotten."""
_CHECKSUM_BYTES = 4


class IrCache:
    """Answers by the content of a file, never by its date. Without a folder or a target it holds nothing."""

    def __init__(self, folder: Path | None, target: Path | None) -> None:
        self._file: Path | None = None
        if folder and target:
            self._file = folder / "ir" / f"{hashlib.sha256(os.fsencode(target)).hexdigest()[:32]}.msgpack"
        self._stored = _load(self._file) if self._file else {}
        self._current: dict[bytes, Answer] = {}

    def get(self, source: SourceFile) -> Answer | None:
        if not self._stored or (key := _key_of(source)) not in self._stored:
            return None
        self._current[key] = self._stored[key]
        return self._current[key]

    def put(self, source: SourceFile, answer: Answer) -> None:
        # A crash or a timeout may be the machine's doing, and gets another try.
        if self._file and (isinstance(answer, bytes) or answer.reason == "not-parsed"):
            self._current[_key_of(source)] = answer

    def save(self) -> None:
        """Keep what was got or put, and no more."""
        if not self._file or self._current.keys() == self._stored.keys():
            return
        content = bytearray(_CHECKSUM_BYTES)
        msgpack.Encoder().encode_into(self._current, content, _CHECKSUM_BYTES)
        content[:_CHECKSUM_BYTES] = _checksum(memoryview(content)[_CHECKSUM_BYTES:])
        with suppress(OSError):
            # The IR holds the string constants of the code, secrets among them.
            self._file.parents[1].mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.parent.mkdir(mode=0o700, exist_ok=True)
            write_atomically(self._file, content)
            _evict(self._file.parent)


def _key_of(source: SourceFile) -> bytes:
    digest = hashlib.sha256(_lowering_digest())
    digest.update(f"{source.path}\0{source.language}\0".encode())
    digest.update(source.text)
    return digest.digest()


def _load(file: Path) -> dict[bytes, Answer]:
    with suppress(OSError, DecodeError):
        stored = memoryview(file.read_bytes() if file.is_file() else b"")
        checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _checksum(payload):
            with suppress(OSError):
                os.utime(file)
            return msgpack.decode(payload, type=dict[bytes, Answer])
    return {}


def _evict(folder: Path) -> None:
    total = 0
    files = [(file.stat(), file) for file in folder.iterdir()]
    for status, file in sorted(files, key=lambda pair: -pair[0].st_mtime_ns):
        total += status.st_size
        if total > SIZE_LIMIT:
            file.unlink()


def _checksum(payload: memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES)


@cache
def _lowering_digest() -> bytes:
    """Changes with any code that shapes the IR, and with the version of any grammar."""
    engine = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for file in (engine / "ir.py", engine / "intake" / "worker.py", *sorted((engine / "languages").rglob("*.py"))):
        digest.update(file.read_bytes())
    # The names of these folders hold the versions; importlib.metadata takes longer to import than a warm scan.
    for folder in sys.path:
        with suppress(OSError):
            installed = (name for name in os.listdir(folder) if name.startswith("tree_sitter"))
            digest.update(os.fsencode(" ".join(sorted(installed))))
    return digest.digest()
