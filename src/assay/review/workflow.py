"""A change's papers in an OpenSpec project: its proposal and its task list."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property

from assay.agents.files import MAX_BYTES
from assay.errors import UsageError
from assay.review.change import as_text
from assay.review.plan import Document
from assay.workspace import Workspace, printable

_CHANGES, _ARCHIVE = "openspec/changes", "openspec/archive"
_ID = re.compile(r"\w[\w.-]*")
_LONGEST_ID = 120
_BOX = re.compile(r"^[ \t]*(?:[-*+]|\d+[.)]) +\[([ xX])\]", re.MULTILINE)


def read_document(workspace: Workspace, path: str) -> Document:
    try:
        text = as_text(workspace.read(path, MAX_BYTES + 1), path)
    except OSError as error:
        raise UsageError(f"cannot review {path}: {error.strerror}") from None
    if text is None:
        raise UsageError(f"cannot review {path}: it is not text, or is over {MAX_BYTES:,} bytes")
    return Document(printable(path), text)


class Papers:
    def __init__(self, workspace: Workspace, change_id: str) -> None:
        if not _ID.fullmatch(change_id) or len(change_id.encode()) > _LONGEST_ID:
            raise UsageError(
                f"the change id {change_id!r} must be one folder's name, of letters, digits, '.', '_' and '-', "
                f"and at most {_LONGEST_ID} bytes"
            )
        self._workspace, self.change_id = workspace, change_id

    @cached_property
    def proposal(self) -> Document | None:
        return self._first([f"{folder}/proposal.md" for folder in self._folders])

    @cached_property
    def tasks(self) -> Document | None:
        """A small change keeps its tasks in its proposal."""
        return self._first([f"{folder}/tasks.md" for folder in self._folders]) or self.proposal

    @property
    def percent_done(self) -> float:
        boxes = _BOX.findall(self.tasks.text) if self.tasks else []
        return 100 * sum(box != " " for box in boxes) / max(len(boxes), 1)

    def missing_proposal(self) -> UsageError:
        name = self.change_id
        return UsageError(
            f"the change {name!r} has neither {_CHANGES}/{name}/proposal.md nor "
            f"{_ARCHIVE}/YYYY-MM-DD-{name}/proposal.md; correct the id, write the proposal, or set "
            "allow_dangling_change_ids = true"
        )

    @cached_property
    def _folders(self) -> list[str]:
        """The open change, then its archived copies, newest first."""
        dated = re.compile(rf"\d{{4}}-\d\d-\d\d-{re.escape(self.change_id)}")
        archived = []
        with suppress(OSError):
            archived = [entry.name for entry in self._workspace.entries(_ARCHIVE) if dated.fullmatch(entry.name)]
        return [f"{_CHANGES}/{self.change_id}", *(f"{_ARCHIVE}/{name}" for name in reversed(archived))]

    def _first(self, paths: list[str]) -> Document | None:
        found = next((path for path in paths if (self._workspace.root / path).is_file()), None)
        return read_document(self._workspace, found) if found else None
