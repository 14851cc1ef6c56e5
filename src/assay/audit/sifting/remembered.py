"""What the engine found in earlier versions of the code."""

from __future__ import annotations

from collections.abc import Sequence

from assay.audit.sifting.comparison import Version
from assay.audit.targets.revisions import Blob
from assay.caching import Shelf, program_digest
from assay.config import Settings, cache_folder
from assay.engine.specs.own import OwnSpecs

SIZE_LIMIT = 100_000_000


class Remembered:
    """A version is known by the names and contents of its files, so an index and its commit are the same one."""

    def __init__(self, settings: Settings, specs: OwnSpecs, only_file: str | None) -> None:
        self._shelf = Shelf(cache_folder(), "versions", SIZE_LIMIT) if settings.cache else None
        self._conditions = repr((settings, specs, only_file))

    def get(self, files: Sequence[Blob]) -> Version | None:
        return self._shelf.get(self._key(files), Version) if self._shelf else None

    def put(self, files: Sequence[Blob], version: Version) -> None:
        # A crash or a timeout may be the machine's doing, and gets another try.
        if self._shelf and not any(file.failed for file in version.skipped):
            self._shelf.put(self._key(files), version)

    def _key(self, files: Sequence[Blob]) -> bytes:
        listing = sorted((file.path, file.id) for file in files)
        return (
            program_digest("engine") + program_digest("audit", "catalog") + ascii((self._conditions, listing)).encode()
        )
