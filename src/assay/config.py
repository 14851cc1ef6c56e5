"""Settings: flags, then `ASSAY_*` variables, then the project's file, then the user's."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
import platformdirs

from assay.errors import UsageError
from assay.findings import Severity
from assay.workspace import Tree, is_inner_path

Calling: TypeAlias = Literal["auto", "native", "text"]
FailOn: TypeAlias = Literal["none", "low", "medium", "high", "critical"]

DEFAULT_MAX_TOKENS = 1_000_000
ROLES = ("analysis", "verification")
"""Each may have a model of its own."""

_FILE_LIMIT = 1_000_000


class TeamSettings(msgspec.Struct, frozen=True, kw_only=True):
    """The `[team]` table. `auto` shows a root agent the policy. `deny_tools` are hidden from children."""

    auto: bool = True
    deny_tools: tuple[str, ...] = ("orchestrate_*",)
    max_depth: Annotated[int, msgspec.Meta(ge=1)] = 1
    registry_capacity: Annotated[int, msgspec.Meta(ge=1)] = 100
    templates_dir: str | None = None


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """`jobs` is the most parsing workers to start; None means one for each core. `models` is keyed by role."""

    exclude: tuple[str, ...] = ()
    include_tests: bool = False
    surface: Literal["auto", "application", "library"] = "auto"
    fail_on: FailOn = "high"
    report_unverified: bool = False
    classes: tuple[str, ...] = ()
    skip_classes: tuple[str, ...] = ()
    min_severity: Severity = "low"
    paths: tuple[str, ...] = ()
    specs: tuple[str, ...] = ()
    baseline: str = "assay-baseline.jsonl"
    suppressions: bool = True
    jobs: Annotated[int, msgspec.Meta(ge=1)] | None = None
    cache: bool = True
    prove: bool = False
    python: str | None = None
    node: str | None = None
    start: str | None = None
    model: str | None = None
    models: dict[str, str] = {}
    base_url: str | None = None
    tools: Calling = "auto"
    language: str | None = None
    context_window: Annotated[int, msgspec.Meta(ge=1)] | None = None
    max_output: Annotated[int, msgspec.Meta(ge=1)] | None = None
    request_timeout: Annotated[int, msgspec.Meta(ge=1)] | None = None
    concurrency: Annotated[int, msgspec.Meta(ge=1)] | None = None
    max_tokens: Annotated[int, msgspec.Meta(ge=0)] = DEFAULT_MAX_TOKENS
    max_cost: Annotated[float, msgspec.Meta(ge=0)] | None = None
    team: TeamSettings = TeamSettings()

    @property
    def uses_model(self) -> bool:
        return self.model not in (None, "", "none")


PROJECT_KEYS = (
    "exclude", "include_tests", "surface", "fail_on", "report_unverified",
    "classes", "skip_classes", "min_severity", "paths", "specs", "baseline", "suppressions",
)  # fmt: skip
"""The policy that the audited tree may set for itself."""

_TEAM = "team."
_TYPES = {field.name: field.type for field in msgspec.structs.fields(Settings) if field.name != "team"} | {
    _TEAM + field.name: field.type for field in msgspec.structs.fields(TeamSettings)
}


def cache_folder() -> Path:
    return platformdirs.user_cache_path("assay", appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path("assay", appauthor=False)


def user_file() -> Path:
    return platformdirs.user_config_path("assay", appauthor=False) / "config.toml"


def load_settings(workspace: Tree | None, **flags: object) -> Settings:
    """Each key takes its value from the first source that sets it. A flag that is None is not set."""
    given = _validate({key: value for key, value in flags.items() if value is not None}, "", tuple(_TYPES))
    values = _validate(*user_table(), tuple(_TYPES))
    values |= _validate(*project_table(workspace), PROJECT_KEYS) if workspace else {}
    values |= _from_environment() | given
    team = {key.removeprefix(_TEAM): values.pop(key) for key in list(values) if key.startswith(_TEAM)}
    settings = Settings(**values, team=TeamSettings(**team))
    for role in settings.models:
        if role not in ROLES:
            raise UsageError(f"there is no role {role!r} to give a model; the roles are {', '.join(ROLES)}")
    for path in (*settings.specs, settings.baseline):
        if not is_inner_path(path.removeprefix("./")):
            raise UsageError(f"a spec or a baseline is named by its path inside the audited folder, not {path!r}")
    if not settings.baseline.endswith(".jsonl"):
        raise UsageError(f"the baseline's name must end in .jsonl, not {settings.baseline!r}")
    if settings.model is None and (idle := sorted({"models", "base_url", "max_cost"} & given.keys())):
        raise UsageError(f"{idle[0]} has no effect without a model; name one with --model")
    if not settings.prove and (idle := sorted({"python", "node", "start"} & given.keys())):
        raise UsageError(f"{idle[0]} has no effect without --prove")
    for key, program in (("python", settings.python), ("node", settings.node)):
        if settings.prove and program and not os.path.isfile(program):
            raise UsageError(f"--{key} {program}: there is no such file; give the path of the interpreter")
    return settings


def parse_role_models(pairs: Sequence[str]) -> dict[str, str]:
    """From `ROLE=MODEL` pairs."""
    for pair in pairs:
        if not all(pair.strip().partition("=")):
            raise UsageError(f"a role's model must be given as ROLE=MODEL, not {pair!r}")
    return {role: model for role, _, model in (pair.strip().partition("=") for pair in pairs)}


def _from_environment() -> dict[str, Any]:
    found = {}
    for key in _TYPES:
        variable = f"ASSAY_{key.upper().replace('.', '_')}"
        if text := os.environ.get(variable):
            items = [item.strip() for item in text.split(",")]
            is_list = _TYPES[key] == tuple[str, ...]
            value = items if is_list else parse_role_models(items) if key == "models" else text
            found[key] = _convert(key, value, variable, strict=False)
    return found


def user_table() -> tuple[dict[str, Any], str]:
    """The user's settings as written, and where."""
    path = user_file()
    try:
        content = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return {}, ""
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    return _parse(content, path), str(path)


def project_table(workspace: Tree) -> tuple[dict[str, Any], str]:
    """The project's settings as written, and where."""
    path = workspace.root / "assay.toml"
    try:
        return _parse(workspace.read(path.name, _FILE_LIMIT), path), str(path)
    except FileNotFoundError:
        return _from_pyproject(workspace)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None


def _from_pyproject(workspace: Tree) -> tuple[dict[str, Any], str]:
    """A pyproject.toml that says nothing to Assay is the project's own affair, even if it is broken."""
    path = workspace.root / "pyproject.toml"
    try:
        content = workspace.read(path.name, _FILE_LIMIT)
    except OSError:
        return {}, ""
    match _parse(content, path) if b"assay" in content else None:
        case {"tool": {"assay": dict(table)}}:
            return table, f"{path} [tool.assay]"
        case {"tool": {"assay": _}}:
            raise UsageError(f"{path}: tool.assay must be a table")
    return {}, ""


def _parse(content: bytes, path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: not valid TOML: {error}") from None


def _validate(table: Mapping[str, object], source: str, allowed: Sequence[str]) -> dict[str, Any]:
    where = source and f"{source}: "
    table = dict(table)
    table.pop("review", None)  # Reviews read and check it themselves.
    if not isinstance(team := table.pop("team", {}), Mapping):
        raise UsageError(f"{where}team must be a table")
    table |= {_TEAM + key: value for key, value in team.items()}
    for key in table:
        if key in ("tool", "assay"):
            raise UsageError(f"{where}keys stand at the top of this file, without the heading of pyproject.toml")
        if key not in _TYPES:
            from difflib import get_close_matches

            nearest = get_close_matches(key, (*allowed, "review"), n=1, cutoff=0)[0]
            raise UsageError(f"{where}unknown key {key!r}; the nearest valid key is {nearest!r}")
        if key not in allowed:
            raise UsageError(f"{where}a project cannot set {key!r}; use a flag, a variable or {user_file()}")
    return {key: _convert(key, value, where + key) for key, value in table.items()}


def _convert(key: str, value: object, name: str, *, strict: bool = True) -> Any:
    try:
        return msgspec.convert(value, _TYPES[key], strict=strict)
    except msgspec.ValidationError:
        raise UsageError(f"{name} must be {_expected(key)}, not {value!r}") from None


def _expected(key: str) -> str:
    kind = msgspec.inspect.type_info(_TYPES[key])
    match kind.types[0] if isinstance(kind, msgspec.inspect.UnionType) else kind:
        case msgspec.inspect.LiteralType(values=values):
            return "one of " + ", ".join(sorted(map(str, values)))
        case msgspec.inspect.BoolType():
            return "true or false"
        case msgspec.inspect.VarTupleType():
            return "a list of strings"
        case msgspec.inspect.DictType():
            return "a table of strings"
        case msgspec.inspect.IntType(ge=least):
            return f"a whole number, {least} or more"
        case msgspec.inspect.FloatType(ge=least):
            return f"a number, {least:g} or more"
    return "a string"
