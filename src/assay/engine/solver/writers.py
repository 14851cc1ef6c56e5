"""Which of the stores into a shared field a trace should start from."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec.structs import replace

from assay.engine import threats
from assay.engine.solver.observations import Store
from assay.engine.solver.symbols import Cell, Closure, Summary
from assay.engine.solver.taints import Taint


class Writers:
    """A field holds one piece of input for all that were stored in it. The store nearest to a reader suits it best."""

    def __init__(self, stores: Mapping[str, list[tuple[Summary, Store]]]) -> None:
        self._stores = stores
        self._of_input: dict[str, list[tuple[str, Store, Closure]]] = {}

    def _stores_of_input(self, field: str) -> list[tuple[str, Store, Closure]]:
        """Each with its target as it is written."""
        if field not in self._of_input:
            self._of_input[field] = [
                (summary.closure.scope.spelling(store.at).partition("=")[0].strip(), store, summary.closure)
                for summary, store in self._stores.get(field, ())
                if any(taint.origin == "remote" for taint in store.value.taints)
            ]
        return self._of_input[field]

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
        stores = self._stores_of_input(cell.name)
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
