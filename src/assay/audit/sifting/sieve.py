"""Holds findings back from the report, in this order: not selected, not new, suppressed inline, accepted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from assay.audit.folding import family, folded
from assay.audit.gate import capped, most_severe_first
from assay.audit.report import Diff, Report
from assay.audit.sifting import baseline
from assay.audit.sifting.comparison import Comparison
from assay.audit.sifting.inline import Comments
from assay.audit.sifting.marks import Mark, marked, recognise, what_is_worse
from assay.audit.sifting.selection import Selection
from assay.audit.state import AuditRunState, Held, Sifting
from assay.findings import Finding


@dataclass
class Sieve:
    """`comments` is None where inline suppressions do not count."""

    selection: Selection
    accepted: Sequence[Mark] = ()
    comments: Comments | None = None
    comparison: Comparison | None = None

    def sift(self, state: AuditRunState) -> Sifting:
        findings = [capped(finding) for finding in state.findings if finding.verdict != "false_positive"]
        marks = marks_of(state) if self.accepted else []
        dismissed = baseline.dismissals(self.accepted, marks)
        marks = [mark for mark in marks if mark.id not in dismissed]
        known = recognise([mark for mark in self.accepted if not mark.reason], marks)
        worse = {mark.id: what_is_worse(known[mark.id], mark) for mark in marks if mark.id in known}
        held = {}
        for finding in findings:
            if outcome := self._held(finding, dismissed.get(finding.id), worse.get(finding.id) == ""):
                held[finding.id] = outcome
        for original, corrected in _corrections(findings, state.same_as):
            # A reader knows it by the class that the report showed.
            if corrected in held and held[corrected].by in ("inline", "dismissal"):
                held.setdefault(original, held[corrected])
        held |= {finding.id: outcome for finding in state.refuted if (outcome := self._out_of_scope(finding))}
        if not self.comparison:
            return Sifting(held, worse)
        return Sifting(
            held, self.comparison.worse, self._diff(self.comparison, findings), self.comparison.change.touches
        )

    def annotated(self, report: Report) -> Report:
        """A comment that fails to suppress a finding is pointed out on that finding."""
        return replace(report, findings=tuple(map(self._annotated, report.findings)))

    def _annotated(self, finding: Finding) -> Finding:
        note = self.comments and self.comments.why_not(finding)
        return replace(finding, reasoning=f"{finding.reasoning} {note}") if note else finding

    def _out_of_scope(self, finding: Finding) -> Held | None:
        if finding not in self.selection:
            return Held("selection")
        return Held("base") if self.comparison and self.comparison.is_old(finding) else None

    def _held(self, finding: Finding, dismissal: Mark | None, is_in_baseline: bool) -> Held | None:
        if outcome := self._out_of_scope(finding):
            return outcome
        if self.comments and (comment := self.comments.suppressing(finding)):
            return Held("inline", comment.reason or comment.text)
        if dismissal:
            return Held("dismissal", dismissal.reason)
        return Held("baseline") if is_in_baseline else None

    def _diff(self, comparison: Comparison, findings: Sequence[Finding]) -> Diff:
        change = comparison.change
        fixed = sorted((finding for finding in comparison.fixed() if finding in self.selection), key=most_severe_first)
        selected = sorted((finding for finding in findings if finding in self.selection), key=most_severe_first)
        return Diff(
            base=change.base,
            commit=change.start.id if change.start else "",
            staged=change.staged,
            fixed=tuple(folded(fixed, {})),
            suppressions_added=tuple(comparison.suppressions_added()),
            new_routes=tuple(comparison.new_routes(selected)),
        )


def _corrections(findings: Sequence[Finding], same_as: Mapping[str, str]) -> list[tuple[str, str]]:
    """The ids of each finding that stands under another on its line, in a kindred class."""
    mistakes = {each.id: (each.file, each.line, family(each.rule)) for each in findings} if same_as else {}
    return [(one, other) for one, other in same_as.items() if one in mistakes and mistakes[one] == mistakes.get(other)]


def marks_of(state: AuditRunState) -> list[Mark]:
    standing = (finding for finding in state.findings if finding.verdict != "false_positive")
    return marked(map(capped, standing), state)
