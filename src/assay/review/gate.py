"""Whether the earlier checkpoints of a change allow a later one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from assay.review.archive import Archive
from assay.review.settings import ReviewSettings

BEFORE_MERGE = ("post_brainstorm", "post_spec", "post_planning", "mid_implementation", "post_implementation")
_PASSES = ("PASS", "PASS_WITH_WARNINGS")


def has_passed(archive: Archive, checkpoint: str) -> bool:
    return any(complete and verdict in _PASSES for verdict, complete in archive.verdicts(checkpoint))


def gaps(archive: Archive, policy: ReviewSettings, required: Iterable[str]) -> Iterator[str]:
    """What stands in the way of a merge. An incomplete review opens no gate, but its FAIL still closes one."""
    for name in required:
        blocks = name in policy.blocking
        verdicts = [
            verdict
            for verdict, complete in archive.verdicts(name)
            if (complete and verdict in _PASSES) or (verdict == "FAIL" and (complete or blocks))
        ]
        if not verdicts:
            yield f"{name} has no complete report"
        elif blocks and verdicts[-1] == "FAIL":
            yield f"{name} last ended in FAIL"
