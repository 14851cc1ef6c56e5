"""The last segment of a path is a file's name, whether the path was split or cut to get it."""

from __future__ import annotations

from assay.engine import ir, threats
from assay.engine.solver.frame import Frame
from assay.engine.solver.taints import Taint
from assay.engine.solver.values import Flag, Value, map_taints

SEGMENTS = Flag("segments", inherited=False)
"""Marks the list of a path's segments."""
LAST_SEPARATOR = Flag("last-separator", inherited=False)
"""Marks the position of a path's last slash or dot, and the one after it."""


def is_last(node: ir.Node) -> bool:
    """Whether an element is picked as in `parts[parts.length - 1]`."""
    match node:
        case ir.Index(key=ir.Op(op="-", operands=[_, ir.Const(value=1)])):
            return True
    return False


def as_name(frame: Frame, segment: Value, at: int) -> Value:
    def name(taint: Taint) -> tuple[Taint]:
        after = taint.derive(at, frame.closure, "cleaned", taint.mask & ~threats.PATHS)
        after.hidden |= taint.mask & threats.PATHS
        return (after,)

    return map_taints(segment, name)
