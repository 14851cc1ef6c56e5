"""Merges points into conclusions, whatever their order or wording."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from typing import get_args

from assay.review.report import Conclusion, Kind, Point, Severity

weight = get_args(Severity).index
_kind_weight = get_args(Kind).index


def merge(points: Iterable[Point]) -> tuple[Conclusion, ...]:
    """One conclusion for each category and scope, gravest first."""
    groups = defaultdict(list)
    for point in sorted(points, key=gravity):
        groups[point.category, point.scope].append(point)
    merged = map(_conclusion, groups.values())
    return tuple(sorted(merged, key=lambda each: (-weight(each.severity), each.scope, each.category)))


def points_of(conclusions: Iterable[Conclusion]) -> list[Point]:
    return [point for conclusion in conclusions for point in conclusion.variants]


def gravity(point: Point) -> tuple[int, int, str]:
    """Sorts the gravest first, and then the oldest."""
    return -weight(point.severity), -_kind_weight(point.type), point.id


def _conclusion(points: list[Point]) -> Conclusion:
    first = points[0]
    kind = max((point.type for point in points), key=_kind_weight)
    name = f"{first.category}:{first.scope}:{first.severity}:{kind}"
    return Conclusion(
        id=hashlib.sha256(name.encode()).hexdigest()[:8],
        type=kind,
        severity=first.severity,
        category=first.category,
        scope=first.scope,
        summary=first.summary,
        found_by=tuple(sorted({role for point in points for role in point.found_by})),
        conflicted=len({point.stance for point in points}) > 1 or any(point.contested for point in points),
        variants=tuple(points),
    )
