"""Why a file is not analysed."""

from __future__ import annotations

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

LeftOut: TypeAlias = Literal[
    "excluded", "ignored", "test", "vendored", "generated", "minified", "data", "link", "special", "worktree"
]
"""Out of scope, on purpose."""
Missed: TypeAlias = Literal["unsupported", "too-large", "not-parsed", "not-checked-out"]
"""In scope, but not analysed. These lines count towards the half that makes a run incomplete."""
Failed: TypeAlias = Literal["unreadable", "crashed", "timed-out"]
"""In scope, and Assay failed on it. One such file makes a run incomplete."""


class Skipped(Struct, frozen=True, kw_only=True):
    """A file that was not analysed, or a whole folder if `path` ends with a slash. `lines` is 0 where not counted."""

    path: str
    reason: LeftOut | Missed | Failed
    detail: str = ""
    lines: int = 0

    @property
    def in_scope(self) -> bool:
        return self.reason not in get_args(LeftOut)

    @property
    def failed(self) -> bool:
        return self.reason in get_args(Failed)
