"""How each candidate ended: reported, safe or unreviewed, and why."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from assay.audit.report import Candidate, Status, Tally
from assay.audit.state import AuditRunState
from assay.audit.subjects import Claim, Section, Subject
from assay.engine.facts import EntryPoint, Sink, Site
from assay.engine.scope import Skipped

_HELD = {
    "selection": "its class, severity or path is not selected",
    "base": "the change did not bring it",
    "inline": "a comment suppresses it",
    "dismissal": "it was dismissed",
    "baseline": "it is in the baseline",
}


def records(state: AuditRunState, *, report_unverified: bool) -> list[Candidate]:
    return [_record(key, subject, *_outcome(state, key, report_unverified)) for key, subject in state.subjects.items()]


def tally(candidates: Iterable[Candidate], kind: str) -> Tally:
    counts = Counter(candidate.status for candidate in candidates if candidate.kind == kind)
    return Tally(reported=counts["reported"], safe=counts["safe"], unreviewed=counts["unreviewed"])


def _outcome(state: AuditRunState, key: str, report_unverified: bool) -> tuple[Status, str]:
    ruling = state.rulings.get(key)
    if ruling is None and state.is_spared(key):
        return "unreviewed", "The change does not touch it."
    if ruling is None:
        cause = state.unruled.get(key)
        return "unreviewed", f"Analysis gave no ruling: {cause}" if cause else _why_unreviewed(state.subjects[key])
    verdicts = {found.verdict for each in (key, *ruling.found) if (found := state.rulings[each].finding)}
    verdicts.discard("false_positive")
    if not verdicts:
        return "safe", ruling.reason
    is_imported = bool(ruling.finding and ruling.finding.reported_by)
    if verdicts == {"uncertain"} and not report_unverified and not is_imported:
        return "unreviewed", f"{ruling.reason} The evidence is weak, so only --report-unverified lists it."
    held = state.sifting.held.get(key)
    return "reported", f"{ruling.reason} It is not listed: {_HELD[held.by]}." if held else ruling.reason


def _why_unreviewed(subject: Subject) -> str:
    if isinstance(subject, Site):
        return subject.reason
    if isinstance(subject, EntryPoint):
        return "The engine follows this handler's data, but does not judge its business logic."
    if isinstance(subject, Section):
        return "The budget did not reach this part of the file."
    if subject.reason == "unsupported":
        return f"The engine cannot read {subject.detail}."
    return f"The file was not analysed: {subject.detail}."


def _record(key: str, subject: Subject, status: Status, reason: str) -> Candidate:
    if isinstance(subject, Skipped):
        text = subject.detail if subject.reason == "unsupported" else subject.reason
        return Candidate(
            id=key, kind="file", status=status, reason=reason, text=text,
            file=subject.path, line=1, column=1, end_line=1, end_column=1,
        )  # fmt: skip
    if isinstance(subject, Section):
        return Candidate(
            id=key, kind="file", status=status, reason=reason, text=subject.language,
            file=subject.file, line=subject.line, column=1, end_line=subject.end_line, end_column=1,
        )  # fmt: skip
    site = subject if isinstance(subject, Site) else None
    sink = subject if isinstance(subject, Sink) else None
    return Candidate(
        id=key,
        kind="sink" if sink else "claim" if isinstance(subject, Claim) else "check" if site else "entry-point",
        status=status,
        reason=reason,
        text=f"{subject.method} {subject.route}".strip() if isinstance(subject, EntryPoint) else subject.text,
        function=subject.handler if isinstance(subject, EntryPoint) else subject.function,
        rule=site.rule if site else "",
        reachability=sink.reachability if sink else None,
        trace=site.trace if site else (),
        file=subject.file,
        line=subject.line,
        column=subject.column,
        end_line=subject.end_line,
        end_column=subject.end_column,
    )
