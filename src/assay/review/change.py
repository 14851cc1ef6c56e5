"""A change: everything from the merge base to the work tree, untracked files included."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from assay.agents.files import MAX_BYTES, is_private
from assay.commits import ABSENT, REGULAR, Commit, differences, git, untracked
from assay.engine.intake.decoding import decode
from assay.engine.secrets import mask
from assay.workspace import Workspace, printable

_CONTEXT_LINES = 12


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


def changes(workspace: Workspace, base: Commit, reports_dir: str) -> list[FileChange]:
    """Sorted by path. The reports of earlier reviews are no part of a change."""
    entries = dict(_tracked(base))
    for name in untracked(base.root):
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
    old_mode: str = ABSENT
    old_blob: str = ""


def _tracked(base: Commit) -> Iterator[tuple[str, _Entry]]:
    for path, letter, old_path, old_mode, new_mode, old_blob in differences(base):
        changed = "changed" if old_mode == new_mode else f"changed, from mode {old_mode} to {new_mode}"
        status = {"A": "added", "D": "deleted", "R": f"renamed from {printable(old_path)}"}.get(letter, changed)
        yield path, _Entry(status, old_path, old_mode, old_blob)


def _compare(workspace: Workspace, path: str, entry: _Entry) -> FileChange | None:
    """None for a file that was only touched."""
    change = FileChange(printable(path), entry.status, printable(entry.old_path))
    if entry.old_mode not in (ABSENT, *REGULAR) or (workspace.root / path).is_symlink():
        return replace(change, withheld="a link or a submodule")
    try:
        new = b"" if entry.status == "deleted" else workspace.read(path, MAX_BYTES + 1)
    except OSError as error:
        return replace(change, withheld=f"unreadable: {error.strerror}")
    old = b"" if entry.old_mode == ABSENT else git(workspace.root, "cat-file", "blob", entry.old_blob)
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
