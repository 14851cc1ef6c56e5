"""What `--diff` and `--staged` compare with."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from assay import commits
from assay.audit.targets.revisions import Blob, in_commit
from assay.commits import Commit
from assay.workspace import Workspace, printable


@dataclass(frozen=True)
class Change:
    """`start` is the commit that it starts from, and None before the first one. `base` is the user's name for it.

    `before` are the files of `start`, and `after` those of the index if the change is staged. `renames` maps old paths
    to new ones, and `touched` holds every path that differs.
    """

    base: str
    start: Commit | None = None
    before: Sequence[Blob] = ()
    after: Sequence[Blob] | None = None
    renames: Mapping[str, str] = field(default_factory=dict)
    touched: frozenset[str] = frozenset()

    @property
    def staged(self) -> bool:
        return self.after is not None

    def touches(self, file: str) -> bool:
        """A submodule is touched as a whole."""
        return not self.start or any(each.as_posix() in self.touched for each in (Path(file), *Path(file).parents))


def change_since(workspace: Workspace, top: Path, base: str, index: Mapping[str, str] | None) -> Change:
    """From the merge base to the index, if that is given, and else to the work tree. Nothing above `top` is read."""
    root, file = workspace.root, workspace.only_file
    start = commits.merge_base(top if file else root, base)
    untracked = commits.untracked(start.root) if index is None else []
    differences = list(commits.differences(start, index, untracked))
    touched = frozenset(printable(path).rstrip("/") for path in (*(each.path for each in differences), *untracked))
    sources = {each.path: each.old_path for each in differences if each.letter == "R"}
    if file:
        # It may have come from anywhere in the repository. Its earlier version is read under today's name.
        path = (root / file).relative_to(top).as_posix()
        source = sources.get(path, path)
        before = [blob._replace(path=file) for blob in in_commit(start, source) if blob.path == source]
        change = Change(base, start, before)
        return replace(change, touched=frozenset([printable(file)])) if printable(path) in touched else change
    absent = commits.not_checked_out(root) if index is None else ()
    before = [blob for blob in in_commit(start) if blob.path not in absent]
    renames = {printable(old): printable(new) for new, old in sources.items()}
    return Change(base, start, before, renames=renames, touched=touched)
