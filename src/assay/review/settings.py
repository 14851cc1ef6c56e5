"""The `[review]` table, or the `audit` block of a project that follows the Aria workflow."""

from __future__ import annotations

import json
import posixpath
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from assay.config import project_table, user_table
from assay.errors import UsageError
from assay.review.checkpoints import Name, Team
from assay.workspace import Tree

Switch: TypeAlias = Literal["off", "convergence", "challenge"]
MOST_ROUNDS = 20

_Share = Annotated[float, Meta(gt=0, le=1)]
_ARIA_FILE, _ARIA_REPORTS = ".aria/config.json", ".aria/audit-reports"
_FILE_LIMIT = 1_000_000


class AdaptiveRules(Struct, frozen=True):
    level_1: Switch = "off"
    level_2: Switch = "convergence"
    level_3: Switch = "challenge"


class MidImplementation(Struct, frozen=True):
    threshold: Annotated[float, Meta(ge=0, le=100)] = 50


class DriftGuard(Struct, frozen=True):
    warn_threshold: _Share = 0.2
    refocus_threshold: _Share = 0.5
    convergence_mode: bool = False

    def __post_init__(self) -> None:
        if self.warn_threshold > self.refocus_threshold:
            raise ValueError("warn_threshold must not be above refocus_threshold")


class ReviewSettings(Struct, frozen=True, kw_only=True):
    """`agent_timeout` is in seconds."""

    enabled: bool = False
    mode: Literal["adaptive", "manual", "convergence", "challenge"] = "adaptive"
    max_rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 5
    checkpoints: dict[Name, Switch] = {}
    blocking: tuple[Name, ...] = ("mid_implementation", "post_implementation", "pre_merge")
    teams: dict[Name, Team] = {}
    adaptive_rules: AdaptiveRules = AdaptiveRules()
    mid_implementation: MidImplementation = MidImplementation()
    drift_guard: DriftGuard = DriftGuard()
    scope_skip_paths: tuple[str, ...] = ("deploy/", "docs/", ".github/workflows/", ".forgejo/workflows/", "*.md")
    base: str | None = None
    allow_dangling_change_ids: bool = False
    allow_incomplete_checkpoints: bool = False
    reports_dir: str = ".assay/reviews"
    max_parallel: Annotated[int, Meta(ge=1)] = 2
    hard_cap: Annotated[int, Meta(ge=1)] = 3
    agent_timeout: Annotated[float, Meta(gt=0, le=86_400)] = 120

    def __post_init__(self) -> None:
        first = posixpath.normpath(self.reports_dir).split("/")[0]
        if first.lower() in ("", ".", "..", ".git") or not self.reports_dir.isprintable():
            raise ValueError("reports_dir must be a folder inside the project")


def load_review_settings(tree: Tree) -> ReviewSettings:
    """A key that the project sets replaces the user's own."""
    project = _section(*project_table(tree))
    values = (_section(*user_table()) or {}) | (_from_aria(tree) if project is None else project)
    return msgspec.convert(values, ReviewSettings)


def _section(table: Mapping[str, Any], source: str) -> dict[str, Any] | None:
    return _checked(table["review"], source, "review") if "review" in table else None


def _from_aria(tree: Tree) -> dict[str, Any]:
    source = str(tree.root / _ARIA_FILE)
    try:
        content = json.loads(tree.read(_ARIA_FILE, _FILE_LIMIT), object_hook=_without_comments)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise UsageError(f"{source}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{source}: not valid JSON: {error}") from None
    match content:
        case {"audit": block}:
            values = _checked(block, source, "audit")
        case {"experiments": {"agent_team_audit": True} as experiments}:
            points = experiments.get("agent_team_audit_points", ["pre_merge"])
            names = _convert(points, list[Name], source, "experiments.agent_team_audit_points")
            values = {"enabled": True, "mode": "manual", "checkpoints": dict.fromkeys(names, "convergence")}
        case dict():
            values = {}
        case _:
            raise UsageError(f"{source}: it must hold a JSON object")
    return {"reports_dir": _ARIA_REPORTS} | values


def _without_comments(table: dict[str, Any]) -> dict[str, Any]:
    """JSON has no comments, so people write keys such as `_comment`."""
    return {key: value for key, value in table.items() if not key.startswith("_")}


def _checked(table: Any, source: str, name: str) -> dict[str, Any]:
    _refuse_unknown_keys(table, msgspec.inspect.type_info(ReviewSettings), source, name)
    _convert(table, ReviewSettings, source, name)
    return dict(table)


def _convert(value: object, kind: Any, source: str, name: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        raise UsageError(f"{source}: {name}{place.removesuffix('`')}: {problem}") from None


def _refuse_unknown_keys(table: object, kind: msgspec.inspect.Type, source: str, name: str) -> None:
    match kind:
        case msgspec.inspect.StructType(fields=fields):
            valid = {field.name: field.type for field in fields}
        case msgspec.inspect.DictType(key_type=msgspec.inspect.LiteralType(values=keys), value_type=value_type):
            valid = dict.fromkeys(map(str, keys), value_type)
        case msgspec.inspect.LiteralType(values=values) if table not in values:
            raise UsageError(f"{source}: {name} must be one of {', '.join(map(str, values))}, not {table!r}")
        case _:
            return
    for key, value in table.items() if isinstance(table, dict) else ():
        if key not in valid:
            nearest = get_close_matches(key, valid, n=1, cutoff=0)[0]
            raise UsageError(f"{source}: unknown key '{name}.{key}'; the nearest valid key is {nearest!r}")
        _refuse_unknown_keys(value, valid[key], source, f"{name}.{key}")
