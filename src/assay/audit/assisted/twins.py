"""Checks a model's claim that one fix mends two findings."""

from __future__ import annotations

from collections.abc import Iterable

from assay.agents.graph import CallGraph, reach
from assay.audit.assisted.answers import Twin
from assay.audit.assisted.code import Code
from assay.audit.folding import ACCESS, LOGGED_URL, PASSWORD_STORAGE, family
from assay.engine.facts import Routine
from assay.findings import Finding

_CALL_DEPTH = 2
_FIXATION = frozenset({"session-fixation"})
FOLDED_ANYWHERE = PASSWORD_STORAGE | _FIXATION | LOGGED_URL
"""A project stores passwords in one way, renews a session at sign-in, and logs whatever is in a URL."""


class Twins:
    def __init__(self, code: Code, graph: CallGraph) -> None:
        self._code, self._graph = code, graph

    def find(
        self, finding: Finding, twin: Twin | None, others: Iterable[Finding], *, is_minor: bool = False
    ) -> str | None:
        """The id of the finding that `twin` points at, if the two can have one cause.

        Where the finding `is_minor`, the claim is that it does no harm without the other.
        """
        for other in self._meant(finding, twin, others):
            if self._may_fold(finding, other) or (is_minor and self._may_follow(finding, other)):
                return other.id
        return None

    def objection(self, finding: Finding, twin: Twin, others: Iterable[Finding], *, is_minor: bool) -> str | None:
        """The rule that the claim breaks, if any."""
        meant = self._meant(finding, twin, others)
        if not meant:
            return f"no other finding of class {twin.rule} is on the line that it quotes"
        if self.find(finding, twin, meant, is_minor=is_minor):
            return None
        if is_minor:
            return "a consequence must be `medium` at most, and share a file or a function of its path with its cause"
        if twin.rule in family(finding.rule):
            return "it must lie within two calls of the other or share a function with its path; other pages stay apart"
        return (
            "across classes, it must be a model's finding on a line of the other's path, or one that the missing "
            "access check of its own handler mends"
        )

    def _meant(self, finding: Finding, twin: Twin | None, others: Iterable[Finding]) -> list[Finding]:
        if twin is None or (span := self._code.locate(twin)) is None:
            return []
        return [
            other
            for other in others
            if (other.file, other.rule) == (span.file, twin.rule)
            and other.line <= span.end_line
            and span.line <= other.end_line
            and other.id != finding.id
        ]

    def _may_fold(self, finding: Finding, into: Finding) -> bool:
        rules = {finding.rule, into.rule}
        if rules <= PASSWORD_STORAGE or rules in (_FIXATION, LOGGED_URL):
            return True
        shares_a_line = not _lines(finding).isdisjoint(_lines(into))
        if into.rule in family(finding.rule):
            shares_a_function = not self._routines(finding).isdisjoint(self._routines(into))
            return shares_a_line or shares_a_function or self._are_neighbours(finding, into)
        if "secret-in-response" in rules and rules & ACCESS:  # One exposure: what is given out, and to whom.
            return bool(finding.function) and (finding.file, finding.function) == (into.file, into.function)
        if self._share_a_handler(finding, into) or self._share_a_handler(into, finding):
            # A sign-in replaces a guard that the client can forge, but it does not mend an engine's flow to a sink.
            return finding.needs_review or "client-side-trust" in rules or finding.level == into.level == "L0"
        # Where the engine sees two kinds of sink, each needs a defence of its own.
        return shares_a_line and finding.needs_review

    def _share_a_handler(self, access: Finding, other: Finding) -> bool:
        """An access check is missing from all of its handler, whichever line it is shown on."""
        return access.rule in ACCESS and self._graph.at(access.file, access.line) in self._routines(other)

    def _may_follow(self, finding: Finding, cause: Finding) -> bool:
        """The claim needs no quote, so a grave finding keeps its own place in the list."""
        is_near = finding.file == cause.file or not self._routines(finding).isdisjoint(self._routines(cause))
        return is_near and finding.severity in ("low", "medium")

    def _routines(self, finding: Finding) -> set[Routine]:
        return {routine for line in _lines(finding) if (routine := self._graph.at(*line))}

    def _are_neighbours(self, one: Finding, other: Finding) -> bool:
        """In one function, in two of which one calls the other, or in one file outside any function."""
        graph = self._graph
        first, second = graph.at(one.file, one.line), graph.at(other.file, other.line)
        if first is None or second is None:
            return first is second and one.file == other.file
        near = (reach([first], step, _CALL_DEPTH) for step in (graph.callees, graph.callers))
        return first is second or any(second in routines for routines in near)


def _lines(finding: Finding) -> set[tuple[str, int]]:
    """All of its own statement, since one long string may use a value in two ways, and the first line of each step."""
    own = {(finding.file, line) for line in range(finding.line, finding.end_line + 1)}
    return own | {(step.file, step.line) for step in finding.trace}
