"""Runs a review or a checkpoint from end to end."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, get_args

import msgspec
from msgspec.structs import replace

from assay.atomic import write_atomically
from assay.audit.history import runs_folder
from assay.config import ROLES, Calling
from assay.errors import UsageError
from assay.events import Listener, ignore
from assay.review import markdown
from assay.review.archive import Archive
from assay.review.plan import Plan, Request
from assay.review.planning import Flags, check_request, draft_review, finish
from assay.review.report import Choice, Mode, Review
from assay.review.stations import Station
from assay.run_ids import new_run_id
from assay.workspace import printable

if TYPE_CHECKING:
    from assay.review.briefing import Briefing

Ask = Callable[[Review], Choice]


def run_review(
    file: str | os.PathLike[str] | None = None,
    *,
    diff: str | None = None,
    checkpoint: str | None = None,
    change_id: str | None = None,
    folder: str | os.PathLike[str] = ".",
    mode: Mode | None = None,
    max_rounds: int | None = None,
    agents: Sequence[str] = (),
    title: str | None = None,
    hotfix: bool = False,
    on_exhausted: Choice | Ask = "degrade",
    model: str | None = None,
    models: Mapping[str, str] | None = None,
    base_url: str | None = None,
    tools: Calling | None = None,
    language: str | None = None,
    context_window: int | None = None,
    max_output: int | None = None,
    request_timeout: int | None = None,
    concurrency: int | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    on_event: Listener | None = None,
) -> Review:
    """Review a `file`, the change since the base `diff`, or a `checkpoint` of `change_id` with `file` as its context.

    Paths and the repository are found from `folder`. The caller's thread must not be running an event loop. Raises
    `UsageError`, before any token is spent, for bad input and for a refusal of the gate.
    """
    ask = on_exhausted if callable(on_exhausted) else answering(on_exhausted)
    request = Request(
        folder=os.fspath(folder),
        file=None if file is None else os.fspath(file),
        diff=diff,
        checkpoint=checkpoint,
        change_id=change_id,
        mode=mode,
        max_rounds=max_rounds,
        agents=agents,
        title=title,
        hotfix=hotfix,
    )
    flags = {
        "model": model,
        "models": models,
        "base_url": base_url,
        "tools": tools,
        "language": language,
        "context_window": context_window,
        "max_output": max_output,
        "request_timeout": request_timeout,
        "concurrency": concurrency,
        "max_tokens": max_tokens,
        "max_cost": max_cost,
    }
    job = prepare(request, flags)
    return job if isinstance(job, Review) else job.run(ask, on_event or ignore)


def answering(choice: Choice) -> Ask:
    """An answer given ahead. `extend` holds once, so that an unattended review ends."""
    if choice not in get_args(Choice):
        raise UsageError(f"--on-exhausted must be one of {', '.join(get_args(Choice))}, not {choice!r}")
    answers = iter([choice])
    return lambda review: next(answers, "degrade")


def prepare(request: Request, flags: Flags) -> Job | Review:
    """A job that has passed every check, or the review of a checkpoint that has nothing to do. It calls no model."""
    check_request(request)
    draft = draft_review(request) if request.checkpoint is None else Station(request).draft()
    if isinstance(draft, Review):
        return draft
    plan = finish(draft, request, flags)
    # A checkpoint that is off, and a refusal, need not wait for the agents and the store to load.
    from assay.agents.choice import choose
    from assay.review.briefing import Briefing
    from assay.review.panel import REVIEWER_MODEL

    return Job(plan, Briefing(plan, choose(plan.settings, REVIEWER_MODEL)))


class Job:
    def __init__(self, plan: Plan, briefing: Briefing) -> None:
        self.plan, self._briefing = plan, briefing

    def run(
        self,
        ask: Ask,
        notify: Listener = ignore,
        *,
        run_id: str | None = None,
        deliver: Callable[[Review], None] = lambda review: None,
    ) -> Review:
        """`deliver` is given the review before the store says that the run is over, for those who wait on that."""
        from assay.agents.session import Session
        from assay.review.pipeline import run_rounds

        plan = self.plan
        session = Session(plan.settings, ROLES, run_id or new_run_id(), notify)
        # Those who follow a run must know whose it is from the moment that it is announced.
        summary = {"root": printable(str(plan.workspace.root))}
        session.store.runs.save(session.store.runs.start("review", plan.subject.name, session.run_id), None, summary)
        with session.open("review", plan.subject.name):
            review = run_rounds(plan, self._briefing, session, ask)
            if plan.change_id is not None:
                archive = Archive(plan.workspace, plan.policy.reports_dir, plan.change_id)
                review = replace(review, reports=archive.write(review))
            session.store.runs.save(session.run_id, msgspec.to_builtins(review), summary | {"verdict": review.verdict})
            copy = runs_folder() / f"{session.run_id}.md"
            write_atomically(copy, markdown.render(review).encode())
            deliver(review)
            session.store.runs.finish(session.run_id, "complete" if review.complete else "incomplete", copy)
            return review
