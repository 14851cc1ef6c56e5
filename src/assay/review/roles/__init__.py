"""The reviewers' roles. Each is a Markdown file here, in the project's `.assay/roles` or in the user's `roles`."""

from __future__ import annotations

import re
from pathlib import Path

from assay.config import user_file
from assay.errors import UsageError
from assay.workspace import Tree, Workspace

_BUILT_IN = Path(__file__).parent
_PROJECT_FOLDER = ".assay/roles"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
_RESERVED = ("aggregated", "engine")
_LIMIT = 20_000


def load_role(tree: Tree, name: str) -> str:
    """The text that tells a reviewer what to look for: the project's, else the user's, else Assay's own."""
    if not _NAME.fullmatch(name) or name.endswith(_RESERVED):
        raise UsageError(f"{name!r} cannot name a role; use letters, digits and hyphens, as in code-reviewer")
    folders = (user_file().parent / "roles", _BUILT_IN)
    places = [(tree, f"{_PROJECT_FOLDER}/{name}.md"), *((Workspace(at), f"{name}.md") for at in folders if at.is_dir())]
    for source, path in places:
        try:
            content = source.read(path, _LIMIT + 1)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            raise UsageError(f"{source.root / path}: {error.strerror}") from None
        if not 0 < len(content.strip()) <= _LIMIT:
            raise UsageError(f"{source.root / path}: a role must have from 1 to {_LIMIT:,} bytes")
        return content.decode("utf-8-sig", errors="replace").strip()
    known = ", ".join(sorted(path.stem for path in _BUILT_IN.glob("*.md")))
    raise UsageError(f"there is no role {name!r}; choose from {known}, or describe it in {_PROJECT_FOLDER}/{name}.md")
