"""The suites' repositories, which are only read: a commit's files are copied out to be audited."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from assay.errors import UsageError
from assay.workspace import run_git

_BLOBS_AT_ONCE = 500


class Clones:
    """A folder that holds each repository, bare or not, as `OWNER+NAME/repo`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def require(self, repos: Iterable[str]) -> None:
        if absent := sorted({repo for repo in repos if not self._clone(repo).is_dir()}):
            raise UsageError(f"{self._folder} has no clone, as OWNER+NAME/repo, of: {' '.join(absent)}")

    @contextmanager
    def tree(self, repo: str, commit: str) -> Iterator[Path]:
        """A temporary folder with the commit's regular files. Blobs that a partial clone lacks are left out."""
        with TemporaryDirectory(prefix="assay-eval-") as scratch:
            tree = Path(scratch).resolve()
            for name, content in self._files(repo, commit):
                file = (tree / name).resolve()
                # Git's objects can hold names that a checkout would refuse.
                if file.is_relative_to(tree) and ".git" not in name.lower().split("/"):
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(content)
            yield tree

    def _files(self, repo: str, commit: str) -> Iterator[tuple[str, bytes]]:
        rows = (row.partition(b"\t") for row in self._git(repo, "ls-tree", "-rz", commit).split(b"\0"))
        blobs = [(os.fsdecode(name), entry.split()[2]) for entry, _, name in rows if entry.startswith(b"100")]
        for start in range(0, len(blobs), _BLOBS_AT_ONCE):
            names, ids = zip(*blobs[start : start + _BLOBS_AT_ONCE], strict=True)
            output = BytesIO(self._git(repo, "cat-file", "--batch", stdin=b"\n".join(ids) + b"\n"))
            for name in names:
                size = output.readline().split()[-1]
                if size != b"missing":
                    yield name, output.read(int(size))
                    output.readline()

    def _git(self, repo: str, *arguments: str, stdin: bytes = b"") -> bytes:
        clone = self._clone(repo)
        git_dir = ".git" if (clone / ".git").exists() else "."
        try:
            return run_git(clone, f"--git-dir={git_dir}", *arguments, stdin=stdin)
        except (OSError, subprocess.SubprocessError) as error:
            said = error.stderr.decode(errors="replace") if isinstance(error, subprocess.CalledProcessError) else error
            raise UsageError(f"`git {' '.join(arguments)}` failed in {clone}: {' '.join(str(said).split())}") from None

    def _clone(self, repo: str) -> Path:
        return self._folder / repo.replace("/", "+") / "repo"
