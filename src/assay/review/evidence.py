"""The engine's findings in a change, as the points that round 1 starts from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from assay import findings
from assay.events import Listener
from assay.review.answers import brief
from assay.review.briefing import Briefing
from assay.review.plan import Plan
from assay.review.report import Point, Severity
from assay.review.subject import Part

ENGINE = "engine"
_SEVERITIES: dict[findings.Severity, Severity] = {
    "critical": "critical",
    "high": "critical",
    "medium": "major",
    "low": "minor",
}


def evidence(plan: Plan, briefing: Briefing, notify: Listener) -> Iterator[Point]:
    """The findings whose trace touches a changed line, each placed at the last step that does."""
    touched = {file.path: file.touched for file in plan.files if file.touched}
    if not touched:
        return
    from assay.audit.api import audit_with_sources  # A document's review needs no engine.

    report, sources = audit_with_sources(plan.workspace, replace(plan.settings, model=None), notify, plan.tree)
    briefing.hide_secrets(sources)
    for finding in report.findings:
        places: tuple[findings.Place, ...] = (finding, *reversed(finding.trace))
        changed = (
            at for at in places if not touched.get(at.file, frozenset()).isdisjoint(range(at.line, at.end_line + 1))
        )
        if place := next(changed, None):
            yield Point(
                type="issue",
                severity=_SEVERITIES[finding.severity],
                category="implementation",
                scope=place.file,
                line=place.line,
                summary=brief(
                    f"{finding.title} (CWE-{finding.cwe}) at {finding.file}:{finding.line}. {finding.message}"
                ),
                fix=brief(finding.fix),
                found_by=(ENGINE,),
                part=_part_of(place, briefing.parts),
            )


def _part_of(place: findings.Place, parts: Sequence[Part]) -> int:
    """A long file lies in several parts, of which one shows the line."""
    holders = [index for index, part in enumerate(parts) if place.file in part.scopes]
    marks = (f"+{place.line}| ", f"{place.line}| ")
    return next((index for index in holders if any(line.startswith(marks) for line in parts[index].lines)), holders[0])
