"""Settings: flags, then `ASSAY_*` variables, then the project's file, then the user's."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
import platformdirs

from assay.errors import UsageError
from assay.workspace import Workspace

FailOn: TypeAlias = Literal["none", "low", "medium", "high", "critical"]

_FILE_LIMIT = 1_000_000


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """`jobs` is the most parsing workers to start; None means one for each core."""

    exclude: tuple[str, ...] = ()
    include_tests: bool = False
    surface: Literal["auto", "application", "library"] = "auto"
    fail_on: FailOn = "high"
    report_unverified: bool = False
    jobs: Annotated[int, msgspec.Meta(ge=1)] | None = None
    cache: bool = True


PROJECT_KEYS = ("exclude", "include_tests", "surface", "fail_on", "report_unverified")
"""The policy that the audited tree may set for itself."""

_TYPES = {field.name: field.type for field in msgspec.structs.fields(Settings)}


def cache_folder() -> Path:
    return platformdirs.user_cache_path("assay", appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path("assay", appauthor=False)


def user_file() -> Path:
    return platformdirs.user_config_path("assay", appauthor=False) / "config.toml"


def load_settings(workspace: Workspace, **flags: object) -> Settings:
    """Each key takes its value from the first source that sets it. A flag that is None is not set."""
    given = {key: _convert(key, value, key) for key, value in flags.items() if value is not None}
    return Settings(**_from_user() | _from_project(workspace) | _from_environment() | given)


def _from_environment() -> dict[str, Any]:
    found = {}
    for key in _TYPES:
        variable = f"ASSAY_{key.upper()}"
        if text := os.environ.get(variable):
            value = [pattern.strip() for pattern in text.split(",")] if key == "exclude" else text
            found[key] = _convert(key, value, variable, strict=False)
    return found


def _from_user() -> dict[str, Any]:
    path = user_file()
    try:
        content = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    return _validate(_parse(content, path), str(path), tuple(_TYPES))


def _from_project(workspace: Workspace) -> dict[str, Any]:
    path = workspace.root / "assay.toml"
    try:
        return _validate(_parse(workspace.read(path.name, _FILE_LIMIT), path), str(path), PROJECT_KEYS)
    except FileNotFoundError:
        return _from_pyproject(workspace)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None


def _from_pyproject(workspace: Workspace) -> dict[str, Any]:
    """A pyproject.toml that says nothing to Assay is the project's own affair, even if it is broken."""
    path = workspace.root / "pyproject.toml"
    try:
        content = workspace.read(path.name, _FILE_LIMIT)
    except OSError:
        return {}
    match _parse(content, path) if b"assay" in content else None:
        case {"tool": {"assay": dict(table)}}:
            return _validate(table, f"{path} [tool.assay]", PROJECT_KEYS)
        case {"tool": {"assay": _}}:
            raise UsageError(f"{path}: tool.assay must be a table")
    return {}


def _parse(content: bytes, path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None


def _validate(table: Mapping[str, object], source: str, allowed: Sequence[str]) -> dict[str, Any]:
    for key in table:
        if key not in _TYPES:
            from difflib import get_close_matches

            nearest = get_close_matches(key, allowed, n=1, cutoff=0)[0]
            raise UsageError(f"{source}: unknown key {key!r}; the nearest valid key is {nearest!r}")
        if key not in allowed:
            raise UsageError(f"{source}: a project cannot set {key!r}; use a flag, a variable or {user_file()}")
    return {key: _convert(key, value, f"{source}: {key}") for key, value in table.items()}


def _convert(key: str, value: object, name: str, *, strict: bool = True) -> Any:
    try:
        return msgspec.convert(value, _TYPES[key], strict=strict)
    except msgspec.ValidationError:
        raise UsageError(f"{name} must be {_expected(key)}, not {value!r}") from None


def _expected(key: str) -> str:
    match msgspec.inspect.type_info(_TYPES[key]):
        case msgspec.inspect.LiteralType(values=values):
            return "one of " + ", ".join(sorted(map(str, values)))
        case msgspec.inspect.BoolType():
            return "true or false"
        case msgspec.inspect.VarTupleType():
            return "a list of strings"
    return "a whole number, 1 or more"
