"""What `--diff` and `--staged` compare with."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from assay import commits
from assay.commits import Commit
from assay.workspace import printable


@dataclass(frozen=True)
class Change:
    """`start` is the commit that it starts from, and None before the first one. `base` is the user's name for it.

    `renames` maps old paths to new ones, and `touched` holds every path that may differ.
    """

    base: str
    staged: bool
    start: Commit | None = None
    renames: Mapping[str, str] = field(default_factory=dict)
    touched: frozenset[str] = frozenset()

    def touches(self, file: str) -> bool:
        """A submodule is touched as a whole."""
        return not self.start or file in self.touched or any(up.as_posix() in self.touched for up in Path(file).parents)


def change_since(root: Path, base: str, index: Mapping[str, str] | None) -> Change:
    """From the merge base to the index, if that is given, and else to the work tree."""
    start = commits.merge_base(root, base)
    differences = list(commits.differences(start, index))
    paths = [*(each.path for each in differences), *(commits.untracked(root) if index is None else ())]
    renames = {printable(each.old_path): printable(each.path) for each in differences if each.letter == "R"}
    return Change(base, index is not None, start, renames, frozenset(printable(path).rstrip("/") for path in paths))
