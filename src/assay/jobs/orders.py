"""What a job is to do. An order names code, and never a model, an endpoint or a command: those are the worker's."""

from __future__ import annotations

import os
from typing import Literal, TypeAlias

from msgspec import Struct

from assay.audit.targets.remote import without_credentials
from assay.review.report import Mode
from assay.workspace import printable


class AuditOrder(Struct, frozen=True, kw_only=True, tag="audit"):
    """The `target` of a path is absolute, and that of an upload is the file's name."""

    source: Literal["path", "git", "upload"]
    target: str
    use_model: bool = True

    @property
    def subject(self) -> str:
        return printable(without_credentials(self.target) if self.source == "git" else self.target)


class ReviewOrder(Struct, frozen=True, kw_only=True, tag="review"):
    """Of a `file`, or of the change since `diff`. Nothing above `folder` is read."""

    folder: str
    file: str | None = None
    diff: str | None = None
    mode: Mode | None = None
    max_rounds: int | None = None

    @property
    def subject(self) -> str:
        change = f"{os.path.basename(self.folder)} since {self.diff}"
        return printable(os.path.relpath(self.file, self.folder) if self.file else change)


Order: TypeAlias = AuditOrder | ReviewOrder
