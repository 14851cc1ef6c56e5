"""The findings of the version that a change starts from. It is analysed only if they cannot be had otherwise."""

from __future__ import annotations

from collections.abc import Callable

from assay.audit.sifting.comparison import Comparison, Version
from assay.audit.sifting.remembered import Remembered
from assay.audit.targets import revisions
from assay.audit.targets.change import Change
from assay.audit.targets.snapshot import snapshot
from assay.config import Settings
from assay.engine.intake.discovery import discover
from assay.engine.intake.scan import Scan
from assay.engine.specs.own import OwnSpecs
from assay.workspace import Workspace


class Base:
    """Made before the changed code in `workspace` is read, which leaves the newer code in the parser's cache.

    `unknown` is its code, if that has yet to be analysed and given to `learn`.
    """

    def __init__(
        self,
        change: Change,
        workspace: Workspace,
        settings: Settings,
        specs: OwnSpecs,
        read: Callable[[Workspace], Scan],
    ) -> None:
        self._change, self._settings = change, settings
        self._remembered = Remembered(settings, specs, workspace.only_file)
        self._version = self._remembered.get(change.before) if change.before else Version()
        self.unknown: Scan | None = None
        if self._version is None:
            with snapshot(change.base, workspace) as copy:
                revisions.copy(change.before, copy)
                if not self._reads_alike(copy, workspace):
                    self.unknown = read(copy)

    def learn(self, version: Version) -> None:
        self._version, self.unknown = version, None
        self._remembered.put(self._change.before, version)

    def compare(self, after: Version) -> Comparison:
        if self._version is None:
            self._remembered.put(self._change.before, after)
        if self._change.after:
            # What is staged now is the base of the next commit.
            self._remembered.put(self._change.after, after)
        return Comparison(self._change, self._version or after, after)

    def _reads_alike(self, base: Workspace, changed: Workspace) -> bool:
        """Whether the change is all in what the engine leaves out, such as tests and prose."""
        exclude, include_tests = self._settings.exclude, self._settings.include_tests
        new = discover(changed, exclude=exclude, include_tests=include_tests)
        if any(source.path in self._change.touched for source in new.sources):
            return False
        old = discover(base, exclude=exclude, include_tests=include_tests)
        return (old.sources, old.documents) == (new.sources, new.documents)
