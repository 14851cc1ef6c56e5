"""Walks the audited tree and reads what is in scope."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec import Struct

from assay.engine.intake import filetypes, provenance
from assay.engine.intake.decoding import count_lines, decode
from assay.engine.languages import language_of, may_be_php
from assay.engine.lazy import Regex
from assay.engine.scope import LeftOut, Skipped
from assay.errors import UsageError
from assay.workspace import Workspace, is_link, printable, read_entry

SOURCE_LIMIT = 2_000_000
DOCUMENT_LIMIT = 500_000
"""Anything larger is data, not configuration."""
_SHEBANG_BYTES = 128
_UNDECODED = Regex(r"[\udc80-\udcff]+")

_Reader = Callable[[int], bytes]
"""Gives up to so many bytes of one file."""


class SourceFile(Struct, frozen=True):
    """`text` is UTF-8 with LF line ends."""

    path: str
    language: str
    text: bytes

    @property
    def lines(self) -> int:
        return count_lines(self.text)


class Tree(Struct):
    """The source files, the text of each manifest and configuration file, and what was left out."""

    sources: list[SourceFile] = []
    documents: dict[str, str] = {}
    skipped: list[Skipped] = []


def discover(
    workspace: Workspace,
    *,
    exclude: Sequence[str] = (),
    include_tests: bool = False,
    on_source: Callable[[SourceFile], None] = lambda source: None,
) -> Tree:
    """Everything is sorted by path. A file that the user names is in scope whatever it looks like."""
    walk = _Walk(workspace, matcher(exclude, "exclude"), include_tests, on_source)
    if workspace.only_file:
        walk.take(workspace.only_file, partial(workspace.read, workspace.only_file))
    else:
        walk.run()
    tree = walk.tree
    return Tree(
        sorted(tree.sources, key=lambda source: source.path),
        dict(sorted(tree.documents.items())),
        sorted(tree.skipped, key=lambda skipped: skipped.path),
    )


def matcher(patterns: Sequence[str], setting: str) -> Callable[[str], bool]:
    """For patterns in the syntax of .gitignore."""
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    try:
        spec = GitIgnoreSpec.from_lines(
            _as_utf8(pattern.removeprefix(".") if pattern.startswith("./") else pattern) for pattern in patterns
        )
    except ValueError as error:
        raise UsageError(f"{setting}: {error}") from None
    return lambda path: spec.match_file(_as_utf8(path))


def _as_utf8(name: str) -> str:
    """In the C locale, file names and flags come with their bytes undecoded, unlike settings and a report's paths."""
    return _UNDECODED.sub(lambda run: run[0].encode(errors="surrogateescape").decode(errors="surrogateescape"), name)


def _is_known(path: str) -> bool:
    return bool(language_of(path) or filetypes.unsupported_language(path)) or filetypes.is_document(path)


class _Walk:
    def __init__(
        self,
        workspace: Workspace,
        is_excluded: Callable[[str], bool],
        include_tests: bool,
        on_source: Callable[[SourceFile], None],
    ) -> None:
        self.tree = Tree()
        self._on_source = on_source
        self._taken: set[str] = set()
        self._workspace = workspace
        self._is_excluded = is_excluded
        self._include_tests = include_tests
        self._ignored = frozenset() if workspace.only_file else workspace.ignored()

    def run(self) -> None:
        pending: list[tuple[str, Collection[str]]] = [("", ())]
        while pending:
            folder, siblings = pending.pop()
            try:
                entries = self._workspace.entries(folder)
            except OSError as error:
                self._skip_unreadable(f"{folder or '.'}/", error)
                continue
            names = {entry.name for entry in entries}
            reason = self._judge_folder(folder, names, siblings) if folder else None
            if reason and not (reason == "test" and self._include_tests):
                self._leave_out(f"{folder}/", reason)
                continue
            if folder and not entries and folder in self._workspace.submodules:
                advice = "a submodule; run `git submodule update --init`, or exclude it"
                self.tree.skipped.append(Skipped(path=printable(f"{folder}/"), reason="not-checked-out", detail=advice))
            for entry in entries:
                path = f"{folder}/{entry.name}" if folder else entry.name
                if not entry.is_dir(follow_symlinks=False) or is_link(entry):
                    self._visit_file(path, entry)
                elif self._may_enter(path, entry.name):
                    pending.append((path, names))

    def _judge_folder(self, folder: str, names: Collection[str], siblings: Collection[str]) -> LeftOut | None:
        if ".git" in names and self._workspace.root / folder in self._workspace.worktrees:
            return "worktree"
        return provenance.judge_folder(folder, names, siblings)

    def _may_enter(self, path: str, name: str) -> bool:
        if name in provenance.TOOL_FOLDERS:
            return False
        if reason := provenance.judge_folder_name(name) or self._unwanted(f"{path}/"):
            self._leave_out(f"{path}/", reason)
        return not reason

    def _unwanted(self, path: str) -> LeftOut | None:
        return "excluded" if self._is_excluded(path) else "ignored" if path in self._ignored else None

    def _visit_file(self, path: str, entry: os.DirEntry[str]) -> None:
        reason = self._unwanted(path)
        if is_link(entry):
            # What a link inside the root leads to is audited under its own name, and loops cannot arise.
            if _is_known(path) or os.path.isdir(entry):
                self._leave_out(path, reason or "link")
        elif not reason and entry.is_file():
            self.take(path, partial(read_entry, entry))
        elif _is_known(path):
            self._leave_out(path, reason or "special")

    def take(self, path: str, read: _Reader) -> None:
        """Read a regular file as whatever it is."""
        may_be_script = self._workspace.only_file or "." not in path.rpartition("/")[2]
        try:
            if language := language_of(path):
                self._take_source(path, read, language, supported=True)
            elif language := filetypes.unsupported_language(path):
                self._take_source(path, read, language, supported=False)
            elif filetypes.is_document(path):
                self._take_document(path, read)
            elif may_be_php(path) and b"<?php" in read(SOURCE_LIMIT):
                self._take_source(path, read, "php", supported=True)
            elif may_be_script and (language := self._script_language(read)):
                self._take_source(path, read, language, supported=True)
        except OSError as error:
            self._skip_unreadable(path, error)

    def _script_language(self, read: _Reader) -> str | None:
        try:
            return filetypes.script_language(read(_SHEBANG_BYTES))
        except OSError:  # Nothing says that this is source.
            return None

    def _take_source(self, path: str, read: _Reader, language: str, *, supported: bool) -> None:
        raw = read(SOURCE_LIMIT + 1)
        too_large = len(raw) > SOURCE_LIMIT
        text = decode(raw, language) if supported and not too_large else raw
        shown = printable(path)
        if reason := self._out_of_scope(path, text or raw):
            self._leave_out(path, reason)
        elif text is None:
            self.tree.skipped.append(Skipped(path=shown, reason="not-parsed", detail="not text"))
        elif not supported:
            self.tree.skipped.append(Skipped(path=shown, reason="unsupported", detail=language, lines=count_lines(raw)))
        elif too_large:
            self.tree.skipped.append(
                Skipped(path=shown, reason="too-large", detail="over 2 MB", lines=count_lines(raw))
            )
        elif shown in self._taken:  # One name has a byte that is not UTF-8, and the other has its escape.
            self.tree.skipped.append(Skipped(path=shown, reason="unreadable", detail="another file has this spelling"))
        else:
            self._taken.add(shown)
            self.tree.sources.append(SourceFile(shown, language, text))
            self._on_source(self.tree.sources[-1])
            if language == "python" and filetypes.is_manifest(path):  # setup.py is both.
                self.tree.documents[shown] = text.decode()

    def _out_of_scope(self, path: str, content: bytes) -> LeftOut | None:
        if self._workspace.only_file:
            return None
        if not self._include_tests and provenance.is_test(path.rpartition("/")[2], content):
            return "test"
        return provenance.judge_file(path, content)

    def _take_document(self, path: str, read: _Reader) -> None:
        raw = read(DOCUMENT_LIMIT + 1)
        if len(raw) > DOCUMENT_LIMIT:
            self._leave_out(path, "data")
        elif (text := decode(raw)) is not None:
            self.tree.documents[printable(path)] = text.decode()

    def _leave_out(self, path: str, reason: LeftOut) -> None:
        self.tree.skipped.append(Skipped(path=printable(path), reason=reason))

    def _skip_unreadable(self, path: str, error: OSError) -> None:
        self.tree.skipped.append(Skipped(path=printable(path), reason="unreadable", detail=error.strerror or ""))
