"""Whether a judge's quote is enough to dismiss an engine's finding."""

from __future__ import annotations

import re

from assay.agents.graph import CallGraph, reach
from assay.audit.assisted.answers import Refutation
from assay.audit.assisted.code import Code, Span
from assay.engine.intake.filetypes import is_document
from assay.engine.languages import TEMPLATE, language_of
from assay.findings import Finding

_NAME = re.compile(r"[^\W\d]\w*")
_DECIDES = re.compile(r"^\s*@|\b(?:if|elif|unless|switch|case|match|assert)\b", re.MULTILINE)
_SETTINGS = re.compile(r"settings|config|middleware|security", re.IGNORECASE)
_SQL = re.compile(r"\b(?:SELECT|FROM|WHERE|JOIN|VALUES|INSERT INTO|UPDATE|CREATE TABLE)\s|(?i:\bselect\s.+\sfrom\s)")
_KEYWORDS = frozenset({"const", "let", "var", "return", "self", "this", "await", "new", "String", "final", "f"})
_CALLER_DEPTH, _CALLEE_DEPTH = 6, 2
_PREMISES = {
    "public_by_design": (
        *("missing-authentication", "missing-authorization", "missing-ownership-check"),
        *("user-enumeration", "permissive-cors"),
    ),
    "no_owner": ("missing-ownership-check",),
    "not_a_secret": (
        *("hardcoded-secret", "plaintext-password", "cleartext-storage", "secret-in-response", "secret-in-log"),
        *("credential-in-url", "token-in-web-storage", "weak-hash", "weak-random"),
    ),
}
"""The reasons that deny what a check assumed, each with the classes that it fits."""
_INERT = (
    "the quoted line is not code, or holds a string and is neither a condition nor acts on a variable of the path; "
    "quote the condition, or the line where the value is made or changed"
)


class Refutations:
    """`code` is without comments, and `bare_code` without strings too."""

    def __init__(self, code: Code, bare_code: Code, graph: CallGraph) -> None:
        self._code, self._bare_code, self._graph = code, bare_code, graph

    def locate(self, finding: Finding, refutation: Refutation | None) -> Span | None:
        """Where the refutation stands, if it is code or configuration that bears on the finding."""
        return self._code.locate(refutation) if refutation and not self.objection(finding, refutation) else None

    def objection(self, finding: Finding, refutation: Refutation) -> str | None:
        """Whether it is the reason or the quote that fails, and why."""
        reason, span = refutation.reason, self._code.locate(refutation)
        if span is None:
            return "the quote is not in the code"
        is_own = span.file == finding.file and span.line <= finding.end_line and finding.line <= span.end_line
        if reason in _PREMISES:
            if finding.level != "L0" or finding.rule not in _PREMISES[reason]:
                return f"the reason `{reason}` is only for a check's finding of {', '.join(_PREMISES[reason])}"
            is_code = bool(_NAME.search(self._bare_code.text(span))) and not self._has_sentence(span)
            if self._is_beyond_calls(span):
                return None
            counts = is_own or is_code or self._is_conversion(span)
        elif is_own:
            return (
                f"the quote is the finding's own line; for `{reason}`, quote another, such as where the value is made"
            )
        else:
            counts = False
        if not (counts or self._is_executable(finding, span)):
            return _INERT
        if not self._is_tied(finding, span):
            return "the quote is not on the finding's path, in a caller, callee or middleware, or in a setting"
        return None

    def _is_beyond_calls(self, span: Span) -> bool:
        """SQL shows whom a record belongs to, and a page whom a form is offered to. No call need lead to either."""
        text, language = self._code.text(span), language_of(span.file)
        if language == TEMPLATE:
            return "<form" in text
        if span.file.lower().endswith(".sql"):
            return bool(_NAME.search(self._bare_code.text(span)))
        return bool(language and _SQL.search(text))

    def _is_conversion(self, span: Span) -> bool:
        """In a method such as `__repr__`, a string is what is sent."""
        routine = self._graph.at(span.file, span.line)
        return routine is not None and routine in self._graph.conversions(routine)

    def _has_sentence(self, span: Span) -> bool:
        pairs = zip(self._code.text(span), self._bare_code.text(span), strict=False)
        return len("".join(a if a != b else " " for a, b in pairs).split()) > 2

    def _is_tied(self, finding: Finding, span: Span) -> bool:
        graph = self._graph
        places = (finding, *finding.trace)
        path = [routine for place in places if (routine := graph.at(place.file, place.line))]
        related = [*path, *reach(path, graph.callers, _CALLER_DEPTH)]
        guards = reach(related, graph.middleware, 1)
        related += [*guards, *reach([*path, *guards], graph.callees, _CALLEE_DEPTH)]
        related += reach(related, graph.conversions, 1)
        if routine := graph.at(span.file, span.line):
            return routine in related
        is_setting = is_document(span.file) or bool(language_of(span.file) and _SETTINGS.search(span.file))
        return is_setting or span.file in {place.file for place in places} | {each.file for each in related}

    def _is_executable(self, finding: Finding, span: Span) -> bool:
        """A string can say anything, so a line that has one must also decide something or act on the flow's data."""
        text, bare = self._code.text(span), self._bare_code.text(span)
        if text == bare:
            return bool(_NAME.search(bare))
        if _DECIDES.search(bare):
            return True
        has_sentence = self._has_sentence(span)
        if finding.level == "L0" and not self._graph.at(span.file, span.line):
            return not has_sentence
        steps = (Span(step.file, step.line, step.end_line) for step in finding.trace)
        names = {name for step in steps for name in _NAME.findall(self._bare_code.text(step))} - _KEYWORDS
        # Beside a sentence, only an assignment to the data counts: a log message may mention it too.
        acted_on = bare.partition("(")[0].rpartition("=")[0] if has_sentence else bare
        return not names.isdisjoint(_NAME.findall(acted_on))
