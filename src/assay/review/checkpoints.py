"""The eight checkpoints: what each looks at, and with whom."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from msgspec import Struct

Name: TypeAlias = Literal[
    "post_brainstorm",
    "post_spec",
    "post_planning",
    "mid_implementation",
    "mid_post_spec",
    "post_implementation",
    "pre_merge",
    "post_closure",
]

_TL, _BA, _QA = "tech-lead", "backend-architect", "qa-engineer"
_KM, _CR, _SA = "knowledge-manager", "code-reviewer", "security-auditor"


class Team(Struct, frozen=True):
    discussion: tuple[str, ...] = ()
    challenge: tuple[str, ...] = ()

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.discussion + self.challenge))


@dataclass(frozen=True)
class Checkpoint:
    """`looks_at` is `context` where only the caller can name the file. `question` is put to the reviewers."""

    name: str
    looks_at: Literal["context", "proposal", "tasks", "change"]
    team: Team
    question: str
    one_round: bool = False


DOCUMENT = Checkpoint(
    "review",
    "context",
    Team((_TL,), (_QA,)),
    "If this document is followed as written, what goes wrong?",
)
DIFF = Checkpoint("review", "change", Team((_CR,), (_SA,)), "If this change is merged as it is, what goes wrong?")

CHECKPOINTS = {
    each.name: each
    for each in (
        Checkpoint(
            "post_brainstorm",
            "context",
            Team((_TL,), (_BA, _KM)),
            "This is a decision record. Do its decisions follow from its reasons, and do they agree with each other?",
        ),
        Checkpoint(
            "post_spec",
            "proposal",
            Team((_TL, _BA), (_QA, _KM)),
            "This is a proposal. If it is built as written, does it meet its goal, and what goes wrong?",
        ),
        Checkpoint(
            "post_planning",
            "tasks",
            Team((_TL,), (_QA, _BA)),
            "This is a task list. Does it cover the proposal, in an order that works, with a test of each result?",
        ),
        Checkpoint(
            "mid_implementation",
            "change",
            Team((_CR,), (_TL,)),
            "This change is partly done. What is wrong in it so far? Work that has not been started is no defect.",
        ),
        Checkpoint(
            "mid_post_spec",
            "context",
            Team((_TL,), (_QA,)),
            "A test has contradicted these statements of a spec. Which statements are wrong? The spec may only be "
            "added to, so give as each fix the sentence to append to it.",
            one_round=True,
        ),
        Checkpoint(
            "post_implementation",
            "change",
            Team((_CR, _BA), (_QA, _SA)),
            "This change is finished. Does it do all that the proposal says, and what goes wrong?",
        ),
        Checkpoint("pre_merge", "change", Team((_CR, _QA), (_TL, _SA)), DIFF.question),
        Checkpoint(
            "post_closure",
            "proposal",
            Team((_TL, _KM)),
            "This change is closed. Which lessons should the next one take from it, and what is still unrecorded?",
            one_round=True,
        ),
    )
}
