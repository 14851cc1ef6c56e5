"""Compares the engine's findings after a change with those before it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from assay.audit.report import NewRoutes, Suppression
from assay.audit.sifting.inline import Comment, Comments
from assay.audit.sifting.marks import Mark, marked, recognise, ways_added, what_is_worse
from assay.audit.state import AuditRunState
from assay.audit.targets.change import Change
from assay.engine.scope import Skipped
from assay.findings import Finding


class Version(NamedTuple):
    """What the engine found in one version of the code."""

    findings: Sequence[Finding] = ()
    marks: Sequence[Mark] = ()
    comments: Mapping[str, Sequence[Comment]] = {}
    skipped: Sequence[Skipped] = ()


def version_of(state: AuditRunState, comments: Comments) -> Version:
    findings = state.findings
    return Version(findings, marked(findings, state), comments.by_file, state.coverage.files_skipped)


class Comparison:
    """`worse` says, for each finding that both versions have, why it is new all the same, or nothing."""

    def __init__(self, change: Change, before: Version, after: Version) -> None:
        self.change, self._before, self._after = change, before, after
        moved = [replace(mark, file=change.renames.get(mark.file, mark.file)) for mark in before.marks]
        known = recognise(moved, after.marks)
        self.worse = {mark.id: what_is_worse(known[mark.id], mark) for mark in after.marks if mark.id in known}
        self._added = {mark.id: ways_added(known[mark.id], mark) for mark in after.marks if mark.id in known}
        self._remaining = {mark.id for mark in known.values()}
        self._compared = {mark.id for mark in after.marks}

    def is_old(self, finding: Finding) -> bool:
        """Only the engine reads the base. What a model or another scanner finds is new if it is in a changed file."""
        if finding.id in self._compared:
            return self.worse.get(finding.id) == ""
        return not any(self.change.touches(place.file) for place in (finding, *finding.trace))

    def fixed(self) -> Iterator[Finding]:
        """A finding is not fixed because a file on its trace is no longer analysed."""
        unread = {skipped.path for skipped in self._after.skipped}
        folders = tuple(path for path in unread if path.endswith("/"))
        for finding in self._before.findings:
            files = (self.change.renames.get(place.file, place.file) for place in (finding, *finding.trace))
            is_gone = finding.id not in self._remaining and finding.verdict != "uncertain"
            if is_gone and not any(file in unread or file.startswith(folders) for file in files):
                yield finding

    def new_routes(self, findings: Iterable[Finding]) -> Iterator[NewRoutes]:
        """Of those `findings` that are not new."""
        for finding in findings:
            if (routes := self._added.get(finding.id)) and self.is_old(finding) and finding.verdict != "uncertain":
                yield NewRoutes(finding=finding, routes=routes)

    def suppressions_added(self) -> Iterator[Suppression]:
        """One that was moved onto other code counts as added."""
        old = Counter(
            (self.change.renames.get(file, file), comment.text, comment.code)
            for file, comments in self._before.comments.items()
            for comment in comments
        )
        for file, comments in self._after.comments.items():
            for comment in comments:
                old[file, comment.text, comment.code] -= 1
                if old[file, comment.text, comment.code] < 0:
                    yield Suppression(file=file, line=comment.line, text=comment.text)
