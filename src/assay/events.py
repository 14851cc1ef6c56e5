"""The progress of a job, as one stream of typed events that any interface can render."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct

Stage: TypeAlias = Literal["discovery", "parsing", "tracing", "analysis", "verification"]


class StageStarted(Struct, frozen=True, tag="stage_started"):
    stage: Stage


class Progress(Struct, frozen=True, tag="progress"):
    stage: Stage
    done: int
    total: int


Event: TypeAlias = StageStarted | Progress
Listener: TypeAlias = Callable[[Event], None]


def ignore(event: Event) -> None:
    """The listener of a job that nobody watches."""
