"""The shapes of the agents' answers, and the statements that they become."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import BaseModel, Field

from assay.engine.secrets import mask
from assay.review.report import (
    Category,
    Kind,
    Objection,
    Point,
    Remark,
    Severity,
    Stance,
    Statement,
    Status,
    Step,
    Topic,
    Vote,
)

_MOST_WORDS = 50


@dataclass(frozen=True)
class Speaker:
    """Who answered, at which step and about which part. `place` turns a claimed scope and line into a real scope."""

    role: str
    step: Step
    part: int
    place: Callable[[str, int | None], str]


class _Located(BaseModel):
    scope: str
    line: int | None
    summary: str = Field(min_length=1, description=f"What goes wrong, and when. At most {_MOST_WORDS} words.")
    fix: str = Field(description="One sentence.")
    category: Category
    severity: Severity


class Raised(_Located):
    type: Kind = Field(description="An issue is wrong now, a risk may go wrong, and a decision is a choice to record.")
    stance: Stance = Field(description="`endorses` only to defend a choice that another point attacks.")

    def point(self, speaker: Speaker) -> Point:
        return Point(
            type=self.type,
            # Approval, however strong, must not fail a review.
            severity=self.severity if self.stance == "objects" else "minor",
            category=self.category,
            scope=speaker.place(self.scope, self.line),
            summary=brief(self.summary),
            line=self.line,
            fix=brief(self.fix),
            stance=self.stance,
            found_by=(speaker.role,),
            part=speaker.part,
        )


class Said(BaseModel):
    id: str
    reason: str = Field(min_length=1)

    def remark(self, speaker: Speaker, status: Status | None = None) -> Remark:
        return Remark(about=self.id, by=speaker.role, text=brief(self.reason), status=status)


class Opinion(BaseModel):
    raised: list[Raised]
    keep: list[str]
    withdraw: list[Said]
    same: list[list[str]]
    vote: Vote

    def statement(self, speaker: Speaker) -> Statement:
        return Statement(
            role=speaker.role,
            step=speaker.step,
            part=speaker.part,
            vote=self.vote,
            raised=tuple(each.point(speaker) for each in self.raised),
            kept=tuple(self.keep),
            withdrawn=tuple(each.remark(speaker) for each in self.withdraw),
            same=tuple(map(tuple, self.same)),
            remarks=self._remarks(speaker),
        )

    def _remarks(self, speaker: Speaker) -> tuple[Remark, ...]:
        return ()


class Revision(Opinion):
    replies: list[Said]

    def _remarks(self, speaker: Speaker) -> tuple[Remark, ...]:
        return tuple(each.remark(speaker) for each in self.replies)


class Objected(_Located):
    target: str | None = Field(description="The id of the point that is wrong, or null for a missed problem.")


class Challenge(BaseModel):
    objections: list[Objected]

    def statement(self, speaker: Speaker) -> Statement:
        objections = (
            Objection(
                target=each.target,
                severity=each.severity,
                category=each.category,
                scope=speaker.place(each.scope, each.line),
                point=brief(each.summary),
                line=each.line,
                fix=brief(each.fix),
                raised_by=speaker.role,
                part=speaker.part,
            )
            for each in self.objections
        )
        return Statement(role=speaker.role, step=speaker.step, part=speaker.part, objections=tuple(objections))


class Ruled(Said):
    status: Status


class Rulings(BaseModel):
    rulings: list[Ruled]

    def statement(self, speaker: Speaker) -> Statement:
        remarks = tuple(each.remark(speaker, each.status) for each in self.rulings)
        return Statement(role=speaker.role, step=speaker.step, part=speaker.part, remarks=remarks)


class Label(BaseModel):
    id: str
    topic: Topic


class Labels(BaseModel):
    labels: list[Label]


def brief(text: str) -> str:
    """One line. A long text is shortened, since refusing the answer could lose its other points."""
    words = mask(text).split()
    return " ".join(words[:_MOST_WORDS]) + ("…" if len(words) > _MOST_WORDS else "")
