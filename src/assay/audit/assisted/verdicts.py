"""From the judges' votes to a finding's verdict."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import median_high

from msgspec.structs import replace

from assay.audit.assisted import confidence
from assay.audit.assisted.answers import Refutation, Vote
from assay.audit.assisted.code import Span
from assay.engine.secrets import mask
from assay.findings import SEVERITIES, Finding, Severity


def decide(
    finding: Finding, votes: Sequence[Vote], seats: int, locate: Callable[[Refutation | None], Span | None]
) -> Finding:
    """A majority is of the `seats`, so a vote that failed or abstained counts for neither side."""
    upheld = [vote for vote in votes if vote.verdict == "real"]
    against = [vote for vote in votes if vote.verdict == "false_positive"]
    minor = [vote for vote in votes if vote.verdict == "minor"]
    if _may_be_minor(finding) and minor and 2 * len(minor + against) > seats:
        reasoning = f"Judged to be minor. {mask(minor[0].reasoning)}"
        return replace(finding, verdict="uncertain", confidence=confidence.MINOR, reasoning=reasoning)
    if not _may_be_minor(finding):
        upheld += [vote.model_copy(update={"severity": "low"}) for vote in minor]
    if 2 * len(upheld) > seats:
        return replace(
            finding,
            verdict="likely",
            severity=_severity(finding, upheld),
            confidence=max(confidence.judged(len(upheld), seats), finding.confidence if not against else 0),
            reasoning=mask(upheld[0].reasoning) if finding.reasoning == finding.message else finding.reasoning,
        )
    low = confidence.judged(len(upheld), seats)
    if finding.needs_review:
        if len(against) == seats:
            return replace(finding, verdict="false_positive", confidence=low, reasoning=mask(against[0].reasoning))
        return replace(finding, verdict="uncertain", confidence=low)
    refuting = [
        (vote, vote.refutation, span) for vote in against if vote.refutation and (span := locate(vote.refutation))
    ]
    if 2 * len(refuting) > seats:
        vote, refutation, span = refuting[0]
        reasoning = f"Refuted by {refutation.reason.replace('_', ' ')} at {span.file}:{span.line}. {vote.reasoning}"
        return replace(finding, verdict="false_positive", confidence=low, reasoning=mask(reasoning))
    if against:
        argument = mask(against[0].reasoning).strip() or "The judge gave no argument."
        return replace(finding, confidence=confidence.doubted(finding.confidence), disputed=argument)
    return finding


def _may_be_minor(finding: Finding) -> bool:
    """The word needs no quote, so it cannot unlist an engine's flow, or a check's finding above `medium`."""
    return finding.needs_review or (finding.level == "L0" and finding.severity in ("low", "medium"))


def _severity(finding: Finding, votes: Sequence[Vote]) -> Severity:
    """The judges' middle choice. It lowers an engine's finding by one step at most, as that needs no quote."""
    own = SEVERITIES.index(finding.severity)
    chosen = median_high(SEVERITIES.index(vote.severity) if vote.severity else own for vote in votes)
    return SEVERITIES[chosen if finding.needs_review else max(chosen, own - 1)]
