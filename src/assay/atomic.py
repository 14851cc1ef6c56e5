"""Writing a file so that a reader sees all of it or none."""

from __future__ import annotations

import os
from pathlib import Path


def write_atomically(path: Path, content: bytes | bytearray) -> None:
    """Replace `path`. A link there is replaced, not followed."""
    draft = path.with_name(f".assay-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
