"""A checkpoint in a project: whether it runs, in which mode, and on what."""

from __future__ import annotations

from functools import cached_property

from assay.commits import Commit, first_revision, merge_base, tip
from assay.errors import UsageError
from assay.review import gate, modes
from assay.review.archive import Archive
from assay.review.change import FileChange, changes
from assay.review.checkpoints import CHECKPOINTS
from assay.review.plan import Document, Request
from assay.review.planning import Draft, existing_file
from assay.review.report import Mode, Review
from assay.review.settings import ReviewSettings, load_review_settings
from assay.review.workflow import Papers, read_document
from assay.workspace import Tree, Workspace

_REMOTE_BASES = ("origin/HEAD", "origin/main", "origin/master")
_STAND_INS = ("main", "master", "HEAD")


class Station:
    def __init__(self, request: Request) -> None:
        if request.checkpoint not in CHECKPOINTS:
            raise UsageError(f"there is no checkpoint {request.checkpoint!r}; choose from {', '.join(CHECKPOINTS)}")
        if request.change_id is None or request.diff is not None:
            raise UsageError("a checkpoint needs --change-id, and takes its base from the settings")
        self._request, self._checkpoint = request, CHECKPOINTS[request.checkpoint]
        self._repository = request.repository(request.home)
        self._workspace = Workspace(self._repository or request.folder)
        self._papers = Papers(self._workspace, request.change_id)
        self._notes: list[str] = []
        self._tree, self._policy = self._governing()
        self._archive = Archive(self._workspace, self._policy.reports_dir, request.change_id)

    def draft(self) -> Draft | Review:
        """What to review, or a review that says why there is nothing to do."""
        name = self._checkpoint.name
        mode, cause = modes.resolve(self._policy, name, self._request.mode, self._level)
        if mode == "off":
            return self._skip(f"{name} is off: {cause}.")
        proposal = self._proposal
        if name == "mid_implementation" and not self._is_halfway:
            done, threshold = int(self._papers.percent_done), self._policy.mid_implementation.threshold
            return self._skip(f"{name} waits until {threshold:g}% of the tasks are ticked, and {done}% are.")
        if name == "mid_implementation" and gate.has_passed(self._archive, name):
            return self._skip(f"{name} has already passed for this change.")
        if name == "pre_merge":
            self._check_earlier()
        self._archive.check_writable()
        draft = Draft(
            workspace=self._workspace,
            tree=self._tree,
            policy=self._policy,
            checkpoint=self._checkpoint,
            mode=self._capped(mode),
            notes=self._notes,
        )
        if self._checkpoint.looks_at != "change":
            draft.document = self._context() or self._default_document()
            draft.background = None if proposal == draft.document else proposal
        elif self._base:
            draft.base, draft.files, draft.background = self._base[0], self._files, self._context() or proposal
            if not self._named_base(self._policy):
                self._notes.append(f"No base is set and origin has none, so {draft.base} stood in and no cap applied.")
        else:
            raise UsageError(f"{name} reviews a change, so it needs git and a repository with a commit")
        return draft

    def _governing(self) -> tuple[Tree, ReviewSettings]:
        """At pre_merge the base's settings hold if they turn it on, so that a change cannot loosen its own gate."""
        root = self._repository
        if root and self._checkpoint.name == "pre_merge":
            start = first_revision(root, _REMOTE_BASES) or first_revision(root, _STAND_INS[:-1])
            if start := start or load_review_settings(self._workspace).base:
                commit = tip(root, load_review_settings(tip(root, start)).base or start)
                policy = load_review_settings(commit)
                if modes.may_run(policy, "pre_merge", self._request.mode):
                    return commit, policy
        return self._workspace, load_review_settings(self._workspace)

    def _named_base(self, policy: ReviewSettings) -> str | None:
        return policy.base or first_revision(self._workspace.root, _REMOTE_BASES)

    @cached_property
    def _base(self) -> tuple[str, Commit] | None:
        root = self._repository
        name = root and (self._named_base(self._policy) or first_revision(root, _STAND_INS))
        return (name, merge_base(root, name)) if root and name else None

    @cached_property
    def _files(self) -> list[FileChange]:
        return changes(self._workspace, self._base[1], self._policy.reports_dir) if self._base else []

    @cached_property
    def _proposal(self) -> Document | None:
        if self._papers.proposal is None and self._checkpoint.name != "post_brainstorm":
            if not self._policy.allow_dangling_change_ids:
                raise self._papers.missing_proposal()
            self._notes.append("Waived by allow_dangling_change_ids: the change has no proposal.")
        return self._papers.proposal

    @property
    def _is_halfway(self) -> bool:
        return self._papers.percent_done >= self._policy.mid_implementation.threshold

    def _level(self) -> int:
        stated = modes.stated_level(self._proposal.text) if self._proposal else None
        return stated or modes.level_by_size(len(self._files), sum(file.size for file in self._files))

    def _check_earlier(self) -> None:
        on = (name for name in gate.BEFORE_MERGE if modes.resolve(self._policy, name, None, self._level)[0] != "off")
        required = (name for name in on if name != "mid_implementation" or self._is_halfway)
        if not (gaps := "; ".join(gate.gaps(self._archive, self._policy, required))):
            return
        if not self._policy.allow_incomplete_checkpoints:
            raise UsageError(
                f"pre_merge is refused: {gaps}. Run each with `assay checkpoint NAME --change-id "
                f"{self._papers.change_id}`, or in the base's settings turn it off or set "
                "allow_incomplete_checkpoints = true"
            )
        self._notes.append(f"Waived by allow_incomplete_checkpoints: {gaps}.")

    def _capped(self, mode: Mode) -> Mode:
        if mode != "challenge" or self._checkpoint.looks_at != "change":
            return mode
        paths = [path for file in self._files for path in (file.path, file.old_path)]
        if self._request.hotfix and self._checkpoint.name == "pre_merge":
            cause = "this is a hotfix"
        elif self._named_base(self._policy) and modes.lies_within(paths, self._policy.scope_skip_paths):
            cause = "the change lies wholly in scope_skip_paths"
        else:
            return mode
        self._notes.append(f"Challenge mode was capped to convergence, since {cause}.")
        return "convergence"

    def _context(self) -> Document | None:
        if self._request.file is None:
            return None
        file, root = existing_file(self._request.home / self._request.file), self._workspace.root
        if not file.is_relative_to(root):
            raise UsageError(f"--context {self._request.file} is outside the project at {root}")
        return read_document(self._workspace, file.relative_to(root).as_posix())

    def _default_document(self) -> Document:
        papers, looks_at = self._papers, self._checkpoint.looks_at
        if document := {"proposal": papers.proposal, "tasks": papers.tasks}.get(looks_at):
            return document
        raise UsageError(f"{self._checkpoint.name} needs the file to review; name it with --context PATH")

    def _skip(self, cause: str) -> Review:
        name, change_id = self._checkpoint.name, self._papers.change_id
        return Review(checkpoint=name, change_id=change_id, verdict="SKIPPED", ending="skipped", notes=(cause,))
