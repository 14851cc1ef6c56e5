"""Which mode a checkpoint runs in."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from assay.review.settings import ReviewSettings, Switch

_LEVEL = re.compile(r"^[>*_ -]{0,8}level[*_ ]{0,4}:[^\d\n]{0,40}([123])\b", re.IGNORECASE | re.MULTILINE)
_SMALL_LINES, _LARGE_LINES, _LARGE_FILES = 20, 500, 10


def resolve(
    settings: ReviewSettings, name: str, argument: Switch | None, level: Callable[[], int]
) -> tuple[Switch, str]:
    """The mode, and what chose it. `level` is called only if the choice rests on it."""
    if not settings.enabled:
        return "off", "the review settings do not have enabled = true"
    if argument:
        return argument, "--mode says so"
    if named := next((mode for each, mode in settings.checkpoints.items() if each == name), None):
        return named, f"checkpoints.{name} is {named}"
    if settings.mode == "manual":
        return "off", "mode is manual, and checkpoints does not name it"
    if settings.mode != "adaptive":
        return settings.mode, f"mode is {settings.mode}"
    rule = f"level_{level()}"
    mode: Switch = getattr(settings.adaptive_rules, rule)
    return mode, f"adaptive_rules.{rule} is {mode}"


def may_run(settings: ReviewSettings, name: str, argument: Switch | None) -> bool:
    """Whether the checkpoint is on for a change of any level."""
    return any(resolve(settings, name, argument, partial(int, level))[0] != "off" for level in (1, 2, 3))


def stated_level(proposal: str) -> int | None:
    found = _LEVEL.search(proposal)
    return int(found[1]) if found else None


def level_by_size(files: int, lines: int) -> int:
    """With no change to measure, a review is the safer guess."""
    if files > _LARGE_FILES or lines > _LARGE_LINES:
        return 3
    return 1 if 0 < lines <= _SMALL_LINES else 2


def lies_within(paths: Sequence[str], patterns: Sequence[str]) -> bool:
    """Whether there are paths, and each is in one of the folders or has one of the `*` suffixes."""

    def matches(path: str, pattern: str) -> bool:
        if pattern.startswith("*"):
            return path.endswith(pattern[1:])
        return f"{path}/".startswith(pattern.rstrip("/") + "/")

    return bool(paths) and all(any(matches(path, pattern) for pattern in patterns) for path in paths)
