"""A repository's commits, and how its index or work tree differs from one. Audits and reviews share this."""

from __future__ import annotations

import errno
import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from assay.errors import UsageError
from assay.workspace import list_untracked, run_git

ABSENT, REGULAR, SUBMODULE = "000000", ("100644", "100755"), "160000"
"""Git's modes of a file."""


@dataclass(frozen=True)
class Commit:
    """The files of a commit under the folder `root`, read like a workspace."""

    root: Path
    id: str

    def read(self, path: str, limit: int) -> bytes:
        entry = git(self.root, "ls-tree", "-z", self.id, "--", f":(literal){path}").split(maxsplit=3)
        if not entry:
            raise FileNotFoundError(errno.ENOENT, "No such file", path)
        if entry[0].decode() not in REGULAR:
            raise OSError(errno.EINVAL, "Not a regular file", path)
        return git(self.root, "cat-file", "blob", entry[2].decode())[:limit]


class Difference(NamedTuple):
    """`letter` is git's: A for added, D for deleted, R for renamed, and so on."""

    path: str
    letter: str
    old_path: str
    old_mode: str
    new_mode: str
    old_blob: str


def repository_root(folder: Path) -> Path | None:
    top = _ask(folder, "rev-parse", "--show-toplevel")
    # A repository's settings can name any folder as its work tree.
    return Path(top) if top and folder.is_relative_to(top) else None


def complaint(folder: Path) -> str:
    """Why git refuses the repository at `folder`, to follow a sentence. It may belong to another user."""
    try:
        run_git(folder, "rev-parse", "--show-toplevel")
    except (OSError, subprocess.SubprocessError) as error:
        return f": {_said(error)}"
    return ""


def commit_id(root: Path, name: str) -> str | None:
    return _ask(root, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")


def first_revision(root: Path, names: Iterable[str]) -> str | None:
    return next((name for name in names if commit_id(root, name)), None)


def tip(root: Path, base: str) -> Commit:
    """Policy is read here, not at the merge base, which a branch can choose by starting from an old commit."""
    if not (commit := commit_id(root, base)):
        advice = _what_was_meant(root, base) or _how_to_fetch(root) or "fetch it, or name another"
        raise UsageError(f"the base {base!r} is not a commit of this repository; {advice}")
    return Commit(root, commit)


def merge_base(root: Path, base: str) -> Commit:
    if not (common := _ask(root, "merge-base", tip(root, base).id, "HEAD")):
        advice = _how_to_fetch(root) or "name another base"
        raise UsageError(f"{base!r} and HEAD have no commit in common; {advice}")
    return Commit(root, common)


def differences(base: Commit, index: Mapping[str, str] | None = None, also: Sequence[str] = ()) -> Iterator[Difference]:
    """Of the work tree's tracked files and the untracked ones in `also` or, given `index_variables`, of the index."""
    query = "-z", "--raw", "-M", "--relative", "--ignore-submodules=dirty", base.id, "--"
    unfiltered = tuple(_without_filters(base.root))
    if index is None:
        with _scratch_index(base, also, unfiltered) as scratch:
            listing = git(base.root, *unfiltered, "diff-index", *query, variables=scratch)
    else:
        listing = git(base.root, *unfiltered, "diff-index", "--cached", *query, variables=index)
    fields = iter(names(listing))
    for header in fields:
        old_mode, new_mode, old_blob, _, status = header[1:].split()
        old_path = next(fields)
        path = next(fields) if status.startswith("R") else old_path
        yield Difference(path, status[0], old_path, old_mode, new_mode, old_blob)


def untracked(root: Path) -> list[str]:
    with _reading():
        return names(list_untracked(root, "--exclude-standard"))


def not_checked_out(root: Path) -> frozenset[str]:
    """The tracked files that a sparse checkout leaves out."""
    skipped = (line[2:] for line in names(git(root, "ls-files", "-z", "-t")) if line.startswith("S "))
    return frozenset(path for path in skipped if not os.path.lexists(root / path))


def index_variables(root: Path) -> dict[str, str]:
    """`git commit -a` and `git commit FILE` give their hooks an index of their own. It counts if it is this tree's."""
    index, folder = os.environ.get("GIT_INDEX_FILE"), _ask(root, "rev-parse", "--absolute-git-dir")
    is_own = index and folder and Path(index).resolve().parent == Path(folder).resolve()
    return {"GIT_INDEX_FILE": os.path.abspath(index)} if index and is_own else {}


def names(listing: bytes) -> list[str]:
    return [os.fsdecode(name) for name in listing.split(b"\0") if name]


def git(root: Path, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] | None = None) -> bytes:
    with _reading():
        return run_git(root, *arguments, stdin=stdin, variables=variables)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except subprocess.SubprocessError as error:
        advice = "; Assay fetches nothing, so clone without --filter" if "promisor" in _said(error) else ""
        raise UsageError(f"git could not read the change: {_said(error)}{advice}") from None


def _said(error: Exception) -> str:
    said = getattr(error, "stderr", None) or getattr(error, "strerror", None) or str(error)
    return " ".join(os.fsdecode(said).split())


@contextmanager
def _scratch_index(base: Commit, untracked: Sequence[str], unfiltered: Sequence[str]) -> Iterator[dict[str, str]]:
    """A copy of the index, brought up to date.

    `diff-index` takes a file with a new date for changed, and sees no rename to a file that the index lacks.
    """
    import tempfile

    root, update = base.root, (*unfiltered, "-c", "core.splitIndex=false", "update-index")
    # `--index-info` takes paths from the top. It needs an id, and since it gets no date, any will do.
    prefix = _ask(root, "rev-parse", "--show-prefix")
    entries = "".join(f"{REGULAR[0]} {base.id}\t{prefix}{path}\0" for path in untracked if not path.endswith("/"))
    with tempfile.TemporaryDirectory(prefix="assay-") as folder:
        scratch = {"GIT_INDEX_FILE": os.path.join(folder, "index")}
        if (real := root / (_ask(root, "rev-parse", "--git-path", "index") or "")).is_file():
            shutil.copy2(real, scratch["GIT_INDEX_FILE"])
        git(root, *update, "-q", "--unmerged", "--ignore-submodules", "--refresh", variables=scratch)
        if entries:
            git(root, *update, "-z", "--index-info", stdin=os.fsencode(entries), variables=scratch)
        yield scratch


def _what_was_meant(root: Path, base: str) -> str:
    """A range, as `git diff` takes, or a branch that a CI job has only under its remote's name."""
    start = base.partition("..")[0]
    found = start and first_revision(root, (start, f"origin/{start}"))
    return f"name one commit or branch, such as {found!r}" if found else ""


def _how_to_fetch(root: Path) -> str:
    if _ask(root, "rev-parse", "--is-shallow-repository") != "true":
        return ""
    command = "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'"
    return f"the clone is shallow, so run `{command}`, or check out with `fetch-depth: 0` or `GIT_DEPTH: 0`"


def _without_filters(root: Path) -> Iterator[str]:
    """To compare the work tree, git would run the programs that its settings name as filters."""
    for key in names(git(root, "config", "-z", "--name-only", "--list")):
        if key.startswith("filter."):
            if "=" in key:
                raise UsageError(f"git's setting {key!r} cannot be turned off, so the change cannot be read safely")
            yield from ("-c", f"{key}=")


def _ask(folder: Path, *arguments: str) -> str | None:
    """The line that git prints, or None if it fails."""
    try:
        return os.fsdecode(run_git(folder, *arguments)).removesuffix("\n")
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
