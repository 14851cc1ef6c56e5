"""Puts questions together so that the code they share is sent once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from assay.agents.request import estimate_tokens
from assay.audit.assisted.slices import Slice, Slicer


@dataclass(frozen=True, kw_only=True)
class Question:
    """One candidate or finding, as an agent is asked about it.

    `subject` is what its ruling is remembered under. `reply_tokens` is the size of a typical ruling. The lower the
    `rank`, the more the ruling is worth. Questions with the same `topic` are put as one, whose `parts` they are.
    There, any but the first is worded by its `addendum`, if it has one.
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
    topic: tuple[object, ...] = ()
    addendum: str = ""
    routes: tuple[str, ...] = ()
    parts: tuple[Question, ...] = ()

    @property
    def asked(self) -> tuple[Question, ...]:
        """The questions that a ruling on this one answers."""
        return self.parts or (self,)


@dataclass
class Batch:
    questions: list[Question] = field(default_factory=list)
    lines: set[tuple[str, int]] = field(default_factory=set)
    tokens: int = 0
    reply_tokens: int = 0

    @property
    def asked(self) -> list[Question]:
        return [part for question in self.questions for part in question.asked]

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
    for question in _joined(sorted(questions, key=lambda each: (each.file, each.line, each.id)), slicer, room):
        last = made[-1] if made else Batch()
        cost = last.cost_of(question, slicer)
        if not made or last.tokens + cost > room or last.reply_tokens + question.reply_tokens > reply_room:
            made.append(Batch())
            cost = made[-1].cost_of(question, slicer)
        made[-1].add(question, cost)
    return sorted(made, key=lambda batch: min(question.rank for question in batch.questions))


def _joined(questions: Iterable[Question], slicer: Slicer, room: int) -> Iterator[Question]:
    topics: dict[object, list[Question]] = {}
    for question in questions:
        topics.setdefault(question.topic or question.id, []).append(question)
    for parts in topics.values():
        lines = frozenset(line for part in parts for line in part.lines)
        first, *others = {part.text: part for part in sorted(parts, key=lambda part: part.rank)}.values()
        text = " Also: ".join((first.text, *(part.addendum or part.text for part in others)))
        if len(parts) == 1 or slicer.tokens(lines) + estimate_tokens(text) > room:
            yield from parts
        else:
            yield replace(parts[0], text=text, lines=lines, rank=first.rank, parts=tuple(parts))
