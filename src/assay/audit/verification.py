"""Verification tests each finding as far as its tier says."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from assay.audit.decisions import TriageDecision
from assay.audit.state import AuditRunState, Ruling

Verifier: TypeAlias = Callable[[AuditRunState, Sequence[TriageDecision]], Mapping[str, Ruling]]
"""Gives a new ruling for each finding whose verdict or evidence it changes."""


def keep_static_evidence(state: AuditRunState, triage: Sequence[TriageDecision]) -> dict[str, Ruling]:
    """With no judge and no proof, nothing can confirm or refute what analysis found."""
    return {}
