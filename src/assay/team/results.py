"""What callers are told about a run. In JSON the fields are in camel case, and roles' outputs keep their own keys."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from assay.store import Store
from assay.team.fanout import State
from assay.team.plans import Kind
from assay.team.registry import Record, Registry

Status: TypeAlias = Literal["running", "completed", "partial", "failed", "stopped", "interrupted"]

_MERGED = ("risks", "assumptions_challenged", "edge_cases", "suggestions")


class ChildResult(Struct, frozen=True, kw_only=True, rename="camel"):
    """`id` counts from 1, in task order. `partial` is the last attempt at an answer of a child that failed."""

    id: int
    label: str
    status: State
    reason: str
    partial: str
    attempts: int
    cost_tokens: int


class Output(Struct, frozen=True, kw_only=True, rename="camel"):
    child_id: int
    label: str
    output: dict[str, Any]


class Point(Struct, frozen=True, kw_only=True, rename="camel"):
    """Something that one or more reviewers said."""

    text: str
    child_ids: list[int]


class Result(Struct, frozen=True, kw_only=True, rename="camel"):
    """`summary` holds the output of each child that completed, and `merged` a review's points.

    `cost_tokens` includes that of `teams`, the runs that this run's agents started. `unconfirmed_tokens` is the most
    that calls without a reply, in flight or lost, can cost.
    """

    run_id: str
    kind: Kind
    subject: str
    status: Status
    share_done: float
    children: list[ChildResult]
    summary: list[Output]
    merged: dict[str, list[Point]] | None
    teams: list[Result]
    ok_count: int
    failed_count: int
    timed_out: bool
    early_stopped: bool
    budget_exceeded: bool
    cost_tokens: int
    unconfirmed_tokens: int
    note: str

    @property
    def done_count(self) -> int:
        return sum(child.status not in ("pending", "running") for child in self.children)

    def outline(self) -> dict[str, object]:
        """The state of the run and of its children, without their outputs."""
        children = [{"id": child.id, "status": child.status} for child in self.children]
        state = {"status": self.status, "shareDone": self.share_done, "children": children}
        return {"runId": self.run_id, "kind": self.kind, "subject": self.subject, **state}


def read(registry: Registry, run_id: str) -> Result:
    record = registry.load(run_id)
    running = registry.is_running(record)
    if not running and not record.ending:
        record = registry.load(run_id)  # It may have ended between the two looks.
    teams = [read(registry, team) for team in record.teams if registry.find(team)]
    status, work = _status(record, running), record.plan.work
    children = list(_children(record, status))
    outputs = [
        Output(child_id=shown.id, label=shown.label, output=child.output)
        for shown, child in zip(children, record.children, strict=True)
        if child.output is not None
    ]
    finished = sum(not child.unfinished for child in record.children)
    return Result(
        run_id=record.id,
        kind=work.kind,
        subject=work.subject,
        status=status,
        share_done=1.0 if record.ending else round(finished / len(children), 2),
        children=children,
        summary=outputs,
        merged={key: _merge(outputs, key) for key in _MERGED} if work.kind == "review" else None,
        teams=teams,
        ok_count=record.ok_count,
        failed_count=finished - record.ok_count,
        timed_out=record.ending == "timed-out",
        early_stopped=record.ending == "early-stopped",
        budget_exceeded=record.budget_exceeded or any(team.budget_exceeded for team in teams),
        cost_tokens=record.usage.tokens,
        unconfirmed_tokens=record.usage.unconfirmed_tokens,
        note=" ".join(filter(None, [work.note, *_notes(record, status)])),
    )


def stored(store: Store, run_id: str) -> Result:
    """A run of any folder."""
    return read(Registry(store, Path(store.runs.get(run_id).summary.get("root", ""))), run_id)


def _status(record: Record, running: bool) -> Status:
    if record.ending is None:
        return "running" if running else "interrupted"
    if record.ok_count >= record.plan.work.needed:
        return "completed"
    if record.ending == "stopped":
        return "stopped"
    return "partial" if record.ok_count and record.plan.work.mode == "all" else "failed"


def _children(record: Record, status: Status) -> Iterator[ChildResult]:
    for number, (task, child) in enumerate(zip(record.plan.work.tasks, record.children, strict=True), 1):
        cut_off = status == "interrupted" and child.unfinished
        yield ChildResult(
            id=number,
            label=task.label,
            status="aborted" if cut_off else child.state,
            reason="interrupted" if cut_off else child.reason,
            partial=child.partial,
            attempts=child.attempts,
            cost_tokens=child.tokens,
        )


def _notes(record: Record, status: Status) -> Iterator[str]:
    work = record.plan.work
    if status == "running":
        yield (
            "Its model is you: answer its tasks, then converge." if record.plan.is_host else "Converge to wait for it."
        )
    elif status == "interrupted":
        yield "Converge to run what is unfinished."
    elif status != "completed":
        yield f"{record.ok_count} completed, of the {work.needed} needed."
    if record.ending == "timed-out":
        yield f"The deadline of {record.plan.timeout:g} s passed."
    if record.budget_exceeded:
        yield "The budget did not cover every call."
    if record.usage.estimated_requests:
        yield "The tokens are an estimate, since the model gave no count."


def _merge(outputs: Sequence[Output], key: str) -> list[Point]:
    """Only the same words count as the same point: whether two wordings agree is for the caller to judge."""
    points: dict[str, Point] = {}
    for each in outputs:
        for text in each.output[key]:
            point = points.setdefault(" ".join(text.casefold().split()).rstrip("."), Point(text=text, child_ids=[]))
            if each.child_id not in point.child_ids:
                point.child_ids.append(each.child_id)
    return sorted(points.values(), key=lambda point: -len(point.child_ids))
