"""What specs may say that a call `does`. Each takes the call and its chosen operands, and may decline with None."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from assay.engine.solver import guards
from assay.engine.solver.frame import Frame
from assay.engine.solver.observations import CallSite, Operand
from assay.engine.solver.values import Value
from assay.engine.specs import schema

Builtin: TypeAlias = Callable[[Frame, CallSite, list[Operand]], Value | None]
_B = TypeVar("_B", bound=Builtin)
TABLE: dict[str, tuple[int, Builtin]] = {}


def does(name: schema.Operation, operands: int) -> Callable[[_B], _B]:
    """Register what `name` means. It needs at least so many operands."""

    def register(builtin: _B) -> _B:
        TABLE[name] = operands, builtin
        return builtin

    return register


def run(frame: Frame, site: CallSite, row: schema.Builtin) -> Value | None:
    needed, builtin = TABLE[row.does]
    operands = site.select(row.args)
    if row.negated and row.does == "assert":
        operands = [Operand(guards.negated(value), node) for value, node in operands]
    result = builtin(frame, site, operands) if len(operands) >= needed else None
    return guards.negated(result) if result and row.negated else result
