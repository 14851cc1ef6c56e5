"""Reads the results of a SARIF 2.1 file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

import msgspec

from assay.engine.intake.decoding import decode
from assay.errors import UsageError
from assay.findings import Severity

_CWE = re.compile(r"(?i)\bcwe[-_/: ]{0,2}0*([1-9]\d{0,3})\b")
_LEVELS: dict[str, Severity] = {"error": "high", "note": "low", "none": "low"}
_SCORES: tuple[tuple[float, Severity], ...] = ((9, "critical"), (7, "high"), (4, "medium"), (0, "low"))


class Result(NamedTuple):
    """`path` is as the scanner gave it, and empty if it gave none."""

    tool: str
    rule: str
    message: str
    cwes: tuple[int, ...]
    severity: Severity
    path: str
    line: int
    end_line: int


class _Object(msgspec.Struct, rename="camel", frozen=True):
    pass


class _Text(_Object, frozen=True):
    text: str = ""


class _Artifact(_Object, frozen=True):
    uri: str = ""
    index: int = -1


class _Region(_Object, frozen=True):
    start_line: int = 1
    end_line: int = 0


class _Physical(_Object, frozen=True):
    artifact_location: _Artifact = _Artifact()
    region: _Region = _Region()


class _Location(_Object, frozen=True):
    physical_location: _Physical = _Physical()


class _Reference(_Object, frozen=True):
    id: str = ""
    name: str = ""
    tool_component: _Reference | None = None


class _Relationship(_Object, frozen=True):
    target: _Reference = _Reference()


class _Configuration(_Object, frozen=True):
    level: str = "warning"


class _Rule(_Object, frozen=True):
    id: str = ""
    short_description: _Text = _Text()
    default_configuration: _Configuration = _Configuration()
    relationships: list[_Relationship] = []
    properties: dict[str, Any] = {}


class _Component(_Object, frozen=True):
    name: str
    rules: list[_Rule] = []


class _Tool(_Object, frozen=True):
    driver: _Component
    extensions: list[_Component] = []


class _Suppression(_Object, frozen=True):
    status: str = "accepted"


class _Result(_Object, frozen=True):
    rule_id: str = ""
    rule_index: int = -1
    rule: _Reference = _Reference()
    kind: str = "fail"
    level: str = ""
    baseline_state: str = ""
    message: _Text = _Text()
    locations: list[_Location] = []
    suppressions: list[_Suppression] = []
    properties: dict[str, Any] = {}


class _Listed(_Object, frozen=True):
    location: _Artifact = _Artifact()


class _Run(_Object, frozen=True):
    tool: _Tool
    results: list[_Result]
    artifacts: list[_Listed] = []


class _Log(_Object, frozen=True):
    version: Literal["2.1.0"]
    runs: list[_Run]


def read(file: str | os.PathLike[str]) -> list[Result]:
    """Without those that passed, are gone, or that the scanner's own user has suppressed."""
    try:
        log = msgspec.convert(_without_nulls(msgspec.json.decode(decode(Path(file).read_bytes()) or b"")), _Log)
    except OSError as error:
        raise UsageError(f"cannot import {os.fspath(file)}: {error.strerror}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise UsageError(f"cannot import {os.fspath(file)}: not the SARIF 2.1.0 of a finished scan: {error}") from None
    return [result for run in log.runs for result in _results(run)]


def _without_nulls(value: object) -> object:
    """Scanners write null for an empty list, or for a key that they leave out."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _results(run: _Run) -> Iterator[Result]:
    driver = run.tool.driver
    rules = {rule.id: rule for component in (*run.tool.extensions, driver) for rule in component.rules}
    rule_at, artifact_at = dict(enumerate(driver.rules)), dict(enumerate(run.artifacts))
    for result in run.results:
        is_suppressed = any(each.status == "accepted" for each in result.suppressions)
        if is_suppressed or result.kind in ("pass", "notApplicable") or result.baseline_state == "absent":
            continue
        name = result.rule_id or result.rule.id
        rule = rules.get(name) or rule_at.get(result.rule_index, _Rule())
        where = result.locations[0].physical_location if result.locations else _Physical()
        uri = where.artifact_location.uri or artifact_at.get(where.artifact_location.index, _Listed()).location.uri
        line = max(where.region.start_line, 1)
        yield Result(
            tool=driver.name,
            rule=name or rule.id,
            message=result.message.text or rule.short_description.text,
            cwes=_cwes(rule, result),
            severity=_severity(rule, result),
            path=unquote(re.sub(r"^file:(//[^/]*)?", "", uri)).replace("\\", "/"),
            line=line,
            end_line=max(where.region.end_line, line),
        )


def _cwes(rule: _Rule, result: _Result) -> tuple[int, ...]:
    """Scanners give them as tags, as other properties, or as a relationship to the CWE taxonomy."""
    targets = (relationship.target for relationship in rule.relationships)
    texts = [f"{target.tool_component.name if target.tool_component else ''}-{target.id}" for target in targets]
    for properties in (result.properties, rule.properties):
        texts += (f"{key}-{properties[key]}" for key in ("tags", "cwe") if key in properties)
    return tuple(dict.fromkeys(int(number) for text in texts for number in _CWE.findall(text)))


def _severity(rule: _Rule, result: _Result) -> Severity:
    try:
        score = float(rule.properties["security-severity"])
        return next(severity for least, severity in _SCORES if score >= least)
    except (KeyError, TypeError, ValueError, OverflowError, StopIteration):
        return _LEVELS.get((result.level or rule.default_configuration.level).lower(), "medium")
