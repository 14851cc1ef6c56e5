"""What was asked for, and what will be done."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from assay.commits import repository_root
from assay.config import Settings
from assay.review.change import FileChange
from assay.review.checkpoints import Checkpoint, Team
from assay.review.report import Anchor, Mode
from assay.review.settings import ReviewSettings
from assay.review.stopping import Rules
from assay.review.subject import Subject
from assay.workspace import Tree, Workspace


@dataclass(frozen=True, kw_only=True)
class Request:
    """`file` is relative to `folder`. At a checkpoint it is the context. `diff` is a base.

    A `confined` request reads nothing above `folder`, even if a repository begins there.
    """

    folder: str = "."
    confined: bool = False
    file: str | None = None
    diff: str | None = None
    checkpoint: str | None = None
    change_id: str | None = None
    mode: Mode | None = None
    max_rounds: int | None = None
    agents: Sequence[str] = ()
    title: str | None = None
    hotfix: bool = False

    @property
    def home(self) -> Path:
        return Path(self.folder).resolve()

    def repository(self, start: Path) -> Path | None:
        root = repository_root(start)
        return root if root and (root.is_relative_to(self.home) or not self.confined) else None


@dataclass(frozen=True)
class Document:
    path: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A review that has passed every check. `roles` holds each member's text. `background` is shown, not reviewed.

    Policy is read from `tree`.
    """

    workspace: Workspace
    tree: Tree
    settings: Settings
    policy: ReviewSettings
    checkpoint: Checkpoint
    change_id: str | None
    subject: Subject
    files: Sequence[FileChange]
    background: Document | None
    team: Team
    roles: Mapping[str, str]
    rules: Rules
    anchor: Anchor | None
    notes: tuple[str, ...]

    @property
    def guards_drift(self) -> bool:
        return self.rules.max_rounds > 1 and (
            self.rules.mode == "challenge" or self.policy.drift_guard.convergence_mode
        )

    @property
    def blocking(self) -> bool:
        return self.change_id is None or self.checkpoint.name in self.policy.blocking
