"""What a person decided about a flaw, and what that means for each later sighting of it."""

from __future__ import annotations

import time

import msgspec
from msgspec.structs import replace

from assay.audit.sifting.baseline import dismissals
from assay.audit.sifting.marks import Mark, mark_of_reported
from assay.store import Store
from assay.store.audits import Audit, Standing, Triage
from assay.store.findings import Listed

LABELS: dict[Triage, str] = {
    "open": "Open",
    "confirmed": "Confirmed",
    "false_positive": "False positive",
    "wont_fix": "Won't fix",
    "fixed": "Fixed",
}


class Decision(msgspec.Struct, frozen=True):
    """`mark` is the finding as it was when it was judged. `at` is in whole seconds, as the start of an audit is."""

    triage: Triage
    note: str
    at: int
    mark: Mark


def standing(decision: Decision, mark: Mark, *, is_found_since: bool) -> Standing:
    """A decision that hides a finding lapses as a dismissal does, and a fix lapses if a later audit disproves it."""
    was = f"Was marked “{LABELS[decision.triage]}”"
    said = f" The note was: {decision.note}" if decision.note else ""
    if decision.triage == "fixed" and is_found_since:
        return Standing("open", f"{was}, but this audit still finds it.{said}")
    hides = decision.triage in ("false_positive", "wont_fix")
    if hides and not dismissals([replace(decision.mark, reason=decision.triage)], [mark]):
        return Standing("open", f"{was}, but the code on its path has changed, or it has become worse.{said}")
    return Standing(decision.triage, decision.note)


def decide(store: Store, audit: Audit, listed: Listed, triage: Triage, note: str) -> None:
    """It holds for this audit and the later ones. Earlier ones stay as they were."""
    decision = Decision(triage, note, int(time.time()), mark_of_reported(listed.finding))
    with store.audits.editing(listed.project) as ledger:
        standings = {
            place: standing(decision, mark_of_reported(finding), is_found_since=False)
            for place, finding in ledger.sightings_from(audit, listed.flaw)
        }
        ledger.set_triage(listed.flaw, msgspec.json.encode(decision).decode(), standings)
