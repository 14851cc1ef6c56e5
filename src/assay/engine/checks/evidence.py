"""What the solver saw, indexed once for all the checks, and the one way to turn it into a `Flaw`.

A piece of code is seen once for each summary of its function, so the same node may come up several times.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from assay.engine import ir, secrets
from assay.engine.checks.settings import Settings
from assay.engine.checks.surroundings import Surroundings
from assay.engine.facts import Flaw
from assay.engine.solver.observations import CallSite, Comparison, Operand
from assay.engine.solver.places import MAX_LINE, MAX_TEXT
from assay.engine.solver.results import Results, site_span
from assay.engine.solver.symbols import Summary
from assay.engine.solver.taints import Taint
from assay.engine.specs import schema
from assay.engine.specs.table import Behaviour
from assay.findings import Step

SURE = 0.4
"""A flaw with less confidence is listed as uncertain."""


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
    """`calls` is keyed by the last name of what is called.

    Specs describe the calls in `described`. Those in `internal` pass arguments to the project's own functions.
    """

    def __init__(self, results: Results) -> None:
        self.results, self.program, self.places = results, results.program, results.places
        self.surroundings = Surroundings()
        self.summaries = list(dict.fromkeys(self.program.all_summaries()))
        self.calls: dict[str, list[CallSite]] = defaultdict(list)
        self.described: dict[Behaviour, list[CallSite]] = defaultdict(list)
        self.internal: list[CallSite] = []
        self.with_keywords: list[CallSite] = []
        self._sinks: dict[str, list[CallSite]] = {}
        self.comparisons: list[tuple[Summary, Comparison]] = [
            (summary, comparison) for summary in self.summaries for comparison in summary.comparisons
        ]
        self._uses: dict[str, list[Use]] = defaultdict(list)
        self._documents: dict[str, tuple[str, list[int]]] = {}
        self._flaws: dict[tuple[str, str, int, float], Flaw] = {}
        self._found_in: dict[tuple[str, int, str], set[Summary]] = defaultdict(set)
        for summary in self.summaries:
            for site in summary.calls:
                self.calls[site.name].append(site)
                if site.behaviour:
                    self.described[site.behaviour].append(site)
                if site.callees and site.args:
                    self.internal.append(site)
                if site.keywords:
                    self.with_keywords.append(site)
        for known, sites in self.described.items():
            for site in sites if known.roles else _named_in_roles(sites):
                for row in roles_of(site):
                    self._uses[row.role].append(Use(site, row))

    @cached_property
    def settings(self) -> Settings:
        return Settings(self)

    def uses(self, role: str) -> list[Use]:
        return self._uses.get(role, [])

    def sinks(self, threat: str) -> list[CallSite]:
        """The calls that specs describe as a sink for this class, whatever they were given."""
        if threat not in self._sinks:
            self._sinks[threat] = [
                site
                for known, sites in self.described.items()
                if any(threat in row.threat for row in known.sinks)
                for site in sites
            ]
        return self._sinks[threat]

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
        served_by: Iterable[Summary] | None = None,
    ) -> Flaw:
        """A flaw at the span `at` of the code that `summary` describes. `taint` gives it a trace.

        A handler has a summary for each of its routes. `served_by` names those with the flaw, if some may lack it.
        """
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
            )
        flaw = self._flaws[key]
        if served_by is None:
            served_by = (summary, *self._handling.get(where.function, ()))
        self._found_in[flaw.file, flaw.line, rule].update(served_by)
        return flaw

    @cached_property
    def _handling(self) -> dict[ir.Function, list[Summary]]:
        found = defaultdict(list)
        for entry in self.program.entries.values():
            if entry.summary:
                found[entry.handler.function].append(entry.summary)
        return found

    def with_routes(self, flaw: Flaw) -> Flaw:
        """Once the checks have run: a flaw with the routes to every summary in which it was found."""
        return replace(flaw, routes=self.results.routes(self._found_in[flaw.file, flaw.line, flaw.rule]))

    def flaw_at(
        self, rule: str, use: Use, message: str, *, confidence: float = 0.8, taint: Taint | None = None
    ) -> Flaw:
        """A flaw at a library's call."""
        site = use.site
        return self.flaw(
            rule, site.caller, site_span(site), message, confidence=confidence, taint=taint, library=use.library
        )

    def flaw_in_document(self, rule: str, path: str, start: int, end: int, message: str) -> Flaw:
        """A flaw between two offsets of a configuration file. It shows the first of its lines."""
        if path not in self._documents:
            text = secrets.mask(self.program.documents[path], path)
            self._documents[path] = text, [0, *(match.end() for match in re.finditer("\n", text))]
        text, starts = self._documents[path]
        line = bisect_right(starts, start)
        first = starts[line - 1]
        code = text[first : start + MAX_LINE].partition("\n")[0]
        column, end_column = start - first + 1, min(end - first, len(code)) + 1
        place: dict[str, Any] = {"file": path, "line": line, "column": column, "end_line": line}
        return Flaw(
            **place,
            end_column=end_column,
            rule=rule,
            function="",
            text=" ".join(code[max(column - MAX_TEXT // 2, 0) :].split())[:MAX_TEXT],
            language="",
            library="",
            reason=message,
            message=message,
            confidence=0.7,
            trace=(Step(**place, end_column=end_column, role="sink", note="", function="", code=code),),
        )


def _named_in_roles(sites: list[CallSite]) -> list[CallSite]:
    """Those of some calls of one library's that a row for any receiver may describe."""
    members = sites[0].caller.closure.scope.specs.any
    known = {name: members.member(name).behaviour for name in {site.name for site in sites}}
    wanted = {name for name, behaviour in known.items() if behaviour and behaviour.roles}
    return [site for site in sites if site.name in wanted] if wanted else []


def roles_of(site: CallSite) -> list[schema.Role]:
    """The `roles` rows whose conditions a call meets: those of what is called, or else those for any receiver."""
    known = site.behaviour
    if known and not known.roles and site.receiver:
        known = site.caller.closure.scope.specs.any.member(site.name).behaviour
    return [row for row in known.roles if site.satisfies(row)] if known and known.roles else []
