"""The engine's facts as rulings. Every audit starts from these, so no failure of a model can lose them."""

from __future__ import annotations

from msgspec.structs import replace

from assay.audit.classes import weakness_of
from assay.audit.decisions import WEAK_CONFIDENCE
from assay.audit.state import AuditRunState, Ruling
from assay.engine.facts import Flaw, Origin, Sink, Site
from assay.findings import SEVERITIES, Finding, Severity

_DATA: dict[Origin | None, str] = {
    "remote": "Data from a request",
    "stored": "Stored data",
    "library": "An argument of the public API",
    "archive": "The name of an archive's entry",
    "local": "Local input",
    "parameter": "A function's argument",
    "error": "The detail of an error",
    "random": "A predictable random value",
}


def rule_from_facts(state: AuditRunState) -> dict[str, Ruling]:
    rulings = {}
    for key, subject in state.subjects.items():
        match subject:
            case Sink(reachability="safe") as sink:
                rulings[key] = Ruling(reason=sink.reason)
            case Sink(reachability="reachable") | Flaw() as site:
                rulings[key] = Ruling(reason=site.reason, finding=_finding(key, site))
    return rulings


def unproven(key: str, site: Site) -> Finding:
    """What the site and its class alone say. Whoever found it adds their own evidence."""
    kind = weakness_of(site.rule)
    return Finding(
        id=key,
        rule=site.rule,
        cwe=kind.cwe,
        title=kind.title,
        message=site.reason,
        file=site.file,
        line=site.line,
        column=site.column,
        end_line=site.end_line,
        end_column=site.end_column,
        function=site.function,
        severity=kind.severity,
        verdict="uncertain",
        fidelity="static-only",
        level="L0",
        confidence=round(site.confidence, 3),
        reasoning=site.reason,
        fix=kind.fix_for(site.library, site.language),
        trace=site.trace,
        routes=site.routes,
    )


def _finding(key: str, site: Sink | Flaw) -> Finding:
    found, flow = unproven(key, site), isinstance(site, Sink)
    return replace(
        found,
        message=_message(site),
        severity=_severity(site, found.severity),
        verdict="uncertain" if site.confidence < WEAK_CONFIDENCE else "likely",
        fidelity="reachable-unproven" if flow else "static-only",
        level="L1" if flow else "L0",
    )


def _message(site: Sink | Flaw) -> str:
    if isinstance(site, Flaw):
        return site.message
    return f"{_DATA.get(site.origin, 'Untrusted data')} reaches {site.api}."


def _severity(site: Sink | Flaw, usual: Severity) -> Severity:
    """One step lower where an attacker needs a way into the store, or a caller that passes the data on."""
    indirect = isinstance(site, Sink) and site.origin in ("stored", "library")
    return SEVERITIES[max(SEVERITIES.index(usual) - indirect, 0)]
