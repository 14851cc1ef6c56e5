"""The class of a finding: one of the catalog's, or `cwe-N` for another CWE. `cwe-0` is for a result that names none."""

from __future__ import annotations

from assay import catalog
from assay.catalog import Weakness


def rule_for(cwe: int) -> str:
    """The catalog's class, if it has just one for this CWE."""
    listed = [rule for rule in catalog.ids() if catalog.weakness(rule).cwe == cwe]
    return listed[0] if len(listed) == 1 else f"cwe-{cwe}"


def weakness_of(rule: str) -> Weakness:
    if rule in catalog.ids():
        return catalog.weakness(rule)
    cwe = int(rule.removeprefix("cwe-"))
    return Weakness(
        id=rule,
        cwe=cwe,
        title="Other weakness",
        severity="medium",
        summary=f"A weakness that was classed as CWE-{cwe}." if cwe else "A weakness that was given no CWE.",
        description="Assay's catalog has no class for it.",
        checklist=("Who can trigger it, and what do they gain that they should not have?",),
        criteria={
            "critical": "Anyone can take over the server or any account.",
            "high": "A caller can read or change others' private data, or gain rights.",
            "medium": "It needs unusual conditions, or exposes little.",
            "low": "It only weakens another defence.",
        },
        fixes={"general": f"Follow the mitigations that CWE-{cwe} lists." if cwe else "See the scanner's rule."},
    )
