"""Turns a candidate into a question for Analysis, and a finding into one for Verification."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from assay.agents.flows import describe_path
from assay.agents.graph import CallGraph
from assay.agents.request import digest
from assay.audit.assisted.batches import Question
from assay.audit.assisted.code import Span
from assay.audit.assisted.roles import Role, describe_route
from assay.audit.assisted.slices import Slice
from assay.audit.decisions import Depth
from assay.audit.state import AuditRunState
from assay.audit.subjects import Section
from assay.catalog import weakness
from assay.engine.facts import EntryPoint, Sink
from assay.engine.languages import language_of
from assay.findings import SEVERITIES, Finding, Place

SINK_REPLY_TOKENS = 150
ENTRY_REPLY_TOKENS = 250
VOTE_TOKENS = 120
_DEPTHS: tuple[Depth, ...] = ("file", "function", "slice")
_REACHABLE, _ENTRY_POINT, _UNREAD, _UNKNOWN, _SWEPT = range(5)
"""The order in which a budget is spent."""


class Questions:
    """A ruling is remembered under the code of depth `function` without comments, whatever else was shown beside it."""

    def __init__(self, analyst: Role, judge: Role, graph: CallGraph, entry_points: Iterable[EntryPoint]) -> None:
        self._analyst, self._judge = analyst, judge
        self._handlers = {graph.at(entry.file, entry.line) for entry in entry_points} - {None}
        self._graph = graph

    def candidate(self, state: AuditRunState, key: str, depth: Depth) -> Question:
        topic: tuple[object, ...] = ()
        addendum = ""
        match subject := state.subjects[key]:
            case Sink():
                found = "the engine's path" if subject.reachability == "reachable" else "reachability unknown"
                path = f": {describe_path(subject.trace)}" if subject.trace else ""
                text = f"Sink, {subject.rule}, at {_where(subject, subject.function)}, {subject.api}; {found}{path}."
                shown, kept = self._slices(
                    self._analyst, (subject, *subject.trace), depth, callers=subject.reachability != "reachable"
                )
                rule, reply, traits = subject.rule, SINK_REPLY_TOKENS, str(subject.reachability)
                topic = subject.file, subject.line, rule
                addendum = f"that line calls {subject.api}" + (f"; {found}{path}." if path else ".")
            case EntryPoint():
                text = f"Entry point, {describe_route(subject)}."
                shown, kept = self._slices(self._analyst, (subject,), depth, callee_depth=2)
                rule, reply, traits = "", ENTRY_REPLY_TOKENS, " ".join(subject.authentication)
                topic = subject.file, subject.line, subject.column, subject.handler, traits
            case Section():
                text, shown, kept = self._section(state, subject)
                rule, reply, traits = "", 60 + 3 * len(shown), ""
            case _:
                raise ValueError(f"Analysis takes no {type(subject).__name__}")
        return Question(
            id=key,
            file=subject.file,
            line=subject.line,
            text=text,
            lines=shown,
            subject=digest(key, depth, traits, self._judge.slicer.fingerprint(kept)),
            rule=rule,
            reply_tokens=reply,
            rank=rank(subject),
            topic=topic,
            addendum=addendum,
            routes=subject.routes if isinstance(subject, Sink) else (),
        )

    def finding(self, finding: Finding, depth: Depth, asked_for: Sequence[Section], *, last_look: bool) -> Question:
        """The judge is not told what Analysis thought of an engine's finding, since Analysis has read the comments."""
        places = (finding, *finding.trace)
        deepest: Depth = "slice" if depth == "slice" else "function"
        callee_depth = 2 if finding.level == "L0" else 1
        shown, kept = self._slices(self._judge, places, deepest, callee_depth=callee_depth, callers=True)
        extra = self._judge.slicer.of(*map(_span, asked_for))
        if not language_of(finding.file) and depth != "slice":
            extra |= self._judge.slicer.mentions(finding.file)
        own = self._judge.slicer.whole(finding.file) if depth == "file" else frozenset()
        if self._judge.slicer.tokens(shown | extra | own) <= self._judge.room:
            shown |= own
        finder = "a model" if finding.needs_review else "a check" if finding.level == "L0" else "the engine's flow"
        if finding.needs_review and finding.reported_by:
            finder = "another scanner"
        text = [
            f"{finding.rule} at {_where(finding, finding.function)}, from {finder}.",
            " ".join(finding.message.split()),
            f"Path: {describe_path(finding.trace)}." if len(finding.trace) > 1 else "",
            f"Routes: {', '.join(finding.routes)}." if finding.routes else "",
            "No more context can be asked for." if last_look else "",
        ]
        return Question(
            id=finding.id,
            file=finding.file,
            line=finding.line,
            text=" ".join(filter(None, text)),
            lines=shown | extra,
            subject=digest(
                finding.id, deepest, last_look, finding.routes, self._judge.slicer.fingerprint(kept | extra)
            ),
            rule=finding.rule,
            reply_tokens=VOTE_TOKENS,
            rank=(-SEVERITIES.index(finding.severity),),
            topic=(finding.file, finding.line, finding.rule, finding.message, finder),
            routes=finding.routes,
        )

    def _slices(
        self, role: Role, places: Iterable[Place], depth: Depth, *, callee_depth: int = 1, callers: bool = False
    ) -> tuple[Slice, Slice]:
        """What is shown, at the greatest depth that fits a batch, and what the ruling is remembered under."""
        spans = [_span(place) for place in places]
        for tried in _DEPTHS[_DEPTHS.index(depth) :]:
            shown = role.slicer.around(spans, tried, callee_depth=callee_depth, callers=callers)
            if role.slicer.tokens(shown) <= role.room:
                break
        if tried != "file":
            return shown, shown
        return shown, role.slicer.around(spans, "function", callee_depth=callee_depth, callers=callers)

    def _section(self, state: AuditRunState, section: Section) -> tuple[str, Slice, Slice]:
        slicer = self._analyst.slicer
        shown = slicer.of(_span(section))
        text = f"Section, {section.file} lines {section.line} to {section.end_line}."
        if section.about and (finding := state.rulings[section.about].finding):
            shown |= slicer.around([_span(place) for place in (finding, *finding.trace)], "slice")
            about = f"{finding.rule} at {finding.file}:{finding.line}"
            return f"{text} The judge of {about} asks: {' '.join(section.question.split())}", shown, shown
        if section.unread:
            return f"{text} The engine has not analysed this file, so follow its flows too.", shown, shown
        # A handler is a candidate of its own, so an edit to one does not ask about the whole section again.
        return text, shown, frozenset(line for line in shown if self._graph.at(*line) not in self._handlers)


def rank(subject: Sink | EntryPoint | Section) -> tuple[int, ...]:
    if isinstance(subject, Sink):
        tier = _REACHABLE if subject.reachability == "reachable" else _UNKNOWN
        return tier, -SEVERITIES.index(weakness(subject.rule).severity), not subject.routes, not subject.trace
    if isinstance(subject, EntryPoint):
        names_a_record = any(mark in subject.route for mark in "<{:(")
        return _ENTRY_POINT, subject.method == "GET" and not names_a_record, bool(subject.authentication)
    return (_UNREAD if subject.unread else _SWEPT,)


def _span(place: Place | Section) -> Span:
    return Span(place.file, place.line, place.end_line)


def _where(place: Place, function: str) -> str:
    return f"{place.file}:{place.line}" + (f" in {function}" if function else "")
