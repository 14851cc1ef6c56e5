"""Every confidence that a model has a part in. The scoreboard's calibration shows whether precision rises with it."""

from __future__ import annotations

from assay.audit.assisted.answers import Certainty

_STATED: dict[Certainty, float] = {"high": 0.85, "medium": 0.6, "low": 0.35}
MINOR = 0.35
"""Of a finding that is true, and that the judges put under the bar."""
_DOUBTED = 0.5
_UNSURE = (0.4, 0.8)


def stated(certainty: Certainty) -> float:
    """Of a finding that only Analysis vouches for."""
    return _STATED[certainty]


def agreed(engine: float, certainty: Certainty) -> float:
    return max(engine, stated(certainty))


def doubted(engine: float) -> float:
    """Of an engine's finding that Analysis does not see, or that the judges dispute."""
    return min(engine, _DOUBTED)


def needs_three_votes(confidence: float) -> bool:
    return _UNSURE[0] <= confidence <= _UNSURE[1]


def judged(real: int, votes: int) -> float:
    if real == votes:
        return 0.95 if votes >= 3 else 0.85
    return 0.7 if 2 * real > votes else 0.35 if real else 0.1
