"""Which of the stores into a shared field a trace should start from."""

from __future__ import annotations

from functools import cached_property

from msgspec.structs import replace

from assay.engine import threats
from assay.engine.solver.observations import Store
from assay.engine.solver.program import Program
from assay.engine.solver.symbols import Cell, Closure
from assay.engine.solver.taints import Taint


class Writers:
    """A field holds one piece of input for all that were stored in it. The store nearest to a reader suits it best."""

    def __init__(self, program: Program) -> None:
        self._program = program

    @cached_property
    def _stores(self) -> dict[str, list[tuple[str, Store, Closure]]]:
        """The stores of input by the field's name, each with its target as it is written."""
        found: dict[str, list[tuple[str, Store, Closure]]] = {}
        for summary in self._program.all_summaries():
            for store in summary.stores:
                if any(taint.origin == "remote" for taint in store.value.taints):
                    target = summary.closure.scope.spelling(store.at).partition("=")[0].strip()
                    found.setdefault(store.name, []).append((target, store, summary.closure))
        return found

    def nearest(self, taint: Taint, rule: str, sink: Closure) -> Taint:
        """`taint`, by way of the nearest store that is written like the one it came through."""
        later: list[Taint] = []
        kept = taint
        while kept.parent and kept.role != "stored":
            later.append(kept)
            kept = kept.parent
        cell = kept.identity[0]
        if type(cell) is not Cell or not kept.parent or kept.origin != "remote":
            return taint
        stores = self._stores.get(cell.name, [])
        targets = {target for target, _, where in stores if where.function is kept.where.function}
        readers = dict.fromkeys((sink.scope, *(one.where.scope for one in later)))
        wanted = threats.at_sink(rule) & taint.mask
        options = [
            (one, where)
            for target, store, where in stores
            for one in store.value.taints
            if target in targets and one.origin == "remote" and one.mask & wanted and one.mask & threats.PLAUSIBLE
        ]
        best, _ = max(
            [(kept.parent, kept.where), *options],
            key=lambda option: max(reader.closeness(option[1].scope)[0] for reader in readers),
        )
        if best is kept.parent:
            return taint
        chain = replace(kept, parent=best)
        for step in reversed(later):
            chain = replace(step, parent=chain)
        return chain
