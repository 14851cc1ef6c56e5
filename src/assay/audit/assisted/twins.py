"""Checks a model's claim that one fix mends two findings."""

from __future__ import annotations

from collections.abc import Iterable

from assay.agents.graph import CallGraph, reach
from assay.audit.assisted.answers import Twin
from assay.audit.assisted.code import Code
from assay.findings import SEVERITIES, Finding

_PASSWORD_STORAGE = frozenset({"plaintext-password", "weak-password-hash"})
_FAMILIES = (
    _PASSWORD_STORAGE,
    frozenset({"xss", "autoescape-off"}),
    frozenset({"missing-authentication", "missing-authorization", "missing-ownership-check"}),
    frozenset({"insecure-cookie", "script-readable-cookie"}),
    frozenset({"error-disclosure", "debug-mode"}),
    frozenset({"credential-in-url", "secret-in-log"}),
    frozenset({"command-injection", "argument-injection"}),
    frozenset({"path-traversal", "zip-slip", "file-inclusion"}),
)
_CALL_DEPTH = 2


class Twins:
    def __init__(self, code: Code, graph: CallGraph) -> None:
        self._code, self._graph = code, graph

    def find(self, finding: Finding, twin: Twin | None, others: Iterable[Finding]) -> str | None:
        """The id of the finding that `twin` points at, if the two can have one cause."""
        if twin is None or (span := self._code.locate(twin)) is None:
            return None
        meant = (
            other
            for other in others
            if (other.file, other.rule) == (span.file, twin.rule)
            and other.line <= span.end_line
            and span.line <= other.end_line
        )
        return next((other.id for other in meant if other.id != finding.id and self._may_fold(finding, other)), None)

    def _may_fold(self, finding: Finding, into: Finding) -> bool:
        rules = {finding.rule, into.rule}
        if rules <= _PASSWORD_STORAGE:  # Whatever writes or checks a password follows the one way that it is stored.
            return True
        shares_a_line = not _lines(finding).isdisjoint(_lines(into))
        if len(rules) == 1 or any(rules <= family for family in _FAMILIES):
            return shares_a_line or self._are_neighbours(finding, into)
        is_no_worse = SEVERITIES.index(finding.severity) <= SEVERITIES.index(into.severity)
        return finding.needs_review and shares_a_line and is_no_worse

    def _are_neighbours(self, one: Finding, other: Finding) -> bool:
        """In one function, in two of which one calls the other, or in one file outside any function."""
        graph = self._graph
        first, second = graph.at(one.file, one.line), graph.at(other.file, other.line)
        if first is None or second is None:
            return first is second and one.file == other.file
        near = (reach([first], step, _CALL_DEPTH) for step in (graph.callees, graph.callers))
        return first is second or any(second in routines for routines in near)


def _lines(finding: Finding) -> set[tuple[str, int]]:
    return {(place.file, place.line) for place in (finding, *finding.trace)}
