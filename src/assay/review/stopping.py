"""When a review stops, and with what result. These are pure functions of its rounds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from msgspec.structs import replace

from assay.review.conclusions import merge, points_of
from assay.review.report import Conclusion, Ending, Mode, Round, Verdict

Decision: TypeAlias = Literal[
    "continue", "refocus", "exhausted", "converged", "single_round", "oscillation", "drift_terminated", "error"
]


@dataclass(frozen=True, kw_only=True)
class Rules:
    mode: Mode
    team_size: int
    max_rounds: int
    warn_threshold: float
    refocus_threshold: float

    def has_quorum(self, answered: int) -> bool:
        return 2 * answered > self.team_size

    def warns(self, ratio: float | None) -> bool:
        return ratio is not None and ratio >= self.warn_threshold


def decide(history: Sequence[Round], rules: Rules) -> Decision:
    """What follows the last round of `history`, which holds the void rounds too."""
    last = history[-1]
    if last.void:
        if len(history) > 1 and history[-2].void:
            return "error"
        return "refocus" if last.is_refocus else "continue"
    if rules.max_rounds == 1:
        return "single_round"
    rounds = held(history)
    has_room = len(rounds) < rules.max_rounds
    # A failed check has no ratio, so it neither adds to a run of triggers nor ends one.
    triggers = [each.drift_ratio >= rules.refocus_threshold for each in rounds if each.drift_ratio is not None]
    if last.drift_ratio is not None and triggers[-1]:
        if triggers[-2:] == [True, True]:
            return "drift_terminated"
        if has_room:
            return "refocus"
    if len(rounds) > 1 and _has_converged(rounds[-2], last, rules):
        return "converged"
    keys = [each.keys for each in rounds if not each.is_refocus]
    if not last.is_refocus and len(keys) > 2 and keys[-1] == keys[-3] != keys[-2]:
        return "oscillation"
    return "continue" if has_room else "exhausted"


def _has_converged(before: Round, last: Round, rules: Rules) -> bool:
    return (
        last.keys == before.keys
        and rules.has_quorum(len(set(before.answered) & set(last.answered)))
        and set(last.votes.values()) == {"PASS"}
        and not last.open_objections
        and not (rules.mode == "convergence" and rules.warns(last.drift_ratio))
    )


def held(history: Sequence[Round]) -> list[Round]:
    return [each for each in history if not each.void]


def result(history: Sequence[Round], ending: Ending) -> tuple[Conclusion, ...]:
    """The last list. After an oscillation, what fell off it without a withdrawal comes back as disputed."""
    last = history[-1].conclusions
    if ending != "oscillation":
        return last
    points = points_of(last)
    settled = {point.id for point in points} | {gone.point.id for each in history for gone in each.withdrawals}
    before = [each for each in held(history) if not each.is_refocus][-2]
    lapsed = [point for point in points_of(before.conclusions) if point.id not in settled]
    return tuple(replace(each, disputed=each.key not in history[-1].keys) for each in merge([*points, *lapsed]))


def shortfall(history: Sequence[Round], ending: Ending, rules: Rules) -> str | None:
    """Why the review cannot be relied on to have found what there is, if that is so."""
    last = history[-1]
    causes = "; ".join(f"{role}: {cause}" for role, cause in last.skipped.items())
    if ending == "unfinished":
        return "The review has not reached its end. If it was stopped, run it again to go on from here."
    if ending == "error":
        return f"No reviewer answered in two rounds running ({causes})."
    if not rules.has_quorum(len(last.answered)):
        return f"Only {len(last.answered)} of {rules.team_size} reviewers answered the last round ({causes})."
    return None


def verdict(history: Sequence[Round], ending: Ending, rules: Rules) -> Verdict:
    severities = {each.severity for each in result(history, ending)}
    severities |= {each.severity for each in history[-1].open_objections}
    if "critical" in severities or ending == "drift_terminated":
        return "FAIL"
    if shortfall(history, ending, rules):
        return "INCOMPLETE"
    return "PASS_WITH_WARNINGS" if "major" in severities else "PASS"
