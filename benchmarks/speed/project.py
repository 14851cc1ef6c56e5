"""A copy of the user's tree to measure on, with a repository, a cache and a store of its own."""

from __future__ import annotations

import os
import shutil
import subprocess
from itertools import count
from pathlib import Path

from assay.engine.intake.discovery import discover
from assay.workspace import Workspace

_ADDITIONS = {
    "python": "edited_{0} = {0}",
    "javascript": "var edited_{0} = {0};",
    "go": "var edited{0} = {0}",
    "java": "class Edited{0} {{}}",
    "php": "function edited_{0}() {{}}",
}
_GIT = ("git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0")


class Failure(Exception):
    """A job did not do its work, so its time would mean nothing."""


class Project:
    """`file` is the source file of median size. Each of several `copies` has a folder of its own."""

    def __init__(self, tree: Path, scratch: Path, copies: int = 1) -> None:
        self.scratch, self.root, self._cache = scratch, scratch / "tree", scratch / "cache"
        for number in range(copies):
            folder = self.root / f"copy{number}" if copies > 1 else self.root
            shutil.copytree(tree, folder, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(("ASSAY", "GIT"))}
        self.environment |= {f"XDG_{kind}_HOME": str(scratch / kind.lower()) for kind in ("CACHE", "DATA", "CONFIG")}
        self.environment["GIT_CONFIG_GLOBAL"] = os.devnull
        self._git("init", "--quiet")
        self._commit()
        sources = discover(Workspace(self.root)).sources
        code = sorted((each for each in sources if each.language in _ADDITIONS), key=lambda each: len(each.text))
        if not code:
            raise SystemExit(f"{tree} has no code that Assay reads")
        self.lines = sum(each.lines for each in sources)
        self.file, self._language = code[len(code) // 2].path, code[len(code) // 2].language
        self._numbers = count(1)

    def forget(self) -> None:
        shutil.rmtree(self._cache, ignore_errors=True)

    def edit(self) -> None:
        """Commit one more declaration in `file`."""
        with (self.root / self.file).open("a") as file:
            file.write(f"\n{_ADDITIONS[self._language].format(next(self._numbers))}\n")
        self._commit()

    def proposal(self) -> str:
        """The name of a new document. A review of an old one would be answered from the store."""
        name = f"proposal-{next(self._numbers)}.md"
        (self.root / name).write_text(f"# Add login ({name})\n\n## Design\n\nCustomers sign in with a password.\n")
        return name

    def tasks(self) -> list[str]:
        return [f"task {next(self._numbers)}" for _ in range(8)]

    def run(self, *command: str, success: tuple[int, ...] = (0,)) -> None:
        ended = subprocess.run(command, cwd=self.root, env=self.environment, capture_output=True, text=True)
        if ended.returncode not in success:
            raise Failure(f"`{' '.join(command)}` ended with {ended.returncode}:\n{ended.stderr}")

    def _commit(self) -> None:
        self._git("add", "--all")
        self._git("commit", "--quiet", "--message", "Edit")

    def _git(self, *arguments: str) -> None:
        self.run(*_GIT, *arguments)
