"""From a request to a plan. Everything that can be refused is refused here, before any token is spent."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from assay.commits import merge_base, tip
from assay.config import load_settings
from assay.engine.intake.discovery import matcher
from assay.errors import UsageError
from assay.review.anchors import find_anchor
from assay.review.change import FileChange, changes
from assay.review.checkpoints import DIFF, DOCUMENT, Checkpoint, Team
from assay.review.plan import Document, Plan, Request
from assay.review.report import Mode
from assay.review.roles import load_role
from assay.review.settings import MOST_ROUNDS, ReviewSettings, load_review_settings
from assay.review.stopping import Rules
from assay.review.subject import Subject, of_change, of_document
from assay.review.workflow import read_document
from assay.workspace import Tree, Workspace

Flags = Mapping[str, object]
"""Keywords for `load_settings`."""


@dataclass(kw_only=True)
class Draft:
    """What is to be reviewed: a `document`, or else the `files` changed since `base`. Policy is read from `tree`."""

    workspace: Workspace
    tree: Tree
    policy: ReviewSettings
    checkpoint: Checkpoint
    mode: Mode
    document: Document | None = None
    base: str = ""
    files: Sequence[FileChange] = ()
    background: Document | None = None
    notes: list[str] = field(default_factory=list)


def check_request(request: Request) -> None:
    if request.mode not in (None, *get_args(Mode)):
        raise UsageError(f"--mode must be one of {', '.join(get_args(Mode))}, not {request.mode!r}")
    if request.max_rounds is not None and not 1 <= request.max_rounds <= MOST_ROUNDS:
        raise UsageError(f"--max-rounds must be from 1 to {MOST_ROUNDS}, not {request.max_rounds}")
    if not os.path.isdir(request.folder):
        raise UsageError(f"{request.folder} is not a folder")


def draft_review(request: Request) -> Draft:
    """A review outside any workflow."""
    mode = request.mode or "convergence"
    if request.change_id is not None or request.hotfix:
        raise UsageError("a change id and hotfix belong to a checkpoint; name one")
    if request.file is not None and request.diff is None:
        file = existing_file(Path(request.folder, request.file))
        # Outside a repository nothing marks the edge of the project, so reviewers read this file alone.
        workspace = Workspace(request.repository(file.parent) or file)
        document = read_document(workspace, file.relative_to(workspace.root).as_posix())
        policy = load_review_settings(workspace)
        return Draft(
            workspace=workspace, tree=workspace, policy=policy, checkpoint=DOCUMENT, mode=mode, document=document
        )
    if request.file is not None or request.diff is None:
        raise UsageError("name one thing to review: a FILE, or a change with --diff BASE")
    if (root := request.repository(request.home)) is None:
        raise UsageError(f"--diff needs git and a repository, and {request.home} is not in one")
    workspace, base = Workspace(root), tip(root, request.diff)
    policy = load_review_settings(base)
    files = changes(workspace, merge_base(root, request.diff), policy.reports_dir)
    return Draft(
        workspace=workspace, tree=base, policy=policy, checkpoint=DIFF, mode=mode, base=request.diff, files=files
    )


def existing_file(path: Path) -> Path:
    if not os.path.isfile(path):
        cause = (
            "it is not a regular file; review a folder's changes with --diff"
            if os.path.exists(path)
            else "no such file"
        )
        raise UsageError(f"cannot review {path}: {cause}")
    return path.resolve()


def finish(draft: Draft, request: Request, flags: Flags) -> Plan:
    policy, checkpoint, mode = draft.policy, draft.checkpoint, draft.mode
    settings = load_settings(draft.tree, **flags)
    subject = _subject(draft, settings.exclude)
    team = _team(policy, checkpoint, request.agents)
    roles = {name: load_role(draft.tree, name) for name in team.members}
    if not settings.uses_model:
        raise UsageError("a review needs a model; name one with --model, or use your coding agent with --model host")
    if mode == "challenge" and (checkpoint.name == "post_closure" or not (team.discussion and team.challenge)):
        mode = "convergence"
        draft.notes.append("Convergence mode was used, since there are not two groups to challenge each other.")
    source = draft.document if checkpoint.name == "post_brainstorm" else draft.background or draft.document
    return Plan(
        workspace=draft.workspace,
        tree=draft.tree,
        settings=settings,
        policy=policy,
        checkpoint=checkpoint,
        change_id=request.change_id,
        subject=subject,
        files=[file for file in draft.files if file.path in subject.scopes],
        background=draft.background,
        team=team,
        roles=roles,
        rules=Rules(
            mode=mode,
            team_size=len(team.members),
            max_rounds=1 if checkpoint.one_round else request.max_rounds or policy.max_rounds,
            warn_threshold=policy.drift_guard.warn_threshold,
            refocus_threshold=policy.drift_guard.refocus_threshold,
        ),
        anchor=find_anchor(checkpoint.name, source.text if source else "", request.title),
        notes=tuple(draft.notes),
    )


def _subject(draft: Draft, exclude: Sequence[str]) -> Subject:
    if document := draft.document:
        if not document.text.strip():
            raise UsageError(f"cannot review {document.path}: it is empty")
        return of_document(document.path, document.text)
    if not draft.files:
        raise UsageError(f"there is no change since {draft.base}; name the commit that the work started from")
    excluded = matcher(exclude, "exclude")
    files = [file for file in draft.files if not excluded(file.path)]
    # A checkpoint goes on with what there is, or a change of only images could never pass its gate.
    if draft.checkpoint is DIFF and all(file.withheld for file in files):
        raise UsageError(f"every file changed since {draft.base} is excluded, private or not text: nothing can be read")
    if left_out := len(draft.files) - len(files):
        draft.notes.append(f"Changed files that the exclude setting leaves out: {left_out}.")
    draft.notes += (f"{file.path} was not read ({file.withheld})." for file in files if file.withheld)
    return of_change(f"the change since {draft.base}", files)


def _team(policy: ReviewSettings, checkpoint: Checkpoint, chosen: Sequence[str]) -> Team:
    """Each `chosen` role joins the group that it has at this checkpoint, or else the discussion."""
    team = next((team for name, team in policy.teams.items() if name == checkpoint.name), checkpoint.team)
    if chosen:
        challengers = tuple(role for role in dict.fromkeys(chosen) if role in team.challenge)
        team = Team(tuple(role for role in dict.fromkeys(chosen) if role not in challengers), challengers)
    if not team.members:
        raise UsageError(f"teams.{checkpoint.name} names no role; give it one, or turn the checkpoint off")
    return team
