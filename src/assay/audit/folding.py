"""One finding for each thing to fix. A folded finding stays whole, among the `related` of the one that is listed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from assay.audit.causes import with_one_cause
from assay.findings import SEVERITIES, Finding

PASSWORD_STORAGE = frozenset({"plaintext-password", "weak-password-hash"})
LOGGED_URL = frozenset({"credential-in-url", "secret-in-log"})
ACCESS = frozenset({"missing-authentication", "missing-authorization", "missing-ownership-check"})
_THROTTLING = "missing-throttling"
_FAMILIES = (
    PASSWORD_STORAGE,
    LOGGED_URL,
    ACCESS,
    frozenset({"xss", "autoescape-off"}),
    frozenset({"insecure-cookie", "script-readable-cookie"}),
    frozenset({"error-disclosure", "debug-mode"}),
    frozenset({"command-injection", "argument-injection"}),
    frozenset({"path-traversal", "zip-slip", "file-inclusion"}),
)
_SETS_UP_DATA = re.compile(r"(?i)(?:^|/)(?:migrat(?:e|ions?)|alembic|fixtures?|seed(?:er)?s?)(?:/|\.\w+$)|\.sql$")
_WRITES = re.compile(r"(?i)\b(?:insert|update|save|create)")
_COMPARES = re.compile(r"(?i)[=!]=|\bselect\s|equals|compare|\.(?:filter|find|where|objects\.get)")
_SAID_TO_COMPARE = re.compile(r"\bis (?:compared|looked up)\b")


def family(rule: str) -> frozenset[str]:
    """The classes under which one mistake may be reported."""
    return next((each for each in _FAMILIES if rule in each), frozenset({rule}))


def folded(findings: Sequence[Finding], same_as: Mapping[str, str]) -> list[Finding]:
    """Folds identical findings on one line, those that `same_as` ties to another by id, a model's second name for one
    mistake, and the engine's findings that have one cause. Of equals, the first leads.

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
    named: dict[tuple[object, ...], Finding] = {}
    for finding in sorted(upheld.values(), key=lambda each: each.needs_review):
        first = named.setdefault(_mistake(finding), finding)
        if finding.needs_review and (finding.rule != first.rule or finding.rule == _THROTTLING):
            join(finding.id, first.id)
    for lead, *rest in with_one_cause(upheld.values()):
        for finding in rest:
            join(finding.id, lead.id)
    groups: dict[str, list[Finding]] = {}
    for key in filter(parents.__contains__, upheld):
        groups.setdefault(leader(key), []).append(upheld[key])
    return [_leading(finding, groups.get(finding.id, ())) for finding in findings if finding.id not in parents]


def _mistake(finding: Finding) -> tuple[object, ...]:
    """One limiter serves a file's logins, and one access check a whole handler. Any other mistake is on a line."""
    if finding.rule == _THROTTLING:
        return finding.rule, finding.file
    is_of_handler = finding.rule in ACCESS and finding.function and finding.routes
    return family(finding.rule), finding.file, (finding.function, finding.routes) if is_of_handler else finding.line


def _compares_a_password(finding: Finding) -> bool:
    """By its code where that tells, or else by its message."""
    code = finding.trace[-1].code if finding.trace else ""
    if finding.rule not in PASSWORD_STORAGE or _WRITES.search(code):
        return False
    return bool(_COMPARES.search(code) or _SAID_TO_COMPARE.search(finding.message))


def _leading(chosen: Finding, others: Sequence[Finding]) -> Finding:
    """Application code leads instead of a migration or a fixture, and the store of a password instead of a comparison
    with it, since the fix goes there. So does a worse flaw of another kind, so that the title says what the severity is
    for.
    """
    group = (chosen, *others)
    kin = (each for each in group if each.rule in family(group[0].rule))
    chosen = min(kin, key=lambda each: (bool(_SETS_UP_DATA.search(each.file)), _compares_a_password(each)))
    worst = max(group, key=lambda each: SEVERITIES.index(each.severity))
    lead = chosen if worst.rule in family(chosen.rule) else worst
    related = sorted(
        (each for each in group if each is not lead), key=lambda each: (each.file, each.line, each.column, each.id)
    )
    return replace(lead, severity=worst.severity, related=tuple(related))
