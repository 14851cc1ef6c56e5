"""A change: everything from the merge base to the work tree, untracked files included."""

from __future__ import annotations

import errno
import os
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from assay.agents.files import MAX_BYTES, is_private
from assay.engine.intake.decoding import decode
from assay.engine.secrets import mask
from assay.errors import UsageError
from assay.workspace import Workspace, printable, run_git

_CONTEXT_LINES = 12
_ABSENT, _REGULAR = "000000", ("100644", "100755")


@dataclass(frozen=True)
class FileChange:
    """`lines` are the numbered hunks. `touched` are the new lines that were changed, or are next to a removal.

    `withheld` says why a file's content is not shown.
    """

    path: str
    status: str
    old_path: str
    lines: tuple[str, ...] = ()
    touched: frozenset[int] = frozenset()
    size: int = 0
    withheld: str = ""


@dataclass(frozen=True)
class Commit:
    """The files of a commit, read like a workspace."""

    root: Path
    id: str

    def read(self, path: str, limit: int) -> bytes:
        entry = _git(self.root, "ls-tree", "-z", self.id, "--", f":(literal){path}").split(maxsplit=3)
        if not entry:
            raise FileNotFoundError(errno.ENOENT, "No such file", path)
        if entry[0].decode() not in _REGULAR:
            raise OSError(errno.EINVAL, "Not a regular file", path)
        return _git(self.root, "cat-file", "blob", entry[2].decode())[:limit]


def repository_root(folder: Path) -> Path | None:
    top = _ask(folder, "rev-parse", "--show-toplevel")
    # A repository's settings can name any folder as its work tree.
    return Path(top) if top and folder.is_relative_to(top) else None


def first_revision(root: Path, names: Iterable[str]) -> str | None:
    return next((name for name in names if _commit_id(root, name)), None)


def tip(root: Path, base: str) -> Commit:
    """Policy is read here, not at the merge base, which a branch can choose by starting from an old commit."""
    if not (commit := _commit_id(root, base)):
        raise UsageError(f"the base {base!r} is not a commit of this repository; fetch it, or name another")
    return Commit(root, commit)


def merge_base(root: Path, base: str) -> Commit:
    if not (common := _ask(root, "merge-base", tip(root, base).id, "HEAD")):
        raise UsageError(f"{base!r} and HEAD have no commit in common; in a shallow clone, fetch more history")
    return Commit(root, common)


def changes(workspace: Workspace, base: Commit, reports_dir: str) -> list[FileChange]:
    """Sorted by path. The reports of earlier reviews are no part of a change."""
    entries = dict(_tracked(base))
    for name in _names(_git(base.root, "ls-files", "-z", "--others", "--exclude-standard")):
        entries[name] = entries[name]._replace(status="changed") if name in entries else _Entry("added", name)
    folder = os.path.normpath(reports_dir)
    paths = (path for path in sorted(entries) if not (os.path.dirname(path) == folder and path.endswith(".md")))
    return [change for path in paths if (change := _compare(workspace, path, entries[path]))]


def as_text(raw: bytes, path: str) -> str | None:
    """The text with its secrets masked, or None if it is too large or is not text."""
    content = None if len(raw) > MAX_BYTES else decode(raw)
    return None if content is None or b"\0" in content else mask(content.decode(), path)


class _Entry(NamedTuple):
    status: str
    old_path: str
    old_mode: str = _ABSENT
    old_blob: str = ""


def _tracked(base: Commit) -> Iterator[tuple[str, _Entry]]:
    query = "diff-index", "-z", "--raw", "-M", "--ignore-submodules=dirty", base.id, "--"
    fields = iter(_names(_git(base.root, *_without_filters(base.root), *query)))
    for header in fields:
        old_mode, new_mode, old_blob, _, letter = header[1:].split()
        old_path = next(fields)
        path = next(fields) if letter.startswith("R") else old_path
        changed = "changed" if old_mode == new_mode else f"changed, from mode {old_mode} to {new_mode}"
        status = {"A": "added", "D": "deleted", "R": f"renamed from {printable(old_path)}"}.get(letter[0], changed)
        yield path, _Entry(status, old_path, old_mode, old_blob)


def _without_filters(root: Path) -> Iterator[str]:
    """To compare the work tree, git would run the programs that its settings name as filters."""
    for key in _names(_git(root, "config", "-z", "--name-only", "--list")):
        if key.startswith("filter."):
            if "=" in key:
                raise UsageError(f"git's setting {key!r} cannot be turned off, so the change cannot be read safely")
            yield from ("-c", f"{key}=")


def _compare(workspace: Workspace, path: str, entry: _Entry) -> FileChange | None:
    """None for a file that was only touched."""
    change = FileChange(printable(path), entry.status, printable(entry.old_path))
    if entry.old_mode not in (_ABSENT, *_REGULAR) or (workspace.root / path).is_symlink():
        return replace(change, withheld="a link or a submodule")
    try:
        new = b"" if entry.status == "deleted" else workspace.read(path, MAX_BYTES + 1)
    except OSError as error:
        return replace(change, withheld=f"unreadable: {error.strerror}")
    old = b"" if entry.old_mode == _ABSENT else _git(workspace.root, "cat-file", "blob", entry.old_blob)
    if entry.status == "changed" and old.replace(b"\r\n", b"\n") == new.replace(b"\r\n", b"\n"):
        return None
    if is_private(path) or is_private(entry.old_path):
        return replace(change, withheld="a file of keys or secrets")
    before, after = as_text(old, entry.old_path), as_text(new, path)
    if before is None or after is None:
        return replace(change, withheld="too large, or not text")
    if before == after and entry.status == "changed":
        return replace(change, withheld="only a secret or the encoding differs")
    return _with_hunks(change, split_lines(before), split_lines(after))


def split_lines(text: str) -> list[str]:
    """As editors count them, which `str.splitlines` does not."""
    return text.removesuffix("\n").split("\n") if text else []


def _with_hunks(change: FileChange, old: list[str], new: list[str]) -> FileChange:
    lines: list[str] = []
    touched: set[int] = set()
    size = 0
    for hunk in SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT_LINES):
        lines += ["..."] * bool(lines)
        for tag, old_start, old_end, start, end in hunk:
            if tag != "equal":
                lines += (f"-| {line}" for line in old[old_start:old_end])
                touched.update(range(start + 1, end + 1) or (start, start + 1))
                size += old_end - old_start + end - start
            sign = "" if tag == "equal" else "+"
            lines += (f"{sign}{number}| {line}" for number, line in enumerate(new[start:end], start + 1))
    return replace(change, lines=tuple(lines), touched=frozenset(touched), size=size)


def _commit_id(root: Path, name: str) -> str | None:
    return _ask(root, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")


def _names(listing: bytes) -> list[str]:
    return [os.fsdecode(name) for name in listing.split(b"\0") if name]


def _ask(folder: Path, *arguments: str) -> str | None:
    """The line that git prints, or None if it fails."""
    try:
        return os.fsdecode(run_git(folder, *arguments)).removesuffix("\n")
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def _git(root: Path, *arguments: str) -> bytes:
    try:
        return run_git(root, *arguments)
    except subprocess.SubprocessError as error:
        said = os.fsdecode(getattr(error, "stderr", None) or str(error))
        raise UsageError(f"git could not read the change: {' '.join(said.split())}") from None
