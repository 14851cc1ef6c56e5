"""What the solver saw, indexed once for all the checks, and the one way to turn it into a `Flaw`.

A piece of code is seen once for each summary of its function, so the same node may come up several times.
"""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from assay.engine.facts import Flaw
from assay.engine.solver.observations import CallSite, Comparison, Operand, Store
from assay.engine.solver.results import Results, site_span
from assay.engine.solver.symbols import Summary
from assay.engine.solver.values import Taint, Value
from assay.engine.specs import schema

if TYPE_CHECKING:
    from assay.engine import ir


class Use(NamedTuple):
    """A call to which a `roles` row applies."""

    site: CallSite
    row: schema.Role

    @property
    def operands(self) -> list[Operand]:
        return self.site.select(self.row.args)

    @property
    def library(self) -> str:
        return self.site.caller.closure.scope.specs.library_of[self.row]


class Evidence:
    """`calls` and `stores` are keyed by the last name of what is called or assigned."""

    def __init__(self, results: Results) -> None:
        self.results, self.program, self.places = results, results.program, results.places
        self.summaries = list(dict.fromkeys(self.program.all_summaries()))
        self.calls: dict[str, list[CallSite]] = defaultdict(list)
        self.stores: dict[str, list[tuple[Summary, Store]]] = defaultdict(list)
        self.comparisons: list[tuple[Summary, Comparison]] = []
        self.exits: list[tuple[Summary, ir.Node, Value]] = []
        self._uses: dict[str, list[Use]] = defaultdict(list)
        self._flaws: dict[tuple[str, str, int, float], Flaw] = {}
        for summary in self.summaries:
            for site in summary.calls:
                self.calls[site.name].append(site)
                for row in roles_of(site):
                    self._uses[row.role].append(Use(site, row))
            for store in summary.stores:
                self.stores[store.name].append((summary, store))
            self.comparisons += [(summary, comparison) for comparison in summary.comparisons]
            self.exits += [(summary, node, value) for node, value in summary.exits]

    def uses(self, role: str) -> list[Use]:
        return self._uses.get(role, [])

    def flaw(
        self,
        rule: str,
        summary: Summary,
        at: int,
        message: str,
        *,
        confidence: float = 0.8,
        taint: Taint | None = None,
        library: str = "",
    ) -> Flaw:
        """A flaw at the span `at` of the code that `summary` describes. `taint` gives it the way that data took there."""
        where, places = summary.closure, self.places
        key = rule, where.module.path, at, confidence
        if key not in self._flaws:
            last = places.step(where, at, "sink", "")
            self._flaws[key] = Flaw(
                **places.place(where.module, at),
                rule=rule,
                function=where.name,
                text=places.text(where.module, at),
                language=where.module.language,
                library=library,
                reason=message,
                message=message,
                confidence=confidence,
                trace=places.trace(taint, last) if taint else (last,),
                routes=self.results.routes([summary]),
            )
        return self._flaws[key]

    def flaw_at(
        self, rule: str, use: Use, message: str, *, confidence: float = 0.8, taint: Taint | None = None
    ) -> Flaw:
        """A flaw at a library's call."""
        site = use.site
        return self.flaw(
            rule, site.caller, site_span(site), message, confidence=confidence, taint=taint, library=use.library
        )


def roles_of(site: CallSite) -> list[schema.Role]:
    """The `roles` rows whose conditions a call meets: those of what is called, or else those for any receiver."""
    known = site.behaviour
    if known and not known.roles and site.receiver:
        known = site.caller.closure.scope.specs.any.member(site.name).behaviour
    return [row for row in known.roles if site.satisfies(row)] if known and known.roles else []
