"""Writing a file so that a reader sees all of it or none."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes | bytearray) -> None:
    """Replace `path`. A link there is replaced, not followed. A file there passes on its permissions."""
    draft = path.with_name(f".assay-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                if stat.S_ISREG(mode := path.lstat().st_mode):
                    draft.chmod(mode & 0o777)
            file.write(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
