"""What a person decided about a flaw, and what that means for each later sighting of it."""

from __future__ import annotations

import time
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from assay.audit.sifting.baseline import dismissals
from assay.audit.sifting.marks import Mark, mark_of_reported
from assay.findings import Finding
from assay.store import Store
from assay.store.audits import Audit, Flaw, Standing, Triage
from assay.store.findings import Listed

LABELS: dict[Triage, str] = {
    "open": "Open",
    "confirmed": "Confirmed",
    "false_positive": "False positive",
    "wont_fix": "Won't fix",
    "fixed": "Fixed",
}
_HIDING: tuple[Triage, ...] = ("false_positive", "wont_fix")


class Decision(msgspec.Struct, frozen=True):
    """`mark` and `related` are as they were when judged. `at` is in whole seconds, as the start of an audit is."""

    triage: Triage
    note: str
    at: int
    mark: Mark
    related: tuple[Mark, ...] = ()


def group_marks(finding: Finding) -> list[Mark]:
    """Its own, then those of its related findings. Any of them may lead next time, so all have the group's severity."""
    return [replace(mark_of_reported(each), severity=finding.severity) for each in (finding, *finding.related)]


def joint_decision(flaws: Sequence[Flaw]) -> Decision | None:
    """For flaws that are now listed as one: the first one's, which also covers those that were hidden one by one."""
    if not flaws or not flaws[0].triage:
        return None
    first, *others = (msgspec.json.decode(flaw.triage, type=Decision) for flaw in flaws if flaw.triage)
    hidden = (mark for each in others if each.triage in _HIDING for mark in (each.mark, *each.related))
    return replace(first, related=(*first.related, *hidden))


def standing(decision: Decision, marks: Sequence[Mark], *, is_found_since: bool) -> Standing:
    """A decision that hides a finding lapses as a dismissal does, and a fix lapses if a later audit disproves it."""
    was = f"Was marked “{LABELS[decision.triage]}”"
    said = f" The note was: {decision.note}" if decision.note else ""
    if decision.triage == "fixed" and is_found_since:
        return Standing("open", f"{was}, but this audit still finds it.{said}")
    if decision.triage in _HIDING:
        judged = [replace(mark, reason=decision.triage) for mark in (decision.mark, *decision.related)]
        if not (covered := dismissals(judged, marks)):
            return Standing("open", f"{was}, but the code on its path has changed, or it has become worse.{said}")
        if len(covered) < len(marks):
            return Standing("open", f"{was}, but one of the findings listed together here is new or changed.{said}")
    return Standing(decision.triage, decision.note)


def decide(store: Store, audit: Audit, listed: Listed, triage: Triage, note: str) -> None:
    """It holds for this audit and the later ones. Earlier ones stay as they were."""
    mark, *related = group_marks(listed.finding)
    decision = Decision(triage, note, int(time.time()), mark, tuple(related))
    with store.audits.editing(listed.project) as ledger:
        standings = {
            place: standing(decision, group_marks(finding), is_found_since=False)
            for place, finding in ledger.sightings_from(audit, listed.flaw)
        }
        ledger.set_triage(listed.flaw, msgspec.json.encode(decision).decode(), standings)
