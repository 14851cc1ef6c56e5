"""The tools that read the audited tree: `read_file`, `list_files` and `search`."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Annotated, Literal

from pathspec import GitIgnoreSpec
from pydantic import Field

from assay.agents.tools import Tool, ToolFailure
from assay.engine.intake.decoding import decode
from assay.engine.secrets.suspects import conceal
from assay.workspace import Workspace

MAX_BYTES = 2_000_000
MAX_LINES = 400
MAX_LINE_LENGTH = 500
MAX_PATHS = 300
MAX_MATCHES = 50

ProjectPath = Annotated[str, Field(description="Relative to the project's root.")]
_KINDS = (
    "`text` ignores case. `symbol` is a whole name. `structure` ignores spaces, and `...` stands for anything, as in "
    "`execute(... + ...)`."
)

# Matched against names in lower case.
_PRIVATE = GitIgnoreSpec.from_lines(
    [
        *(".git", ".hg", ".svn", ".env", ".env.*", ".env-*", ".env_*", "*.env", ".envrc", ".ssh", ".aws", ".gnupg"),
        *("*.pem", "*.key", "*.p8", "*.p12", "*.pfx", "*.ppk", "*.jks", "*.keystore", "*.kdbx", "*.gpg", "*.tfstate*"),
        *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*"),
        *(".netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials"),
    ]
)


def is_private(path: str) -> bool:
    """Whether a path is, or lies in, a place for keys and secrets."""
    return _PRIVATE.match_file(path.lower())


@dataclass(frozen=True)
class Excerpt:
    path: str
    start_line: int
    lines: tuple[str, ...]
    total_lines: int

    def __str__(self) -> str:
        end = self.start_line + len(self.lines) - 1
        more = [f"(The file goes on to line {self.total_lines}.)"] if end < self.total_lines else []
        numbered = (f"{number}| {_clip(line)}" for number, line in enumerate(self.lines, self.start_line))
        return "\n".join([self.path, *numbered, *more])


@dataclass(frozen=True)
class Match:
    path: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}| {_clip(self.text.strip())}"


@dataclass(frozen=True)
class Listing:
    items: tuple[str | Match, ...]
    has_more: bool

    def __str__(self) -> str:
        more = ["(There are more. Narrow the request.)"] if self.has_more else []
        return "\n".join([*map(str, self.items), *more]) or "(Nothing found.)"


class FileTools:
    """Agents see regular files only, and never links, .git, ignored files, .env files or key files.

    `view(path, text)` changes what they see of each file, such as the code without comments. It must keep the lines.
    `analysed` holds the engine's copy of each source file, in which the secrets that only it recognises are starred.
    Where the engine runs later, add its copies then.
    """

    def __init__(
        self,
        workspace: Workspace,
        view: Callable[[str, str], str] | None = None,
        analysed: Mapping[str, bytes] | None = None,
    ) -> None:
        self._workspace = workspace
        self.analysed = dict(analysed or {})
        self._view = view

    @cached_property
    def tools(self) -> tuple[Tool, ...]:
        return Tool(self.read_file), Tool(self.list_files), Tool(self.search)

    def read_file(
        self,
        path: ProjectPath,
        start_line: Annotated[int | None, Field(description="The first line, from 1; null for the top.")] = None,
        end_line: Annotated[int | None, Field(description="The last line; null to read on.")] = None,
    ) -> Excerpt:
        """Read numbered lines of a file in the project."""
        path = posixpath.normpath(path)
        lines = self.text(path).removesuffix("\n").split("\n")
        start = max(start_line or 1, 1)
        end = min(end_line or len(lines), start + MAX_LINES - 1)
        if not start <= min(end, len(lines)):
            raise ToolFailure("bad_input", f"no such lines; {path} has lines 1 to {len(lines)}")
        return Excerpt(path, start, tuple(lines[start - 1 : end]), len(lines))

    def list_files(
        self,
        pattern: Annotated[
            str | None, Field(description="A folder or a glob, such as `src/api` or `*.py`; null for all.")
        ] = None,
    ) -> Listing:
        """List the project's files."""
        return _listing(self._matching(pattern), MAX_PATHS)

    def search(
        self,
        query: Annotated[str, Field(description="What to find on one line. It is not a regular expression.")],
        kind: Annotated[Literal["text", "symbol", "structure"], Field(description=_KINDS)] = "text",
        pattern: Annotated[str | None, Field(description="A folder or a glob to search in; null for all.")] = None,
    ) -> Listing:
        """Find lines in the project's files."""
        if not query.replace("...", "").strip():
            raise ToolFailure("bad_input", "query is empty")
        return _listing(self._matches(_matcher(query, kind), pattern), MAX_MATCHES)

    def can_read(self, path: str) -> bool:
        return path in self._paths

    def text(self, path: str) -> str:
        """A whole file as agents see it, which is what their quotes must be checked against."""
        # Masked before it is cut into lines: a secret can span several, and a search must not test guesses at one.
        return conceal(self._unmasked(path), path)

    def _unmasked(self, path: str) -> str:
        if path not in self._paths:
            raise ToolFailure("bad_input", f"{path} is not a file that can be read; list_files shows those")
        text = (self.analysed.get(path) or self._content(path)).decode()
        return self._view(path, text) if self._view else text

    def _content(self, path: str) -> bytes:
        try:
            raw = self._workspace.read(path, MAX_BYTES + 1)
        except OSError as error:
            raise ToolFailure("unavailable", f"{path}: {error.strerror}") from None
        content = None if len(raw) > MAX_BYTES else decode(raw)
        if content is None or b"\0" in content:
            raise ToolFailure("unavailable", f"{path} is too large or is not text")
        return content

    def _matches(self, found_in: Callable[[str], bool], pattern: str | None) -> Iterator[Match]:
        for path in self._matching(pattern):
            with suppress(ToolFailure):
                text = self._unmasked(path)
                lines = conceal(text, path).split("\n") if found_in(text) else []
                yield from (Match(path, number, line) for number, line in enumerate(lines, 1) if found_in(line))

    def _matching(self, pattern: str | None) -> Iterator[str]:
        pattern = posixpath.normpath(pattern or ".")
        if pattern in (".", "/"):
            return iter(self._paths)
        try:
            if pattern.count("*") > 6:  # Globs become regular expressions, which many stars make slow.
                raise ValueError
            spec = GitIgnoreSpec.from_lines([pattern])
        except (ValueError, re.error):
            raise ToolFailure("bad_input", f"{pattern} is not a folder or a simple glob") from None
        # Folders such as `app/[id]` look like globs.
        return (path for path in self._paths if f"{path}/".startswith(f"{pattern}/") or spec.match_file(path))

    @cached_property
    def _paths(self) -> dict[str, None]:
        """The readable files, in order. Only these names are ever opened, so no spelling of a path reaches others."""
        only, ignored = self._workspace.only_file, self._workspace.ignored()
        paths, folders = [], [""]
        while folders:
            folder = folders.pop()
            with suppress(OSError):
                for entry in self._workspace.entries(folder):
                    path = folder + entry.name
                    if is_private(entry.name) or only not in (None, path):
                        continue
                    if entry.is_dir(follow_symlinks=False) and f"{path}/" not in ignored:
                        folders.append(f"{path}/")
                    elif entry.is_file(follow_symlinks=False) and path not in ignored:
                        paths.append(path)
        return dict.fromkeys(sorted(paths))


def _matcher(query: str, kind: str) -> Callable[[str], bool]:
    """Each takes linear time, whatever the query."""
    if kind == "text":
        folded = query.casefold()
        return lambda text: folded in text.casefold()
    if kind == "symbol":
        symbol = re.compile(rf"(?<!\w){re.escape(query.strip())}(?!\w)")
        return lambda text: symbol.search(text) is not None
    fragments = "".join(query.split()).split("...")

    def has_fragments(text: str) -> bool:
        text, position = "".join(text.split()), 0
        for fragment in fragments:
            if (position := text.find(fragment, position)) < 0:
                return False
            position += len(fragment)
        return True

    return has_fragments


def _listing(items: Iterator[str] | Iterator[Match], limit: int) -> Listing:
    found: tuple[str | Match, ...] = tuple(islice(items, limit + 1))
    return Listing(found[:limit], has_more=len(found) > limit)


def _clip(line: str) -> str:
    return line if len(line) <= MAX_LINE_LENGTH else f"{line[:MAX_LINE_LENGTH]} (line cut)"
