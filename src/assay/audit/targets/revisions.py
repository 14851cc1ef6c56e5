"""Copies a commit or the index out of git's objects. Nothing is checked out, so no filter or hook can run."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from assay.audit.targets.snapshot import KEPT_BYTES, Snapshot
from assay.commits import REGULAR, SUBMODULE, Commit, commit_id, git, names, repository_root
from assay.errors import UsageError
from assay.workspace import printable

_BATCH_BYTES = 64_000_000


class _Entry(NamedTuple):
    path: str
    mode: str
    id: str


def copy_commit(commit: Commit, into: Snapshot, prefix: str = "") -> None:
    rows = (line.partition("\t") for line in names(git(commit.root, "ls-tree", "-r", "-z", commit.id)))
    _copy(commit.root, [_Entry(path, row.split()[0], row.split()[2]) for row, _, path in rows], into, prefix)


def copy_index(root: Path, index: Mapping[str, str], into: Snapshot) -> None:
    entries = []
    for line in names(git(root, "ls-files", "--stage", "-z", variables=index)):
        row, _, path = line.partition("\t")
        mode, blob, stage = row.split()
        if stage != "0":
            raise UsageError(f"{printable(path)} has a merge conflict; resolve it first")
        entries.append(_Entry(path, mode, blob))
    _copy(root, entries, into, "")


def _copy(root: Path, entries: Sequence[_Entry], into: Snapshot, prefix: str) -> None:
    wanted = [entry for entry in entries if into.only_file in (None, entry.path)]
    for path, content in _contents(root, [entry for entry in wanted if entry.mode in REGULAR]):
        into.add(prefix + path, content)
    for entry in wanted:
        # An audit of the work tree reads the submodules that are checked out, so its base must hold them too.
        folder = root / entry.path
        is_checked_out = entry.mode == SUBMODULE and folder != root and repository_root(folder) == folder
        if is_checked_out and commit_id(folder, entry.id):
            copy_commit(Commit(folder, entry.id), into, f"{prefix}{entry.path}/")


def _contents(root: Path, files: Sequence[_Entry]) -> Iterator[tuple[str, bytes]]:
    batch: list[_Entry] = []
    total = 0
    for file, header in zip(files, _cat(root, "--batch-check", files).splitlines(), strict=True):
        if header.endswith(b"missing"):
            raise UsageError(f"git does not have the content of {printable(file.path)}; clone without --filter")
        if (size := int(header.split()[2])) > _BATCH_BYTES:
            yield file.path, bytes(KEPT_BYTES)  # Only its size matters.
            continue
        if total + size > _BATCH_BYTES:
            yield from _read(root, batch)
            batch, total = [], 0
        batch.append(file)
        total += size
    yield from _read(root, batch)


def _read(root: Path, files: Sequence[_Entry]) -> Iterator[tuple[str, bytes]]:
    stream = io.BytesIO(_cat(root, "--batch", files))
    for file in files:
        yield file.path, stream.read(int(stream.readline().split()[2]))
        stream.readline()


def _cat(root: Path, mode: str, files: Sequence[_Entry]) -> bytes:
    return git(root, "cat-file", mode, stdin="".join(f"{file.id}\n" for file in files).encode())
