"""An agent's turns so far, and how they shrink to fit the model's window."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from assay.agents.messages import Reply

DROPPED = "(Dropped to save room. Call the tool again if you still need it.)"


@dataclass
class Call:
    """A call of a tool, or of `answer`. `arguments` is None if they are not a JSON object."""

    tool: str
    arguments: dict[str, Any] | None
    id: str = ""
    result: str = ""


@dataclass
class Turn:
    """A reply, its calls with their results, and any `note` that goes back with them."""

    reply: Reply
    calls: list[Call] = field(default_factory=list)
    note: str = ""
    keeps_reasoning: bool = True


@dataclass
class Conversation:
    prompt: str
    turns: list[Turn] = field(default_factory=list)

    def compact(self, fits: Callable[[], bool]) -> bool:
        """Drop old tool output, then old reasoning, oldest first, until it `fits`. Says whether anything went.

        The prompt and the last turn stay whole, and every call keeps a result.
        """
        dropped = False
        old = self.turns[:-1]
        for call in (call for turn in old for call in turn.calls):
            if len(call.result) > len(DROPPED) and not fits():
                call.result, dropped = DROPPED, True
        for turn in old:
            if turn.keeps_reasoning and not fits():
                turn.keeps_reasoning, dropped = False, True
        return dropped
