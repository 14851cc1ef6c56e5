"""Lets the judges correct a finding's class.

Baselines and comments know a finding by its class, so the finding itself stays, under one that has the right class.
"""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from assay.audit.analysis import unproven
from assay.audit.assisted.answers import Vote
from assay.audit.folding import family
from assay.audit.state import AuditRunState, Ruling
from assay.audit.subjects import Claim, id_of
from assay.engine.facts import Site
from assay.engine.secrets import mask
from assay.findings import Finding


def other_classes(finding: Finding) -> list[str]:
    """What it may be called instead. A flow's class is that of its sink, and another scanner's is its own."""
    return sorted(family(finding.rule) - {finding.rule}) if finding.level == "L0" and not finding.reported_by else []


def reclassed(state: AuditRunState, finding: Finding, votes: Sequence[Vote], seats: int) -> str | None:
    """The id of the same finding in the class that a majority gave it, which is added if it is new."""
    for rule in other_classes(finding):
        agreeing = [vote for vote in votes if vote.verdict == "real" and vote.rule == rule]
        if 2 * len(agreeing) > seats:
            return _add(state, finding, rule, mask(agreeing[0].reasoning).strip() or finding.message)
    return None


def _add(state: AuditRunState, finding: Finding, rule: str, message: str) -> str:
    site = state.subjects[finding.id]
    assert isinstance(site, Site)
    as_claim = Claim(**{name: getattr(site, name) for name in Site.__struct_fields__})
    claim = replace(as_claim, rule=rule, reason=message, confidence=finding.confidence)
    ordinal = 0
    while (taken := state.subjects.get(key := id_of(claim, ordinal))) and not _is_at(taken, claim):
        ordinal += 1
    if not taken:
        corrected = replace(
            unproven(key, claim), verdict="likely", severity=finding.severity, trace=finding.trace, needs_review=True
        )
        state.subjects[key], state.rulings[key] = claim, Ruling(reason=message, finding=corrected)
    return key


def _is_at(subject: object, claim: Claim) -> bool:
    return isinstance(subject, Site) and subject.line == claim.line
