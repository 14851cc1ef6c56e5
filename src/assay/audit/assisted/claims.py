"""Takes the flaws that Analysis saw into the state: merged with what is there, or as findings of their own."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from assay.agents.graph import CallGraph, reach
from assay.audit.analysis import unproven
from assay.audit.assisted import confidence
from assay.audit.assisted.answers import SeenFlaw
from assay.audit.assisted.code import Code, Span
from assay.audit.classes import rule_for, weakness_of
from assay.audit.folding import ACCESS
from assay.audit.state import AuditRunState, Ruling
from assay.audit.subjects import Claim, id_of
from assay.engine.facts import Flaw, Sink, Site
from assay.engine.languages import language_of
from assay.engine.secrets import mask
from assay.findings import Finding, Step

_NEAR = 3
_MAX_LINES = 6
_MAX_LINE = 1_000
_MAX_ROUTES = 10
_SECRET = "hardcoded-secret"  # assay: ignore[hardcoded-secret] the name of a class
_OF_A_HANDLER = ACCESS | {"csrf", "missing-throttling", "session-fixation", "user-enumeration"}
"""A function has these once, wherever in it they are placed. Any other flaw can be made twice."""


def rule_of(flaw: SeenFlaw) -> str:
    return rule_for(flaw.cwe) if flaw.rule == "other" and flaw.cwe else flaw.rule


def is_left_out(state: AuditRunState, file: str) -> bool:
    paths = (each.path for each in state.coverage.files_skipped if not each.in_scope)
    return any(file == path or (path.endswith("/") and file.startswith(path)) for path in paths)


class Claims:
    """`bare_code` is the code without comments and strings."""

    def __init__(self, state: AuditRunState, code: Code, bare_code: Code, graph: CallGraph) -> None:
        self._state, self._code, self._bare_code, self._graph = state, code, bare_code, graph
        self._sites: dict[int, list[str]] = {}
        self._seen_under: dict[str, str] = {}
        for key, subject in state.subjects.items():
            if isinstance(subject, Site):
                self._sites.setdefault(weakness_of(subject.rule).cwe, []).append(key)

    def take(self, candidate: str, flaw: SeenFlaw, reasoning: str) -> str | None:
        """The id of the flaw's finding, or None if its quote is not in the audited code."""
        span = self._code.locate(flaw)
        if span is None or is_left_out(self._state, span.file):
            self._state.findings_dropped += 1
            return None
        rule = rule_of(flaw)
        key = min(self._matches(candidate, rule, span), default=(0, ""))[1] or self._add(rule, span, flaw)
        if key != candidate and self._could_be_lost_with(key, span):
            neighbour, key = key, self._add(rule, span, flaw)
            self._state.same_as[key] = neighbour
        self._seen_under.setdefault(key, candidate)
        site, ruling = self._state.subjects[key], self._state.rulings.get(key)
        assert isinstance(site, Site)
        if not (ruling and ruling.finding):
            finding = self._finding(key, site, flaw, reasoning if key == candidate else flaw.message)
            self._state.rulings[key] = Ruling(
                reason=finding.reasoning, finding=finding, found=ruling.found if ruling else ()
            )
        elif not ruling.finding.needs_review and key not in self._triaged():
            self._state.agreed.add(key)
            agreed = replace(
                ruling.finding, verdict="likely", confidence=confidence.agreed(site.confidence, flaw.confidence)
            )
            self._state.rulings[key] = replace(ruling, finding=agreed)
        return key

    def _could_be_lost_with(self, key: str, span: Span) -> bool:
        """Whether this is an engine's finding about other lines, which the judge may dismiss without weighing these."""
        ruling = self._state.rulings.get(key)
        if not (ruling and ruling.finding) or ruling.finding.needs_review or key in self._state.sifting.held:
            return False
        places = (ruling.finding, *ruling.finding.trace)
        return not any(at.file == span.file and at.line <= span.end_line and span.line <= at.end_line for at in places)

    def _triaged(self) -> set[str]:
        return {decision.input.finding_id for decision in self._state.triage_decisions}

    def _matches(self, candidate: str, rule: str, span: Span) -> Iterator[tuple[int, str]]:
        """The sinks, checks and claims of this class that the flaw may be, each after how far off it is."""
        routine = self._graph.at(span.file, span.line)
        for key in self._sites.get(weakness_of(rule).cwe, ()):
            site = self._state.subjects[key]
            assert isinstance(site, Site)
            is_open = isinstance(site, Sink) and site.reachability != "safe"
            gap = max(site.line - span.end_line, span.line - site.end_line, 0) if site.file == span.file else None
            is_beside = gap is not None and routine is not None and routine is self._graph.at(site.file, site.line)
            if gap == 0:
                # One statement can hold two sinks of a class, as `execute(text(sql))` does, and is still one flaw.
                has_finding = key in self._state.rulings and self._state.rulings[key].finding is not None
                yield -4 * has_finding - 2 * (key == candidate) - is_open, key
            elif is_open and any(step.file == span.file and step.line == span.line for step in site.trace):
                # A ruling that lists a shared writer and then a handler's line means two places.
                if is_beside or self._seen_under.get(key) != candidate:
                    yield (0 if key == candidate else 2), key
            elif gap is not None and is_beside and rule != _SECRET:
                is_twin = (
                    self._seen_under.get(key) != candidate and gap <= _NEAR and (is_open or isinstance(site, Claim))
                )
                is_checked = isinstance(site, Flaw) and (gap <= _NEAR or rule in _OF_A_HANDLER)
                if key == candidate or is_checked or is_twin:
                    yield 2 + gap, key

    def _add(self, rule: str, span: Span, flaw: SeenFlaw) -> str:
        step, routine = self._step(span, "sink", "", hide_strings=rule == _SECRET), self._graph.at(span.file, span.line)
        lines = self._code.lines(span.file)
        claim = Claim(
            file=step.file, line=step.line, column=step.column, end_line=step.end_line, end_column=step.end_column,
            rule=rule, function=step.function, text=" ".join(step.code.partition("\n")[0].split())[:200],
            language=language_of(span.file) or "", library="", reason=mask(flaw.message),
            confidence=confidence.stated(flaw.confidence), trace=(step,), routes=self._routes(span),
        )  # fmt: skip
        before = lines[routine.line - 1 if routine else 0 : span.line]
        ordinal = sum(line.strip() == lines[span.line - 1].strip() for line in before)
        while (key := id_of(claim, ordinal)) in self._state.subjects:
            ordinal += 1
        self._state.subjects[key] = claim
        self._sites.setdefault(weakness_of(rule).cwe, []).append(key)
        return key

    def _finding(self, key: str, site: Site, flaw: SeenFlaw, reasoning: str) -> Finding:
        """It stays `uncertain` until the judges uphold it."""
        found, is_other = unproven(key, site), site.rule.startswith("cwe-")
        trace = site.trace or (self._step(Span(site.file, site.line, site.end_line), "sink", ""),)
        source = flaw.source and self._code.locate(flaw.source)
        if source and trace[0].role != "source":
            trace = (self._step(source, "source", "is untrusted", hide_strings=site.rule == _SECRET), *trace)
        return replace(
            found,
            title=mask(flaw.title) if is_other and flaw.title else found.title,
            message=mask(flaw.message),
            severity=flaw.severity,
            confidence=confidence.stated(flaw.confidence),
            reasoning=mask(reasoning),
            fix=mask(flaw.fix) if flaw.fix else found.fix,
            trace=trace,
            needs_review=True,
        )

    def _step(self, span: Span, role: Literal["source", "sink"], note: str, *, hide_strings: bool = False) -> Step:
        """A secret that only a model recognised has not been masked, so `hide_strings` stars out every string."""
        span = span._replace(end_line=min(span.end_line, span.line + _MAX_LINES - 1))
        code, routine = self._code.text(span), self._graph.at(span.file, span.line)
        if hide_strings:
            code = "".join(a if a == b else "*" for a, b in zip(code, self._bare_code.text(span), strict=False))
        lines = [line[:_MAX_LINE].rstrip() for line in code.split("\n")]
        return Step(
            file=span.file,
            line=span.line,
            column=len(lines[0]) - len(lines[0].lstrip()) + 1,
            end_line=span.end_line,
            end_column=len(lines[-1]) + 1,
            role=role,
            note=note,
            function=routine.name if routine else "",
            code="\n".join(lines),
        )

    def _routes(self, span: Span) -> tuple[str, ...]:
        graph = self._graph
        own = list(filter(None, [graph.at(span.file, span.line)]))
        above = {*own, *reach(own, graph.callers, 5)}
        entries = (entry for entry in self._state.recon.entry_points if graph.at(entry.file, entry.line) in above)
        return tuple(sorted({f"{entry.method} {entry.route}" for entry in entries if entry.route})[:_MAX_ROUTES])
