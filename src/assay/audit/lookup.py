"""Finding what an audit has to say about one line."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from assay.audit.report import Candidate, Coverage, Report
from assay.engine.intake.discovery import SOURCE_LIMIT
from assay.errors import UsageError
from assay.workspace import Workspace, printable

_LOCATION = re.compile(r"(.+?):([1-9]\d{0,8})(?::\d+)?", re.DOTALL)


def parse_location(workspace: Workspace, location: str) -> tuple[str, int]:
    """`FILE:LINE` as a path of the report and a line. A column, as editors add, is allowed."""
    parts = _LOCATION.fullmatch(location)
    if not parts:
        raise UsageError(f"expected FILE:LINE with a line from 1 up, such as app.py:12, not {location!r}")
    file = next((path for path in (workspace.root / parts[1], Path(parts[1])) if os.path.isfile(path)), None)
    if file is None:
        raise UsageError(f"no such file: {parts[1]}")
    if not file.resolve().is_relative_to(workspace.root):
        raise UsageError(f"{parts[1]} is outside {workspace.root}; name its project too: assay explain FILE:LINE PATH")
    path, line = file.resolve().relative_to(workspace.root).as_posix(), int(parts[2])
    try:
        content = workspace.read(path, SOURCE_LIMIT)
    except OSError as error:
        raise UsageError(f"cannot read {parts[1]}: {error.strerror}") from None
    if len(content) < SOURCE_LIMIT and line > len(content.splitlines()):
        raise UsageError(f"{parts[1]} has no line {line}")
    return printable(path), line


def explained(
    workspace: Workspace, report: Report, candidates: Sequence[Candidate], file: str, line: int
) -> list[Candidate]:
    """What is on a line. On a handler's own line or a decorator's, also its routes and the findings that they reach."""
    found = candidates_at(candidates, file, line)
    rows = [row for row in report.recon.entry_points if row.file == file and row.line >= line]
    at = min((row.line for row in rows), default=0)
    if not rows or (at > line and _first_decorator(workspace, file, at) > line):
        return found
    guards = {f"{row.method} {row.route}".strip(): row.authentication for row in rows if row.line == at}
    entries = [
        replace(each, reason=f"{_guarded(guards[each.text])} {each.reason}")
        for each in candidates
        if (each.kind, each.file, each.line) == ("entry-point", file, at)
    ]
    findings = (*report.findings, *(each.finding for each in report.suppressed))
    listed = (each for one in findings for each in (one, *one.related))
    reached = {each.id for each in listed if not guards.keys().isdisjoint(each.routes)}
    behind = (each for each in candidates if each.id in reached)
    return list({each.id: each for each in (*found, *entries, *behind)}.values())


def _guarded(guards: Sequence[str]) -> str:
    return f"It is authenticated by {', '.join(guards)}." if guards else "Assay found no authentication on it."


def _first_decorator(workspace: Workspace, file: str, line: int) -> int:
    """The line on which the decorators, annotations or attributes above `line` start."""
    try:
        above = workspace.read(file, SOURCE_LIMIT).splitlines()[: line - 1]
    except OSError:
        return line
    depth = 0
    for number, text in reversed(list(enumerate(map(bytes.strip, above), 1))):
        depth += text.count(b")") + text.count(b"]") - text.count(b"(") - text.count(b"[")
        if depth <= 0 and text.startswith((b"@", b"#[")):
            line, depth = number, 0
        elif depth <= 0 and not text.startswith((b"#", b"//")):
            break
    return line


def candidates_at(candidates: Sequence[Candidate], file: str, line: int) -> list[Candidate]:
    """The sinks and checks on a line; else those whose trace passes through it; else its entry point."""
    covering = [
        found
        for found in candidates
        if found.file == file
        and ((found.kind == "file" and found.end_line == 1) or found.line <= line <= found.end_line)
    ]
    sites = [found for found in covering if found.kind not in ("entry-point", "file")] or [
        found for found in candidates if any(step.file == file and step.line == line for step in found.trace)
    ]
    return sites or covering


def why_nothing(coverage: Coverage, file: str) -> str:
    """Why a line of `file` has no candidate."""
    for skipped in coverage.files_skipped:
        if skipped.path == file or (skipped.path.endswith("/") and file.startswith(skipped.path)):
            return f"not analysed, because {skipped.path} is left out ({skipped.reason})."
    return "Assay knows of no sink, flaw or entry point on this line."
