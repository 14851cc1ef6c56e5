"""Unpacks a zip that may be hostile."""

from __future__ import annotations

import stat
import zipfile
import zlib

from assay.audit.targets.snapshot import KEPT_BYTES, Snapshot
from assay.errors import UsageError

# Python cannot stop the other methods at a size.
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED = 0x1


def unpack(file: str, into: Snapshot) -> None:
    """Links are left out."""
    seen: set[str] = set()
    try:
        with zipfile.ZipFile(file) as archive:
            for entry in archive.infolist():
                path = entry.filename.replace("\\", "/").removeprefix("./")
                if not path or path.endswith("/") or stat.S_ISLNK(entry.external_attr >> 16):
                    continue
                if entry.flag_bits & _ENCRYPTED or entry.compress_type not in _BOUNDED:
                    raise UsageError(f"{into.name}: {path!r} is encrypted, or not compressed with deflate")
                if path in seen:
                    raise UsageError(f"{into.name} holds {path!r} twice, so one of them would go unaudited")
                seen.add(path)
                with archive.open(entry) as content:
                    into.add(path, content.read(KEPT_BYTES))
    except (OSError, EOFError, ValueError, NotImplementedError, zipfile.BadZipFile, zlib.error) as error:
        raise UsageError(f"cannot unpack {into.name}: {error}") from None
