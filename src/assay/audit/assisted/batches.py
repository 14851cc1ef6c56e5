"""Puts questions together so that the code they share is sent once."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from assay.agents.request import estimate_tokens
from assay.audit.assisted.slices import Slice, Slicer


@dataclass(frozen=True, kw_only=True)
class Question:
    """One candidate or finding, as an agent is asked about it.

    `subject` is what its ruling is remembered under. `reply_tokens` is the size of a typical ruling. The lower the
    `rank`, the more the ruling is worth.
    """

    id: str
    file: str
    line: int
    text: str
    lines: Slice
    subject: str
    rule: str
    reply_tokens: int
    rank: tuple[int, ...]


@dataclass
class Batch:
    questions: list[Question] = field(default_factory=list)
    lines: set[tuple[str, int]] = field(default_factory=set)
    tokens: int = 0
    reply_tokens: int = 0

    def cost_of(self, question: Question, slicer: Slicer) -> int:
        """The prompt tokens that the question would add."""
        return slicer.tokens(question.lines - self.lines) + estimate_tokens(question.text)

    def add(self, question: Question, cost: int) -> None:
        self.questions.append(question)
        self.lines |= question.lines
        self.tokens += cost
        self.reply_tokens += question.reply_tokens


def batches(questions: Iterable[Question], slicer: Slicer, room: int, reply_room: int) -> list[Batch]:
    """Neighbours go together, since they share the most. The most valuable batch comes first."""
    made: list[Batch] = []
    for question in sorted(questions, key=lambda each: (each.file, each.line, each.id)):
        last = made[-1] if made else Batch()
        cost = last.cost_of(question, slicer)
        if not made or last.tokens + cost > room or last.reply_tokens + question.reply_tokens > reply_room:
            made.append(Batch())
            cost = made[-1].cost_of(question, slicer)
        made[-1].add(question, cost)
    return sorted(made, key=lambda batch: min(question.rank for question in batch.questions))
