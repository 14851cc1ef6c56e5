"""Puts each imported result beside what the engine knows of its line."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence

from msgspec.structs import replace

from assay.audit.analysis import unproven
from assay.audit.classes import rule_for, weakness_of
from assay.audit.imported.sarif import Result
from assay.audit.state import AuditRunState, Ruling
from assay.audit.subjects import Claim, id_of
from assay.engine.facts import Sink, Site
from assay.engine.intake.decoding import decode
from assay.engine.intake.discovery import SOURCE_LIMIT
from assay.engine.languages import language_of
from assay.engine.secrets import mask
from assay.findings import Finding, Step
from assay.workspace import Workspace, is_inner_path

_CONFIDENCE = 0.5
_MAX_TEXT = 1_000
_MAX_LINES = 20
"""Of a result's region, in which the engine's sink is looked for."""
_SECRET_CWES = {259, 321, 798}
# Scanners name one flaw by any CWE of its family.
_FAMILIES = ({22, 23, 36, 73}, {77, 78, 88}, {79, 80}, {89, 564}, {94, 95}, {327, 328}, {330, 338}, _SECRET_CWES)
_ABOUT_A_SECRET = re.compile(r"(?i)secret|passw|credential|token|key\b|leak|hard.?coded|truffle")


def merge(state: AuditRunState, workspace: Workspace, results: Sequence[Result]) -> None:
    merger = _Merger(state, workspace)
    for result in results:
        merger.take(result)


class _Merger:
    def __init__(self, state: AuditRunState, workspace: Workspace) -> None:
        self._state, self._workspace = state, workspace
        self._lines: dict[str, list[str]] = {}
        self._left_out = {file.path for file in state.coverage.files_skipped if not file.in_scope}
        self._sites: dict[tuple[str, int], list[tuple[str, Site]]] = {}
        self._claims: dict[tuple[str, int, int | str], str] = {}
        self._ordinals: dict[str, int] = {}
        for key, site in state.subjects.items():
            if isinstance(site, Site):
                self._sites.setdefault((site.file, site.line), []).append((key, site))

    def take(self, result: Result) -> None:
        state, file = self._state, self._file(result.path)
        if not file or result.line > len(self._lines[file]):
            state.unplaced.append(f"{result.path or 'no file'}:{result.line}")
            return
        sites = self._sites_of(file, result)
        same = file, result.line, result.cwes[0] if result.cwes else result.rule
        found = [key for key, _ in sites if key in state.rulings and state.rulings[key].finding]
        if key := next(iter(found), self._claims.get(same)):
            self._credit(key, result.tool)
            return
        key, claim = self._claim(file, result)
        state.subjects[key] = claim
        self._claims[same] = key
        if self._is_left_out(file):
            state.subjects[key] = replace(claim, reason=f"{result.tool} reports it, in a file that is left out.")
        elif sites and all(isinstance(site, Sink) and site.reachability == "safe" for _, site in sites):
            state.rulings[key] = Ruling(reason=sites[0][1].reason)
            state.refuted.append(replace(_finding(key, claim, result, sites[0][1].reason), verdict="false_positive"))
        else:
            doubts = (site.reason for _, site in sites if isinstance(site, Sink) and site.reachability == "unknown")
            reason = f"{result.tool} reports it. {next(doubts, 'The engine can neither confirm nor refute it.')}"
            state.rulings[key] = Ruling(reason=reason, finding=_finding(key, claim, result, reason))

    def _credit(self, key: str, tool: str) -> None:
        if (ruling := self._state.rulings.get(key)) and ruling.finding and tool not in ruling.finding.reported_by:
            finding = replace(ruling.finding, reported_by=(*ruling.finding.reported_by, tool))
            self._state.rulings[key] = replace(ruling, finding=finding)

    def _sites_of(self, file: str, result: Result) -> list[tuple[str, Site]]:
        cwes = set(result.cwes).union(*(family for family in _FAMILIES if family.intersection(result.cwes)))
        lines = range(result.line, min(result.end_line, result.line + _MAX_LINES) + 1)
        near = (pair for line in lines for pair in self._sites.get((file, line), ()))
        return [(key, site) for key, site in near if weakness_of(site.rule).cwe in cwes]

    def _file(self, path: str) -> str | None:
        """An absolute path may be another machine's, and a relative one may start above the audited folder."""
        root = self._workspace.root
        parts = posixpath.normpath(path).removeprefix(f"{root.as_posix()}/").split("/")
        is_absolute = not parts[0] or parts[0].endswith(":")
        starts = range(min(len(parts), 30))
        above = [start for start in starts if start and root.parts[-start:] == tuple(parts[:start])]
        tails = ("/".join(parts[start:]) for start in (starts if is_absolute else (0, *above)))
        return next((tail for tail in tails if is_inner_path(tail) and self._read(tail)), None)

    def _read(self, file: str) -> list[str]:
        if file not in self._lines:
            try:
                text = decode(self._workspace.read(file, SOURCE_LIMIT))
            except OSError:
                text = None
            self._lines[file] = mask(text.decode(), file).split("\n") if text else []
        return self._lines[file]

    def _is_left_out(self, file: str) -> bool:
        holders = (file[: slash.end()] for slash in re.finditer("/", file))
        return self._workspace.only_file not in (None, file) or not self._left_out.isdisjoint((file, *holders))

    def _claim(self, file: str, result: Result) -> tuple[str, Claim]:
        code, message = self._lines[file][result.line - 1][:_MAX_TEXT].rstrip(), mask(result.message)[:_MAX_TEXT]
        # Assay may not recognise a secret that another scanner does, so neither its line nor the message is kept.
        if _SECRET_CWES.intersection(result.cwes) or _ABOUT_A_SECRET.search(f"{result.tool} {result.rule}"):
            code, message = re.sub(r"\S", "*", code), "This line may hold a secret."
        column, end = len(code) - len(code.lstrip()) + 1, len(code) + 1
        step = Step(
            file=file, line=result.line, column=column, end_line=result.line, end_column=end,
            role="sink", note="", function="", code=code,
        )  # fmt: skip
        claim = Claim(
            file=file, line=result.line, column=column, end_line=result.line, end_column=end,
            rule=rule_for(result.cwes[0] if result.cwes else 0), function="", text=" ".join(code.split())[:200],
            language=language_of(file) or "", library="", reason=f"{result.rule}: {message}".removeprefix(": "),
            confidence=_CONFIDENCE, trace=(step,),
        )  # fmt: skip
        first = id_of(claim, 0)
        self._ordinals[first] = self._ordinals.get(first, 0) + 1
        return id_of(claim, self._ordinals[first]), claim


def _finding(key: str, claim: Claim, result: Result, reasoning: str) -> Finding:
    """It stays `uncertain` until the judges uphold it."""
    found = unproven(key, claim)
    return replace(found, severity=result.severity, reasoning=reasoning, needs_review=True, reported_by=(result.tool,))
