"""Figures computed from outcomes. Every rate is a percentage."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import mean

from msgspec import Struct

from assay.findings import SEVERITIES
from assay.scoreboard.outcomes import Outcome, percent

_BANDS = (0.0, 0.4, 0.6, 0.8, 0.9, 1.0)


class Accuracy(Struct, frozen=True, kw_only=True):
    """F3 weighs recall nine times as much as precision."""

    tp: int
    fp: int
    fn: int
    precision: float
    recall: float
    f1: float
    f3: float


class SeverityAgreement(Struct, frozen=True, kw_only=True):
    """Over the `compared` hits whose label has a severity."""

    compared: int
    exact: float
    within_one: float


class Band(Struct, frozen=True, kw_only=True):
    """The findings with a confidence from `low` up to `high`. Well calibrated, the two percentages are close."""

    low: float
    high: float
    findings: int
    confidence: float
    precision: float


def accuracy(outcomes: Iterable[Outcome]) -> Accuracy:
    kinds = Counter(outcome.kind for outcome in outcomes)
    tp, fp, fn = kinds["hit"], kinds["extra"], kinds["miss"]

    def f_score(beta: int) -> float:
        weighted = (1 + beta**2) * tp
        return percent(weighted, weighted + beta**2 * fn + fp)

    precision, recall = percent(tp, tp + fp), percent(tp, tp + fn)
    return Accuracy(tp=tp, fp=fp, fn=fn, precision=precision, recall=recall, f1=f_score(1), f3=f_score(3))


def accuracy_by_cwe(outcomes: Iterable[Outcome]) -> dict[int, Accuracy]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.cwe].append(outcome)
    return {cwe: accuracy(groups[cwe]) for cwe in sorted(groups)}


def severity_agreement(outcomes: Iterable[Outcome]) -> SeverityAgreement | None:
    gaps = [
        abs(SEVERITIES.index(outcome.severity) - SEVERITIES.index(outcome.labelled_severity))
        for outcome in outcomes
        if outcome.severity and outcome.labelled_severity
    ]
    if not gaps:
        return None
    exact, near = (percent(sum(gap <= most for gap in gaps), len(gaps)) for most in (0, 1))
    return SeverityAgreement(compared=len(gaps), exact=exact, within_one=near)


def calibration(outcomes: Sequence[Outcome]) -> tuple[Band, ...]:
    bands = defaultdict(list)
    for outcome in outcomes:
        if outcome.confidence is not None:
            bands[bisect_right(_BANDS[1:-1], outcome.confidence)].append((outcome.confidence, outcome.kind == "hit"))
    return tuple(
        Band(
            low=_BANDS[index],
            high=_BANDS[index + 1],
            findings=len(band),
            confidence=percent(mean(confidence for confidence, _ in band), 1),
            precision=percent(sum(hit for _, hit in band), len(band)),
        )
        for index, band in sorted(bands.items())
    )
