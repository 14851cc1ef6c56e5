"""Builds harnesses from a finding's trace and routes. A wrong guess here costs a proof, and cannot make one."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from assay.audit.proof.harness import Call, Harness
from assay.audit.proof.inside.client import PROBE
from assay.engine.facts import EntryPoint
from assay.findings import Finding, Step

_RUNTIMES: dict[str, Literal["python", "node"]] = {".py": "python", ".js": "node", ".cjs": "node", ".mjs": "node"}
_MAKES_APPLICATION = {
    "python": re.compile(rb"\b(?:Flask|FastAPI)\(|^ROOT_URLCONF\b", re.MULTILINE),
    "node": re.compile(rb"""\bexpress(?:['"]\))?\(\)"""),
}
_PATH_PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>|\{(\w+)(?::[^}]*)?\}|[:*](\w+)\??")
_KEY = re.compile(r"""[(\[]\s*['"]([\w-]+)['"]""")
_FIELD = re.compile(r"\.(\w+)\b(?!\s*[.(\[])")
_PATTERN = re.compile(r"\{([\w\s,]+)\}\s*=")
_PLACES = {
    "cookie": r"cookie",
    "header": r"header|\bMETA\b|\breq\.get\b",
    "query": r"\b(?:args|get_query|query\w*|values)\b|(?-i:GET)",
    "form": r"\bform|\bpost|\bbody\b",
    "json": r"json|\bbody\b|\bdata\b",
    "text": r"\bbody\b|data\b|\bstream\b",
}
_CONTAINERS = frozenset({"args", "body", "data", "form", "json", "params", "query", "GET", "POST"})
_FILLER = "1"
_MAX_APPLICATIONS, _MAX_NAMES, _MAX_CASES, _HANDLER_LINES = 2, 3, 8, 30


def runtime_of(file: str) -> Literal["python", "node"] | None:
    return _RUNTIMES.get(posixpath.splitext(file)[1])


def plan(
    finding: Finding, entry_points: Sequence[EntryPoint], sources: Mapping[str, bytes], start: str | None
) -> list[Harness]:
    """The harnesses to try, in order. `sources` holds the audited files by path."""
    if not finding.trace:
        return []
    source = finding.trace[0]
    runtime = runtime_of(source.file)
    if not finding.routes:
        if runtime and (cases := _function_cases(source, runtime, finding.rule)):
            return [Harness(runtime=runtime, target=source.file, function=source.function, cases=cases)]
        return []
    keys = _keys_near(source, sources)
    requests = (call for route in _routes(finding, entry_points) for call in _requests(route, finding.trace, keys))
    cases = tuple((call,) for call in islice(requests, _MAX_CASES))
    if not cases:
        return []
    if start:
        return [Harness(runtime="command", target=start, cases=cases)]
    if not runtime:
        return []
    return [Harness(runtime=runtime, target=file, cases=cases) for file in _applications(source.file, sources)]


def _applications(near: str, sources: Mapping[str, bytes]) -> list[str]:
    """The files that make an application in the same language, nearest first."""
    if not (runtime := runtime_of(near)):
        return []
    marker = _MAKES_APPLICATION[runtime]
    files = [file for file, text in sources.items() if runtime_of(file) == runtime and marker.search(text)]
    files.sort(key=lambda file: (file != near, -len(posixpath.commonpath([file, near])), file))
    return files[:_MAX_APPLICATIONS]


def fits_route(path: str, route: str) -> bool:
    literals = _PATH_PARAMETER.sub("\0", _pattern(route)).split("\0")
    return ".." not in path and bool(re.fullmatch("[^/]+".join(map(re.escape, literals)), path))


def _pattern(route: str) -> str:
    return "/" + route.rpartition(" ")[2].replace("^", "").replace("$", "").lstrip("/")


def _function_cases(source: Step, runtime: str, rule: str) -> tuple[tuple[Call, ...], ...]:
    """Only where the data enters as a parameter. To call a function further down would skip its callers' checks."""
    if not (name := re.fullmatch(r"(\w+)(?:\s*[:=].*)?", _text(source), re.DOTALL)):
        return ()
    if runtime == "node":
        position = source.code[: source.column - 1].rpartition("(")[2].count(",")
        return ((Call(arguments=[*[_FILLER] * position, PROBE]),),)
    forms = (False, True) if rule in ("deserialization", "xxe") else (False,)
    return tuple((Call(arguments={name[1]: PROBE}, binary=binary),) for binary in forms)


def _routes(finding: Finding, entry_points: Sequence[EntryPoint]) -> list[str]:
    """Those whose handler holds the source, if any does: another route may lead to the sink with other data."""
    source = finding.trace[0]
    handlers = (entry for entry in entry_points if (entry.file, entry.handler) == (source.file, source.function))
    own = {f"{entry.method} {entry.route}" for entry in handlers}
    return [route for route in finding.routes if route in own] or list(finding.routes)


def _requests(route: str, trace: Sequence[Step], keys: Sequence[str]) -> Iterator[Call]:
    method, pattern = route.rpartition(" ")[0], _pattern(route)
    in_path = ["".join(groups) for groups in _PATH_PARAMETER.findall(pattern)]
    text = _text(trace[0])
    named = [place for place, words in _PLACES.items() if re.search(words, _KEY.sub("", text), re.IGNORECASE)]
    places = named if not _is_parameter(text) else list(dict.fromkeys(["query", *named, "json", "form"]))
    names = _names(trace)

    def request(place: str, name: str) -> Call:
        path = _PATH_PARAMETER.sub(
            lambda found: PROBE if place == "path" and name in found.groups() else _FILLER, pattern
        )
        usual = "POST" if place in ("form", "json", "text") else "GET"
        call = Call(method=method if method in ("GET", "POST", "PUT", "PATCH", "DELETE") else usual, path=path)
        return _carrying(call, place, name, dict.fromkeys(keys, _FILLER) | {name: PROBE})

    yield from (request("path", name) for name in names if name in in_path)
    if "text" in places:
        yield request("text", "")
    for name in names:
        if name not in in_path:
            yield from (request(place, name) for place in places or ["query", "form"] if place != "text")


def _carrying(call: Call, place: str, name: str, fields: dict[str, str]) -> Call:
    match place:
        case "query":
            return replace(call, query=fields)
        case "form":
            return replace(call, form=fields)
        case "json":
            return replace(call, json=fields)
        case "text":
            return replace(call, text=PROBE)
        case "header":
            return replace(call, headers={name.removeprefix("HTTP_").replace("_", "-"): PROBE})
        case "cookie":
            return replace(call, headers={"Cookie": f"{name}={PROBE}"})
    return call


def _names(trace: Sequence[Step]) -> list[str]:
    """What the input may be called: its key where the source has one, else what is later taken from it."""
    text = _text(trace[0])
    if _is_parameter(text):
        names = re.findall(r"^\w+", text)
    elif names := _taken(text):
        return names[:1]
    names += [name.strip() for pattern in _PATTERN.findall(trace[0].code) for name in pattern.split(",")]
    names += [name for step in trace for name in _taken(step.code)]
    return list(dict.fromkeys(filter(None, names)))[:_MAX_NAMES]


def _taken(code: str) -> list[str]:
    return [*_KEY.findall(code), *(name for name in _FIELD.findall(code) if name not in _CONTAINERS)]


def _keys_near(source: Step, sources: Mapping[str, bytes]) -> list[str]:
    """Other fields that the handler reads, and may refuse to go on without."""
    lines = sources.get(source.file, b"").decode(errors="replace").splitlines()
    before, after = lines[max(source.line - _HANDLER_LINES, 0) : source.line - 1], lines[source.line - 1 :]
    block = "\n".join(before).rpartition("\n\n")[2] + "\n" + "\n".join(after[:_HANDLER_LINES]).partition("\n\n")[0]
    reads = re.findall(
        r"""\b(?:args|form|GET|POST|json|data|body|query)(?:(?:\.get\(|\[)['"]|\.)(\w+)\b(?!\()""", block
    )
    return list(dict.fromkeys(reads))


def _is_parameter(text: str) -> bool:
    return bool(re.match(r"\w+\s*(?:$|[:=])", text))


def _text(step: Step) -> str:
    first = step.code.partition("\n")[0]
    return first[step.column - 1 : step.end_column - 1 if step.end_line == step.line else None]
