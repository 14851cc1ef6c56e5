"""One finding for each thing to fix. A folded finding stays whole, among the `related` of the one that is listed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from assay.findings import SEVERITIES, Finding


def folded(findings: Sequence[Finding], same_as: Mapping[str, str]) -> list[Finding]:
    """Folds identical findings on one line, and those that `same_as` ties to another by id. Of equals, the first leads.

    An `uncertain` finding takes no part, and a group is as severe as its worst member, so folding never passes a gate.
    """
    upheld = {finding.id: finding for finding in findings if finding.verdict != "uncertain"}
    parents: dict[str, str] = {}

    def leader(key: str) -> str:
        while key in parents:
            key = parents[key]
        return key

    def join(key: str, other: str) -> None:
        if leader(key) != leader(other):
            parents[leader(key)] = leader(other)

    firsts: dict[tuple[str, str, int, str], str] = {}
    for key, finding in upheld.items():
        join(key, firsts.setdefault((finding.rule, finding.file, finding.line, finding.message), key))
    for key in reversed(upheld):
        if same_as.get(key) in upheld:
            join(key, same_as[key])
    groups: dict[str, list[Finding]] = {}
    for key in filter(parents.__contains__, upheld):
        groups.setdefault(leader(key), []).append(upheld[key])
    return [_leading(finding, groups.get(finding.id, ())) for finding in findings if finding.id not in parents]


def _leading(finding: Finding, others: Sequence[Finding]) -> Finding:
    severity = max((each.severity for each in (finding, *others)), key=SEVERITIES.index)
    related = sorted(others, key=lambda each: (each.file, each.line, each.column, each.id))
    return replace(finding, severity=severity, related=tuple(related))
