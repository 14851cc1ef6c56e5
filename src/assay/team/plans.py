"""What a run is to do. A plan is checked whole before anything starts, and holds all that resuming needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

from msgspec import Struct

from assay.engine.secrets import mask
from assay.errors import UsageError

Kind: TypeAlias = Literal["delegate", "review", "explore", "goal"]

MAX_TASKS = 20
MAX_REVIEWERS = 5
MAX_DIRECTIONS = 6
DEFAULT_CONCURRENCY = 4
DEFAULT_TIMEOUT = 600.0
_LABEL_LENGTH = 80

_ASPECTS = ("correctness", "security", "failure and edge cases", "ease of change", "performance")
_DIRECTIONS = (
    "the established approach, and how well it serves here",
    "the strongest alternatives to the established approach",
    "risks, limits and ways to fail",
    "the cost of building and running it",
    "what the project already has that bears on it",
    "how it would have to change as needs grow",
)


class Options(TypedDict, total=False):
    """What every kind of run takes. `timeout` is in seconds. A `background` call returns as soon as the run starts."""

    model: str | None
    concurrency: int | None
    max_tokens: int | None
    timeout: float | None
    background: bool


class Task(Struct, frozen=True):
    text: str
    label: str


class Work(Struct, frozen=True, kw_only=True):
    """The tasks, and when they count as done. `note` tells the caller of anything that was not taken as given."""

    kind: Kind
    subject: str
    role: str
    tasks: list[Task]
    mode: str = "all"
    min_completed: int = 1
    retry_failed: bool = False
    note: str = ""

    def __post_init__(self) -> None:
        _require_count("the number of tasks", len(self.tasks), MAX_TASKS)
        if self.mode not in ("all", "any"):
            raise UsageError(f"mode must be all or any, not {self.mode!r}")
        _require_count("minCompleted", self.min_completed, len(self.tasks))
        if self.mode == "all" and self.min_completed != 1:
            raise UsageError("minCompleted has no effect unless the mode is any")

    @property
    def needed(self) -> int:
        return self.min_completed if self.mode == "any" else len(self.tasks)


class Plan(Struct, frozen=True, kw_only=True):
    """`depth` is that of the run's agents: 0 for a root, 1 for its children. `model` holds settings, and no key."""

    work: Work
    model: dict[str, str | int | None]
    concurrency: int
    timeout: float | None
    max_tokens: int
    max_cost: float | None
    depth: int

    def __post_init__(self) -> None:
        if self.concurrency < 1:
            raise UsageError(f"concurrency must be 1 or more, not {self.concurrency}")
        if self.max_tokens < 0:
            raise UsageError(f"maxTokens must be 0 or more, not {self.max_tokens}")
        if self.timeout is not None and not 0 < self.timeout < float("inf"):
            raise UsageError(f"the timeout must be more than 0 seconds, not {self.timeout:g}")

    @property
    def is_host(self) -> bool:
        return self.model["model"] == "host"


def task_of(text: str, label: str = "") -> Task:
    return Task(_text("a task", text), label_of(label or text))


def label_of(text: str) -> str:
    line = " ".join(_text("a task", text).split())
    return line if len(line) <= _LABEL_LENGTH else f"{line[: _LABEL_LENGTH - 1]}…"


def texts(name: str, values: Sequence[str]) -> list[str]:
    if isinstance(values, str):
        raise UsageError(f"{name} must be a list, not one string")
    return [_text(f"each of {name}", value) for value in values]


def review(target: str, aspects: Sequence[str] | None, reviewers: int) -> Work:
    """The aspects are dealt out, so that each has a reviewer and each reviewer has one."""
    target = _text("target", target)
    _require_count("reviewers", reviewers, MAX_REVIEWERS)
    listed = texts("aspects", aspects or _ASPECTS)
    shares = (", ".join(listed[index % len(listed) :: reviewers]) for index in range(reviewers))
    tasks = [task_of(f"Review the following, with most care for: {share}.\n\n{target}", share) for share in shares]
    return Work(kind="review", subject=label_of(target), role="reviewer", tasks=tasks)


def exploration(topic: str, directions: Sequence[str] | None, count: int) -> Work:
    topic, note = _text("topic", topic), ""
    if count < 1:
        raise UsageError(f"directionsCount must be from 1 to {MAX_DIRECTIONS}, not {count}")
    listed = texts("directions", directions or _DIRECTIONS[:count])
    if (asked := len(directions) if directions else count) > MAX_DIRECTIONS:
        note = f"Only the first {MAX_DIRECTIONS} of {asked} directions are explored."
    tasks = [
        task_of(f"Topic: {topic}\n\nExplore this direction only, since others have the rest: {direction}", direction)
        for direction in listed[:MAX_DIRECTIONS]
    ]
    return Work(kind="explore", subject=label_of(topic), role="researcher", tasks=tasks, note=note)


def goal(text: str) -> Work:
    task = task_of(_text("the goal", text))
    return Work(kind="goal", subject=task.label, role="root", tasks=[task])


def _text(name: str, value: object) -> str:
    """Masked here, since a plan is stored and its labels are shown."""
    if not isinstance(value, str) or not value.strip():
        raise UsageError(f"{name} must be text, and not empty")
    return mask(value).encode(errors="replace").decode()


def _require_count(name: str, value: int, most: int) -> None:
    if not 1 <= value <= most:
        raise UsageError(f"{name} must be from 1 to {most}, not {value}")
