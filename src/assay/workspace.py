"""Confined access to the audited tree, which is untrusted: its files and its git repository."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Protocol

from assay.errors import UsageError

_GIT_SECONDS = 60
_USUAL_WALK_SECONDS = 2
# A repository's own configuration can name programs for git to run, and remotes to fetch missing objects from.
_GIT_DISARMED = ("-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}", "-c", "protocol.allow=never")
_GIT_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
# Opening a pipe must not wait for a writer, and a file that has just become a link must not be followed.
_READ_FLAGS = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0)


class Tree(Protocol):
    """Files that settings can be read from: a workspace, or a commit."""

    @property
    def root(self) -> Path: ...

    def read(self, path: str, limit: int) -> bytes: ...


class Workspace:
    """A folder, or one file and the folder that holds it. Paths are relative to `root`, with forward slashes.

    `name` is what reports call it. What is parsed is cached under `cache_key`, if there is one.
    """

    def __init__(self, target: str | os.PathLike[str]) -> None:
        try:
            mode = os.stat(target).st_mode
            resolved = Path(target).resolve()
        except OSError as error:
            raise UsageError(f"cannot audit {os.fspath(target)!r}: {error.strerror}") from None
        if not (stat.S_ISDIR(mode) or stat.S_ISREG(mode)):
            raise UsageError(f"cannot audit {os.fspath(target)!r}: it is neither a folder nor a regular file")
        self.only_file = resolved.name if stat.S_ISREG(mode) else None
        self.root = resolved.parent if self.only_file else resolved
        self.name = printable(str(self.root))
        self.cache_key: Path | None = resolved
        self._prefix = os.path.join(self.root, "")

    def entries(self, folder: str) -> list[os.DirEntry[str]]:
        """What a folder holds, sorted by name."""
        with os.scandir(self._confine(folder)) as found:
            return sorted(found, key=lambda entry: entry.name)

    def read(self, path: str, limit: int) -> bytes:
        """Up to `limit` bytes of a regular file inside the root. Anything else raises `OSError`."""
        return _read(self._confine(path), limit)

    def ignored(self) -> frozenset[str]:
        """The untracked files and folders (with a final slash) that .gitignore hides.

        Only git knows what is tracked, so without it, or outside a repository, nothing is ignored.
        """
        try:
            listing = list_untracked(self.root, "--ignored", "--directory", "--exclude-per-directory=.gitignore")
        except (OSError, subprocess.SubprocessError):
            return frozenset()
        return frozenset(os.fsdecode(path) for path in listing.split(b"\0") if path)

    @cached_property
    def submodules(self) -> frozenset[str]:
        rows = (line.partition("\t") for line in self._listed("ls-files", "-z", "--stage"))
        return frozenset(path for entry, _, path in rows if entry.startswith("160000 "))

    @cached_property
    def worktrees(self) -> frozenset[Path]:
        """The folders in which the root's repository is checked out, unless it is bare and they are all that it has."""
        lines = self._listed("worktree", "list", "--porcelain", "-z")
        folders = (line.removeprefix("worktree ") for line in lines if line.startswith("worktree "))
        return frozenset() if "bare" in lines else frozenset(map(Path, folders))

    def _listed(self, *query: str) -> list[str]:
        try:
            return os.fsdecode(run_git(self.root, *query)).split("\0")
        except (OSError, subprocess.SubprocessError):
            return []

    def _confine(self, path: str) -> str:
        resolved = os.path.realpath(os.path.join(self._prefix, path))
        if not os.path.join(resolved, "").startswith(self._prefix):
            raise OSError(errno.EACCES, "Leads outside the audited folder", path)
        return resolved


def is_link(entry: os.DirEntry[str]) -> bool:
    """A junction, which Python knows from 3.12 on, is Windows's other kind of link."""
    return entry.is_symlink() or getattr(entry, "is_junction", bool)()


def read_entry(entry: os.DirEntry[str], limit: int) -> bytes:
    """Like `Workspace.read`, for one of `entries`: its folder has been confined, which is most of the cost."""
    if is_link(entry):
        raise OSError(errno.ELOOP, "Is a link", entry.name)
    return _read(entry.path, limit)


def _read(resolved: str, limit: int) -> bytes:
    with open(resolved, "rb", opener=lambda path, flags: os.open(path, flags | _READ_FLAGS)) as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "Not a regular file", os.path.basename(resolved))
        return file.read(min(limit, status.st_size))


def is_inner_path(path: str) -> bool:
    """Whether it is relative, and has no part that climbs or is empty."""
    return "\0" not in path and not os.path.splitdrive(path)[0] and {"", ".", ".."}.isdisjoint(path.split("/"))


def run_git(
    folder: Path,
    *arguments: str,
    stdin: bytes = b"",
    variables: Mapping[str, str] | None = None,
    seconds: float = _GIT_SECONDS,
) -> bytes:
    """What a git command prints. It must read only the index and objects: filters and diff drivers are left armed.

    Raises `OSError` if there is no git, and `subprocess.SubprocessError` if it fails.
    """
    program = shutil.which("git")
    # A relative entry of PATH could find a program of the audited tree's own.
    if program is None or not os.path.isabs(program):
        raise FileNotFoundError(errno.ENOENT, "git is not installed")
    # Inside a git hook, the inherited variables would point at the caller's repository.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    # assay: ignore[command-injection] there is no shell, and the program is git
    return subprocess.run(
        [program, *_GIT_DISARMED, *arguments],
        cwd=folder,
        env=environment | _GIT_ENVIRONMENT | dict(variables or {}),
        input=stdin,
        capture_output=True,
        timeout=seconds,
        check=True,
    ).stdout


def list_untracked(folder: Path, *options: str) -> bytes:
    """`git ls-files --others`, in which a .gitignore that is a pipe counts as empty. Raises as `run_git` does."""
    query = "ls-files", "-z", "--others", *options
    # Looking for such a pipe costs a walk of the whole tree, ignored folders included, so it waits for a sign.
    with suppress(subprocess.TimeoutExpired):
        return run_git(folder, *query, seconds=_USUAL_WALK_SECONDS)
    with ExitStack() as held:
        # Git waits to open a pipe until it has a writer, and then reads nothing, as its size is 0.
        for pipe in filter(_is_pipe, _ignore_files(folder)):
            with suppress(OSError):
                held.callback(os.close, os.open(pipe, os.O_RDWR | _READ_FLAGS))
        return run_git(folder, *query)


def _ignore_files(folder: Path) -> Iterator[Path]:
    """Where git may look for those that bear on `folder`: in it, below it, and above it in its repository."""
    yield from (Path(inner, ".gitignore") for inner, _, names in os.walk(folder) if ".gitignore" in names)
    while not (folder / ".git").exists() and folder != folder.parent:
        folder = folder.parent
        yield folder / ".gitignore"


def _is_pipe(path: Path) -> bool:
    return path.is_fifo() and not path.is_symlink()


def printable(path: str) -> str:
    """`path` as reports spell it: bytes that are not UTF-8 become escapes."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")
