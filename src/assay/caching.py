"""Results kept in the user's cache folder. A cache that fails in any way is an empty one."""

from __future__ import annotations

import hashlib
import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, msgpack

from assay.atomic import write_atomically

_Kept = TypeVar("_Kept")
_CHECKSUM_BYTES = 4


class Shelf:
    """One kind of result, a file each. Past `limit` bytes in all, those that were used longest ago are forgotten."""

    def __init__(self, cache_folder: Path, name: str, limit: int) -> None:
        self._folder, self._limit = cache_folder / name, limit

    def get(self, key: bytes, kind: type[_Kept]) -> _Kept | None:
        file = self._file(key)
        with suppress(OSError, DecodeError):
            stored = memoryview(file.read_bytes() if file.is_file() else b"")
            if stored[:_CHECKSUM_BYTES] == _checksum(payload := stored[_CHECKSUM_BYTES:]):
                with suppress(OSError):
                    os.utime(file)
                return msgpack.decode(payload, type=kind)
        return None

    def put(self, key: bytes, result: object) -> None:
        with suppress(OSError, UnicodeEncodeError):
            content = bytearray(_CHECKSUM_BYTES)
            msgpack.Encoder().encode_into(result, content, _CHECKSUM_BYTES)
            content[:_CHECKSUM_BYTES] = _checksum(memoryview(content)[_CHECKSUM_BYTES:])
            # Results hold parts of the code, secrets among them.
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            write_atomically(self._file(key), content)
            self._evict()

    def _file(self, key: bytes) -> Path:
        return self._folder / f"{hashlib.sha256(key).hexdigest()[:32]}.msgpack"

    def _evict(self) -> None:
        total = 0
        files = [(file.stat(), file) for file in self._folder.iterdir()]
        for status, file in sorted(files, key=lambda pair: -pair[0].st_mtime_ns):
            total += status.st_size
            if total > self._limit:
                file.unlink()


def _checksum(payload: memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES)


@cache
def program_digest(*packages: str) -> bytes:
    """Changes with the code and data in these packages of Assay, and with the version of anything installed."""
    digest = hashlib.sha256(sys.version.encode())
    for package in packages:
        for folder, inner, names in os.walk(Path(__file__).parent / package):
            inner[:] = sorted(set(inner) - {"__pycache__"})
            for name in sorted(names):
                with open(os.path.join(folder, name), "rb", buffering=0) as file:
                    digest.update(file.read())
    # The names of these folders hold the versions; importlib.metadata takes longer to import than a warm run.
    for folder in sys.path:
        with suppress(OSError):
            digest.update(os.fsencode(" ".join(sorted(name for name in os.listdir(folder) if name.endswith("-info")))))
    return digest.digest()
