"""Takes findings up the ladder: L2 where a function trips the canary, and L3 where the application does."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import TypeAlias

from msgspec.structs import replace

from assay.audit.decisions import TriageDecision
from assay.audit.proof.harness import Harness
from assay.audit.proof.inside.oracles import ORACLES
from assay.audit.proof.planning import plan, runtime_of
from assay.audit.proof.runner import Runner
from assay.audit.proof.sandbox import Unverifiable
from assay.audit.state import AuditRunState
from assay.config import Settings
from assay.engine.facts import EntryPoint
from assay.events import Listener, Progress
from assay.findings import Finding, Place, Proof

Writer: TypeAlias = Callable[[Finding, Proof], Harness | None]
"""Gives another harness for a finding, from how the last attempt ended."""

_PROVEN_CONFIDENCE = 0.99


class Ladder:
    """`sources` holds the audited files by path."""

    def __init__(
        self, root: Path, sources: Mapping[str, bytes], settings: Settings, writer: Writer | None = None
    ) -> None:
        self._sources, self._start, self._writer = sources, settings.start, writer
        self._runner = Runner(root, settings.python, settings.node)

    def has_oracle(self, finding: Finding) -> bool:
        return finding.rule in ORACLES

    def climb(self, state: AuditRunState, triage: Sequence[TriageDecision], notify: Listener) -> list[TriageDecision]:
        """Tries each finding that D3 sent here, and gives back all that are left for the judge."""
        sent = [each.input.finding_id for each in triage if each.verify_tier == "ladder_L2L3"]
        confirmed = set()
        for done, key in enumerate(sent):
            notify(Progress("verification", done, len(sent)))
            ruling = state.rulings[key]
            if ruling.finding and not ruling.finding.proof:
                finding = self.prove(ruling.finding, state.recon.entry_points)
                state.rulings[key] = replace(ruling, finding=finding)
                if finding.verdict == "confirmed":
                    confirmed.add(key)
        return [each for each in triage if each.input.finding_id not in confirmed]

    def prove(self, finding: Finding, entry_points: Sequence[EntryPoint]) -> Finding:
        """A failed proof refutes nothing, so it leaves the verdict as it was."""
        try:
            proof = self._best_proof(finding, entry_points)
        except Unverifiable as error:
            proof = Proof(outcome="not-run", detail=str(error))
        if proof.outcome != "reproduced":
            fidelity = "unverifiable" if proof.outcome == "not-run" else finding.fidelity
            return replace(finding, proof=proof, fidelity=fidelity)
        return replace(
            finding,
            proof=proof,
            verdict="confirmed",
            fidelity="proven-exploited",
            level="L2" if proof.harness.get("function") else "L3",
            confidence=_PROVEN_CONFIDENCE,
            needs_review=False,
            disputed="",
        )

    def _best_proof(self, finding: Finding, entry_points: Sequence[EntryPoint]) -> Proof:
        if not self.has_oracle(finding):
            raise Unverifiable("There is no oracle for this class of flaw.")
        self._runner.check()
        best = Proof(outcome="not-run", detail="No harness could be built. For a route, give --start.")

        def harnesses() -> Iterator[Harness]:
            yield from plan(finding, entry_points, self._sources, self._start)
            if self._writer and (written := self._writer(finding, best)):
                yield written

        for harness in harnesses():
            try:
                best = self._runner.run(harness, finding.rule, _witness(finding, harness))
            except Unverifiable as error:
                best = replace(best, detail=str(error)) if best.outcome == "not-run" else best
            if best.outcome == "reproduced":
                return best
        if best.control_status >= HTTPStatus.BAD_REQUEST:
            return replace(best, detail=f"{best.detail} Even a harmless input got status {best.control_status}.")
        return best


def _witness(finding: Finding, harness: Harness) -> Place | None:
    """The sink or, where that is in a template, the last step before it that the runtime can watch."""
    places = (finding, *reversed(finding.trace))
    return next((place for place in places if runtime_of(place.file) == harness.runtime), None)
