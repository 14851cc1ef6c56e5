"""Takes a stored report apart into rows, so that no page has to read it whole."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from itertools import count

import msgspec
from msgspec.structs import replace

from assay.agents.usage import Usage
from assay.audit import narration
from assay.audit.report import Decisions, Report
from assay.audit.sifting.marks import Mark, recognise
from assay.events import Decided
from assay.store import Store
from assay.store.audits import Flaw, Sighting, Standing
from assay.tracking.triage import group_marks, joint_decision, standing


class Digest(msgspec.Struct, frozen=True, kw_only=True):
    """An audit of a change has a `base`, and that of one file a `file`. `missed` counts paths not analysed.

    `folded` are the numbers of flaws that were once listed alone, and are here under another.
    """

    incomplete_reasons: tuple[str, ...]
    findings: int
    suppressed: int
    unselected: int
    files: int
    lines: int
    missed: int
    seconds: float
    base: str
    file: str
    models: tuple[str, ...]
    usage: Usage
    decisions: tuple[Decided, ...]
    folded: tuple[int, ...] = ()


def index(store: Store, report: Report, run_id: str) -> None:
    """Each finding is recognised among the flaws that the project has ever had, and takes on that one's triage."""
    started = datetime.fromisoformat(report.run.started).timestamp()
    is_whole = not (report.diff or report.run.file)
    groups = [group_marks(finding) for finding in report.findings]
    with store.audits.editing(report.run.root) as ledger:
        flaws = ledger.flaws()
        known, numbers = _recognised(flaws, [mark for marks in groups for mark in marks]), count(len(flaws))
        sightings, added, changed, folded = [], {}, {}, list[int]()
        for finding, marks in zip(report.findings, groups, strict=True):
            text, held = msgspec.json.encode(marks[0]).decode(), Standing()
            met = [known[mark.id] for mark in marks if mark.id in known]
            flaw = met[0] if met else Flaw(next(numbers), text, None)
            if not met:
                added[flaw.number] = text
            elif flaw.mark != text:
                changed[flaw.number] = text
            folded += (each.number for each in met[1:])
            if decision := joint_decision(met):
                held = standing(decision, marks, is_found_since=started >= decision.at)
            sightings.append(Sighting(finding, flaw.number, held))
        ledger.add_flaws(added)
        ledger.remark_flaws(changed if is_whole else {})
        digest, outline = msgspec.to_builtins(_digest(report, folded)), msgspec.json.encode(_outline(report)).decode()
        ledger.add_audit(run_id, sightings, started=started, is_whole=is_whole, digest=digest, outline=outline)


def _recognised(flaws: Sequence[Flaw], marks: Sequence[Mark]) -> dict[str, Flaw]:
    """By the id of the finding."""
    known = [replace(msgspec.json.decode(flaw.mark, type=Mark), id=str(at)) for at, flaw in enumerate(flaws)]
    return {key: flaws[int(mark.id)] for key, mark in recognise(known, marks).items()}


def _digest(report: Report, folded: Sequence[int]) -> Digest:
    taken = report.decisions
    decisions = [*map(narration.of_coverage, taken.d2), narration.of_triage(taken.d3)]
    return Digest(
        incomplete_reasons=report.incomplete_reasons,
        findings=len(report.findings),
        suppressed=len(report.suppressed),
        unselected=report.unselected,
        files=report.coverage.files_scanned,
        lines=report.coverage.lines_scanned,
        missed=len(report.coverage.missed),
        seconds=report.run.seconds,
        base=report.diff.base if report.diff else "",
        file=report.run.file or "",
        models=tuple(dict.fromkeys(report.run.models.values())),
        usage=report.usage,
        decisions=(narration.of_budget(taken.d1), *decisions) if taken.d1 else (),
        folded=tuple(folded),
    )


def _outline(report: Report) -> Report:
    """With the findings gone, `findings_unverified` must count only those that were never listed."""
    listed = sum(finding.verdict == "uncertain" for finding in report.findings)
    coverage = replace(report.coverage, findings_unverified=report.coverage.findings_unverified - listed)
    return replace(report, findings=(), decisions=Decisions(), coverage=coverage)
