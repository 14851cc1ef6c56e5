"""The progress of a job, as one stream of typed events that any interface can render."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct

Stage: TypeAlias = Literal["discovery", "parsing", "tracing", "analysis", "verification"]
STAGE_LABELS: dict[Stage, str] = {
    "discovery": "Finding files",
    "parsing": "Parsing",
    "tracing": "Following data",
    "analysis": "Analysing",
    "verification": "Verifying",
}


class StageStarted(Struct, frozen=True, tag="stage_started"):
    stage: Stage


class Progress(Struct, frozen=True, tag="progress"):
    stage: Stage
    done: int
    total: int


class RunStarted(Struct, frozen=True, tag="run_started"):
    """A run that uses a model is in the store. If it `has_tasks`, it waits for the user's coding agent."""

    run_id: str
    has_tasks: bool


class Spent(Struct, frozen=True, tag="spent"):
    """The run's totals so far. `cost` is in US dollars, and None where no price is known."""

    tokens: int
    cached_tokens: int
    cost: float | None


class RoundEnded(Struct, frozen=True, kw_only=True, tag="round_ended"):
    """A round of a review. `votes` and `skipped` are by role, and `added` and `removed` count conclusions."""

    number: int
    void: bool
    is_refocus: bool
    votes: dict[str, str]
    skipped: dict[str, str]
    conclusions: int
    added: int
    removed: int
    open_objections: int
    drift_ratio: float | None


class Decided(Struct, frozen=True, tag="decided"):
    """A decision of the audit's pipeline: on the budget, on coverage, or on how much verification findings get."""

    name: Literal["D1", "D2", "D3"]
    summary: str
    by_model: bool


class Covered(Struct, frozen=True, tag="covered"):
    """How many of the dangerous operations in the `files` that were analysed have a ruling so far."""

    files: int
    sinks: int
    ruled: int


class AgentStarted(Struct, frozen=True, tag="agent_started"):
    """`agent` tells one conversation from the others of this process."""

    agent: int
    role: str


class ToolCalled(Struct, frozen=True, tag="tool_called"):
    """`arguments` is the start of their JSON."""

    agent: int
    tool: str
    arguments: str
    failure: str | None


class AgentEnded(Struct, frozen=True, tag="agent_ended"):
    """`failure` is empty for an agent that answered. A `replayed` answer came from the store, and cost nothing."""

    agent: int
    failure: str
    replayed: bool


Event: TypeAlias = (
    StageStarted
    | Progress
    | RunStarted
    | Spent
    | RoundEnded
    | Decided
    | Covered
    | AgentStarted
    | ToolCalled
    | AgentEnded
)
Listener: TypeAlias = Callable[[Event], None]


def ignore(event: Event) -> None:
    """The listener of a job that nobody watches."""
