"""The agents of a review, and the prompts that they are given."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from assay.agents.agent import Agent
from assay.agents.choice import ModelChoice
from assay.agents.files import FileTools
from assay.agents.request import BYTES_PER_TOKEN
from assay.errors import UsageError
from assay.review.answers import Challenge, Labels, Opinion, Revision, Rulings
from assay.review.ledger import Ledger
from assay.review.plan import Plan
from assay.review.report import Anchor, Objection, Point, Step, Topic

_PROMPTS = Path(__file__).with_name("prompts")
_TOOL_TURNS = 2
_LARGEST_PART, _SMALLEST_PART = 100_000, 1_000
"""In bytes. A reviewer that is given more at once reads it less closely."""

_OUTPUTS: dict[Step, type[BaseModel]] = {
    "review": Opinion,
    "propose": Opinion,
    "object": Challenge,
    "revise": Revision,
    "rule": Rulings,
}
_FIRST = "Read all of the subject, and put every problem that you find in `raised`."
_EVIDENCE = (
    "Those on the list are a static analyser's, and need not be raised again: `keep` each, or `withdraw` it with the "
    "reason."
)
_VOTE = "Vote REVISE if you raise or withdraw anything. Otherwise vote PASS: the list is complete and right."
_TASKS: dict[Step, str] = {
    "object": "The list is the other group's proposal. Test it against the subject. Object to each point that is false "
    "or plainly misranked, and to each critical or major problem that it misses. Never repeat an objection. If the "
    "list is complete and right, give none.",
    "revise": "Answer each open objection in `replies`. Where it is right, correct the list too.",
    "rule": "Rule on each open objection: `resolved` if the list now meets it, `overruled` if you give it up, and "
    "`new` if it still stands.",
}
_REFOCUS = (
    "The review has drifted from this anchor. Withdraw the points that are marked off-topic, except critical ones, and "
    "raise only what bears on the goal."
)


def _prompt_file(name: str) -> str:
    return (_PROMPTS / f"{name}.md").read_text(encoding="utf-8").strip()


DRIFT_CHECKER = Agent(role="drift-checker", instructions=_prompt_file("drift"), output=Labels, max_output=4096)


class Briefing:
    """Splits the subject into `parts` that leave room for the list. Raises UsageError if the window is too small."""

    def __init__(self, plan: Plan, choice: ModelChoice) -> None:
        self._plan = plan
        self.files = FileTools(plan.workspace)
        self._list_task = _prompt_file("list")
        shared = _prompt_file("reviewer")
        self.agents: dict[tuple[str, Step], Agent[Any]] = {
            (role, step): Agent(
                role=role,
                instructions=f"{shared}\n\n{text}",
                output=output,
                tools=self.files.tools,
                max_tool_turns=_TOOL_TURNS,
            )
            for role, text in plan.roles.items()
            for step, output in _OUTPUTS.items()
        }
        tokens = min(self.agents[role, "revise"].prompt_room(choice) for role in plan.roles)
        room = min(int(tokens * BYTES_PER_TOKEN * 0.7), _LARGEST_PART)
        if room < _SMALLEST_PART:
            raise UsageError(f"a window of {choice.window:,} tokens is too small to review in; see --context-window")
        self.parts = plan.subject.split(room)
        self._background = ""
        if document := plan.background:
            fits = len(document.text.encode()) <= room // 3
            self._background = (
                f"{document.path}\n{document.text if fits else '(Too long to show. Read what you need.)'}"
            )

    def hide_secrets(self, analysed: Mapping[str, bytes]) -> None:
        """Stars what the engine starred in its copies of the files, for the tools and in the subject's lines."""
        paths = [path for path in self._plan.subject.scopes if path in analysed and self.files.can_read(path)]
        before = [line for path in paths for line in self.files.text(path).splitlines()]
        self.files.analysed |= analysed
        after = [line for path in paths for line in self.files.text(path).splitlines()]
        starred = {old: new for old, new in zip(before, after, strict=False) if old != new}
        for part in self.parts:
            numbered = (line.partition("| ") for line in part.lines)
            part.lines = [number + bar + starred.get(code, code) for number, bar, code in numbered]

    def prompt(
        self, step: Step, part: int, ledger: Ledger, labels: Mapping[str, Topic], *, first: bool, refocus: bool
    ) -> str:
        """What stays the same from round to round comes first, for the providers' caches."""
        plan = self._plan
        points = [point for point in ledger.points.values() if point.part == part]
        gone = [each for each in ledger.withdrawals if each.point.part == part]
        share = f", part {part + 1} of {len(self.parts)} (others review the rest)" if len(self.parts) > 1 else ""
        sections = {
            "Question": plan.checkpoint.question,
            "Background, not under review": self._background,
            f"Subject: {plan.subject.name}{share}": "\n".join(self.parts[part].lines) or "(No file is shown.)",
            "The list": "\n".join(describe_point(point, labels) for point in points) or "(Empty.)",
            "Withdrawn": "\n".join(f"{each.point.summary} Withdrawn because: {each.reason}" for each in gone),
            "Objections": "\n".join(
                describe_objection(each) for each in ledger.objections.values() if each.part == part
            ),
            "Refocus": f"{describe_anchor(plan.anchor)}\n{_REFOCUS}" if refocus and plan.anchor else "",
            "Your task": self._task(step, first=first, has_list=bool(points)),
        }
        return "\n\n".join(f"# {title}\n{body}" for title, body in sections.items() if body)

    def _task(self, step: Step, *, first: bool, has_list: bool) -> str:
        if step in ("object", "rule"):
            return _TASKS[step]
        if first and step != "revise":
            return " ".join([_FIRST, *[_EVIDENCE] * has_list, _VOTE])
        return "\n\n".join(filter(None, [_TASKS.get(step), self._list_task, _VOTE]))


def drift_prompt(anchor: Anchor, items: Iterable[str]) -> str:
    return f"# Anchor\n{describe_anchor(anchor)}\n\n# Items\n" + "\n".join(items)


def describe_anchor(anchor: Anchor) -> str:
    inside = (f"In scope: {item}" for item in anchor.in_scope)
    outside = (f"Out of scope: {item}" for item in anchor.out_of_scope_hints)
    return "\n".join([f"Goal: {anchor.primary_goal}", *inside, *outside])


def describe_point(point: Point, labels: Mapping[str, Topic]) -> str:
    marks: list[str] = [point.severity, point.type, point.category, point.stance]
    marks += ["off-topic"] * (labels.get(point.id) == "off-topic")
    line = f", line {point.line}" if point.line else ""
    contested = "".join(f"\n  Contested by {reason}" for reason in point.contested)
    return f"{point.id} [{', '.join(marks)}] {point.scope}{line}: {point.summary}{contested}"


def describe_objection(objection: Objection) -> str:
    state = "open" if objection.status == "new" else objection.status
    against = f"against {objection.target}" if objection.target else f"missed in {objection.scope}"
    remarks = "".join(f"\n  {remark.by}: {remark.text}" for remark in objection.remarks)
    return f"{objection.id} [{state}, {objection.severity}, {against}] {objection.point}{remarks}"
