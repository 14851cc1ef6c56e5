"""What the engine found in earlier versions of the code, in the user's cache. A cache that fails is an empty one."""

from __future__ import annotations

import hashlib
import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec import DecodeError, msgpack

import assay
from assay.atomic import write_atomically
from assay.audit.sifting.comparison import Version
from assay.audit.targets.revisions import Blob
from assay.config import Settings, cache_folder
from assay.engine.specs.own import OwnSpecs

KEPT = 100
"""The number of versions. Those that were used longest ago are forgotten."""


class Remembered:
    """A version is known by the names and contents of its files, so an index and its commit are the same one."""

    def __init__(self, settings: Settings, specs: OwnSpecs, only_file: str | None) -> None:
        self._folder = cache_folder() / "versions" if settings.cache else None
        self._conditions = repr((settings, specs, only_file))

    def get(self, files: Sequence[Blob]) -> Version | None:
        if self._folder:
            with suppress(OSError, zlib.error, DecodeError):
                file = self._folder / self._key(files)
                version = msgpack.decode(zlib.decompress(file.read_bytes()), type=Version)
                os.utime(file)
                return version
        return None

    def put(self, files: Sequence[Blob], version: Version) -> None:
        # A crash or a timeout may be the machine's doing, and gets another try.
        if not self._folder or any(file.failed for file in version.skipped):
            return
        with suppress(OSError):
            # Findings quote the code.
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            write_atomically(self._folder / self._key(files), zlib.compress(msgpack.encode(version), 1))
            for file in sorted(self._folder.iterdir(), key=lambda file: -file.stat().st_mtime_ns)[KEPT:]:
                file.unlink()

    def _key(self, files: Sequence[Blob]) -> str:
        listing = sorted((file.path, file.id) for file in files)
        return hashlib.sha256(_program() + ascii((self._conditions, listing)).encode()).hexdigest()


@cache
def _program() -> bytes:
    """Changes with any code or data that shapes a finding, and with the version of any installed package."""
    installed = sorted(folder.name for folder in Path(msgspec.__file__).parents[1].glob("*.dist-info"))
    digest = hashlib.sha256(ascii(installed).encode())
    package = Path(assay.__file__).parent
    for file in sorted(file for part in ("audit", "catalog", "engine") for file in (package / part).rglob("*.*")):
        if file.suffix != ".pyc":
            digest.update(file.read_bytes())
    return digest.digest()
