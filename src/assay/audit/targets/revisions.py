"""Copies a commit or the index out of git's objects. Nothing is checked out, so no filter or hook can run."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from assay.audit.targets.snapshot import KEPT_BYTES, Snapshot
from assay.commits import REGULAR, SUBMODULE, Commit, commit_id, git, names, repository_root
from assay.errors import UsageError
from assay.workspace import printable

_BATCH_BYTES = 64_000_000


class Blob(NamedTuple):
    """A regular file. `repository` is a folder of the one that has its content."""

    path: str
    id: str
    repository: Path


class _Entry(NamedTuple):
    path: str
    mode: str
    id: str


def in_commit(commit: Commit, only_file: str | None = None) -> list[Blob]:
    listing = git(commit.root, "ls-tree", "-r", "-z", commit.id, *_pathspec(only_file))
    rows = (line.partition("\t") for line in names(listing))
    return list(_blobs(commit.root, (_Entry(path, row.split()[0], row.split()[2]) for row, _, path in rows)))


def in_index(root: Path, index: Mapping[str, str], only_file: str | None) -> list[Blob]:
    entries = []
    for line in names(git(root, "ls-files", "--stage", "-z", *_pathspec(only_file), variables=index)):
        row, _, path = line.partition("\t")
        mode, blob, stage = row.split()
        if stage != "0":
            raise UsageError(f"{printable(path)} has a merge conflict; resolve it first")
        entries.append(_Entry(path, mode, blob))
    return list(_blobs(root, entries))


def copy(blobs: Sequence[Blob], into: Snapshot) -> None:
    for repository, files in groupby(blobs, lambda blob: blob.repository):
        for path, content in _contents(repository, list(files)):
            into.add(path, content)


def _pathspec(only_file: str | None) -> tuple[str, ...]:
    return ("--", f":(literal){only_file}") if only_file else ()


def _blobs(root: Path, entries: Iterable[_Entry]) -> Iterator[Blob]:
    for path, mode, object_id in entries:
        if mode in REGULAR:
            yield Blob(path, object_id, root)
        elif mode == SUBMODULE and _is_checked_out(root / path, root) and commit_id(root / path, object_id):
            # An audit of the work tree reads the submodules that are checked out, so its base must hold them too.
            yield from (blob._replace(path=f"{path}/{blob.path}") for blob in in_commit(Commit(root / path, object_id)))


def _is_checked_out(submodule: Path, root: Path) -> bool:
    return submodule != root and repository_root(submodule) == submodule


def _contents(root: Path, files: Sequence[Blob]) -> Iterator[tuple[str, bytes]]:
    batch: list[Blob] = []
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


def _read(root: Path, files: Sequence[Blob]) -> Iterator[tuple[str, bytes]]:
    stream = io.BytesIO(_cat(root, "--batch", files))
    for file in files:
        yield file.path, stream.read(int(stream.readline().split()[2]))
        stream.readline()


def _cat(root: Path, mode: str, files: Sequence[Blob]) -> bytes:
    return git(root, "cat-file", mode, "--buffer", stdin="".join(f"{file.id}\n" for file in files).encode())
