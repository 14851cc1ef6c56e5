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

SIZE_LIMIT = 500_000_000
"""Over this many bytes in all, the trees that were audited longest ago are forgotten."""
_CHECKSUM_BYTES = 4


def key_of(source: SourceFile) -> bytes:
    digest = hashlib.sha256(_lowering_digest())
    digest.update(f"{source.path}\0{source.language}\0".encode())
    digest.update(source.text)
    return digest.digest()


class IrCache:
    """Maps `key_of` a file to its encoded module."""

    def __init__(self, folder: Path, target: Path) -> None:
        self._folder = folder
        self._file = folder / "ir" / f"{hashlib.sha256(os.fsencode(target)).hexdigest()[:32]}.msgpack"

    def load(self) -> dict[bytes, bytes]:
        with suppress(OSError, DecodeError):
            stored = memoryview(self._file.read_bytes())
            checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == _checksum(payload):
                with suppress(OSError):
                    os.utime(self._file)
                return msgpack.decode(payload, type=dict[bytes, bytes])
        return {}

    def store(self, entries: dict[bytes, bytes]) -> None:
        payload = msgpack.encode(entries)
        with suppress(OSError):
            # The IR holds the string constants of the code, secrets among them.
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.parent.mkdir(mode=0o700, exist_ok=True)
            write_atomically(self._file, _checksum(payload) + payload)
            self._evict()

    def _evict(self) -> None:
        total = 0
        files = [(file.stat(), file) for file in self._file.parent.iterdir()]
        for status, file in sorted(files, key=lambda pair: -pair[0].st_mtime_ns):
            total += status.st_size
            if total > SIZE_LIMIT:
                file.unlink()


def _checksum(payload: bytes | memoryview) -> bytes:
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
