"""Verification by a model: one vote on each finding, and three where one is not enough."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from assay.agents.session import Session
from assay.audit.assisted import confidence, verdicts
from assay.audit.assisted.answers import Vote
from assay.audit.assisted.batches import Question
from assay.audit.assisted.code import Span
from assay.audit.assisted.desk import Desk, Round
from assay.audit.assisted.planner import Planner
from assay.audit.assisted.reclassing import other_classes, reclassed
from assay.audit.assisted.refutation import Refutations
from assay.audit.assisted.twins import Twins
from assay.audit.decisions import Depth, TriageDecision
from assay.audit.folding import ACCESS
from assay.audit.report import Redispatch
from assay.audit.state import NOT_REACHED, AuditRunState
from assay.engine.languages import TEMPLATE, language_of
from assay.engine.secrets import mask
from assay.findings import Finding

_ATTEMPTS = 2
_MAX_FILES = 3
_COMMENTED = ACCESS | {"hardcoded-secret", "csrf", "missing-throttling"}
_IN_A_COMMENT = "No judge ruled on it, since it is in a comment."


class Judge:
    def __init__(self, state: AuditRunState, planner: Planner, session: Session, depth: Depth) -> None:
        self._state, self._questions, self._depth = state, planner.questions, depth
        role = planner.judge
        self._code, self._commented = role.slicer.code, planner.analyst.slicer.code
        self._reported: list[Finding] = []
        self._refutations = Refutations(self._code, planner.bare_code, planner.graph)
        self._twins = Twins(self._code, planner.graph)
        self._desk = Desk(
            session,
            role,
            "verification",
            Vote,
            lambda batch: role.prompt(batch, self._reported),
            self._is_sound,
            remarks=self._remarks,
        )
        # One context cannot vote independently of itself.
        self._most_seats = 1 if role.choice.is_host else 3

    def verify(self, triage: Sequence[TriageDecision]) -> None:
        """With no proof to try, the ladder comes here too. Findings in files that agents may not read are left."""
        state, last_look = self._state, bool(self._state.bus)
        wanted = (state.rulings[each.input.finding_id].finding for each in triage if each.verify_tier != "static_only")
        findings = {found.id: found for found in wanted if found and self._code.lines(found.file)}
        for key in [key for key, found in findings.items() if self._is_in_a_comment(found)]:
            self._pass_over(findings.pop(key))
        sections = state.sections.values()
        questions = [
            self._questions.finding(
                found, self._depth, [part for part in sections if part.about == key], last_look=last_look
            )
            for key, found in findings.items()
        ]
        state.unjudged |= dict.fromkeys(findings, NOT_REACHED)
        votes: dict[str, dict[int, Vote]] = {key: {} for key in findings}
        try:
            self._poll(questions, (0,), votes)
            unsure = [each for each in questions if self._seats(findings[each.id], votes[each.id], last_look) > 1]
            self._poll(unsure, (1, 2), votes)
        finally:
            for key, found in findings.items():
                self._conclude(found, votes[key], last_look)

    def _is_in_a_comment(self, finding: Finding) -> bool:
        span = Span(finding.file, finding.line, finding.end_line)
        part = slice(finding.column - 1, finding.end_column - 1) if span.line == span.end_line else slice(None)
        shown, written = self._code.text(span), self._commented.text(span)
        # A column may count bytes, so it is trusted only where those are characters.
        if written.isascii():
            shown, written = shown[part], written[part]
        return bool(written.strip()) and not shown.strip()

    def _pass_over(self, finding: Finding) -> None:
        """The judge is shown no comment. An engine's finding stays as it is, and a model's is listed if a comment can
        do that harm: any may hold a secret or a protection that was switched off, and a page's is sent.
        """
        if finding.needs_review and (finding.rule in _COMMENTED or language_of(finding.file) == TEMPLATE):
            listed = replace(finding, verdict="likely", reasoning=f"{finding.reasoning} {_IN_A_COMMENT}")
            self._state.rulings[finding.id] = replace(self._state.rulings[finding.id], finding=listed)

    def _standing(self, votes: dict[str, dict[int, Vote]]) -> Iterator[Finding]:
        """The findings that are listed or may yet be, by the votes of the rounds that have ended."""
        for finding in self._state.findings:
            cast = votes.get(finding.id, {})
            if cast and len(cast) == self._seats(finding, cast, last_look=False):
                verdict = self._decided(finding, cast, len(cast)).verdict
                if cast[0].verdict == "need_context" or verdict not in ("uncertain", "false_positive"):
                    yield finding
            elif finding.verdict != "uncertain" or finding.id in self._state.unjudged:
                yield finding

    def _decided(self, finding: Finding, votes: dict[int, Vote], seats: int) -> Finding:
        cast = [votes[seat] for seat in sorted(votes)]
        return verdicts.decide(finding, cast, seats, partial(self._refutations.locate, finding))

    def _poll(self, questions: Sequence[Question], seats: Sequence[int], votes: dict[str, dict[int, Vote]]) -> None:
        for attempt in range(1, _ATTEMPTS + 1):
            rounds = [
                Round[Vote]([one for one in questions if seat not in votes[one.id]], seat, attempt) for seat in seats
            ]
            if not any(each.questions for each in rounds):
                return
            self._reported = list(self._standing(votes))
            try:
                self._desk.hold(*rounds)
            finally:
                for each in rounds:
                    self._state.files_read |= each.files_read
                    self._state.unjudged |= each.setbacks
                    for key in filter(each.is_settled, each.rulings):
                        votes[key][each.vote] = each.rulings[key]

    def _seats(self, finding: Finding, votes: dict[int, Vote], last_look: bool) -> int:
        first = votes.get(0)
        if first is None or (first.verdict == "need_context" and not last_look):
            return 1
        would_dismiss = first.verdict in ("false_positive", "minor") and not finding.needs_review
        return self._most_seats if would_dismiss or confidence.needs_three_votes(finding.confidence) else 1

    def _conclude(self, finding: Finding, votes: dict[int, Vote], last_look: bool) -> None:
        state, seats = self._state, self._seats(finding, votes, last_look)
        if not votes:
            return
        if votes[0].verdict == "need_context" and not last_look:
            state.bus.append(
                Redispatch(finding_id=finding.id, files=self._files(votes[0]), question=mask(votes[0].reasoning))
            )
            return
        cast = [votes[seat] for seat in sorted(votes)]
        decided = self._decided(finding, votes, seats)
        state.rulings[finding.id] = replace(state.rulings[finding.id], reason=decided.reasoning, finding=decided)
        named = [
            self._twins.find(finding, vote.same_as, state.findings, is_minor=vote.verdict == "minor")
            for vote in cast
            if vote.same_as
        ]
        twin = next((key for key in named if key and 2 * named.count(key) > seats), None)
        if other := twin or state.same_as.get(finding.id) or reclassed(state, decided, cast, seats):
            state.same_as[finding.id] = other
        if len(votes) == seats:
            del state.unjudged[finding.id]

    def _remarks(self, question: Question, vote: Vote) -> Iterator[str]:
        finding = self._state.rulings[question.id].finding
        assert finding
        refutation = None if finding.needs_review else vote.refutation
        if refutation and (why := self._refutations.objection(finding, refutation)):
            yield f"the refutation does not count, as {why}. Left so, the finding stays, marked as disputed"
        if vote.rule and vote.rule not in (finding.rule, *(kindred := other_classes(finding))):
            yield f"its class can be changed to {' or '.join(kindred) or 'no other'}. Left so, the class stays"
        findings, is_minor = self._state.findings, vote.verdict == "minor"
        if vote.same_as and (why := self._twins.objection(finding, vote.same_as, findings, is_minor=is_minor)):
            yield f"`same_as` does not count, as {why}. Left so, the finding is listed on its own"

    def _is_sound(self, _: Question, vote: Vote) -> bool:
        return vote.verdict != "need_context" or bool(self._files(vote))

    def _files(self, vote: Vote) -> tuple[str, ...]:
        named = dict.fromkeys(map(posixpath.normpath, vote.files or ()))
        return tuple(filter(self._code.lines, named))[:_MAX_FILES]
