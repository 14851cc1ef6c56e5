"""The words that every format of a review shares."""

from __future__ import annotations

from collections.abc import Iterator

from assay.review.report import Conclusion, Ending, Objection, Point, Review

ENDINGS: dict[Ending, str] = {
    "converged": "The reviewers converged.",
    "single_round": "This review has one round.",
    "oscillation": "The list went back and forth, so the last round stands.",
    "drift_terminated": "The review was ended because it kept drifting from its goal.",
    "overridden_by_user": "The reviewers did not converge, and the user accepted the list.",
    "degraded": "The reviewers did not converge, so the last round stands.",
    "error": "The reviewers could not be heard.",
    "unfinished": "The review is not finished.",
    "skipped": "Nothing was reviewed.",
}


def place(item: Point | Objection) -> str:
    return f"{item.scope}:{item.line}" if item.line else item.scope


def flags(conclusion: Conclusion, review: Review) -> Iterator[str]:
    if conclusion.conflicted:
        yield "conflicted"
    if conclusion.disputed:
        yield "disputed"
    if all(review.drift_metrics.labels.get(point.id) == "off-topic" for point in conclusion.variants):
        yield "off-topic"
