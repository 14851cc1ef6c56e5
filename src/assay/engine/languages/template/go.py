"""Go's templates. Those for HTML escape to suit each place, so only the ones for text leave anything open."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.lowering import unknown
from assay.engine.languages.template.expressions import FILTER, UNESCAPING, Parser, Syntax, is_name
from assay.engine.languages.template.markup import Place, tags
from assay.engine.languages.template.page import Page, builtin, member
from assay.engine.lazy import Regex

_OPENER = Regex(r"\{\{(?:- )?(?:/\*)?")
_CLOSERS = {"{{": "}}", "{{- ": "}}", "{{/*": "*/", "{{- /*": "*/"}
_ACTIONS = ("if", "else", "range", "with", "define", "block", "template", "end", "break", "continue")
_DOT = "<dot>"
_MAX_CHAIN = 8


class _Parser(Parser):
    def pipeline(self) -> ir.Node:
        piped: list[ir.Node] = []
        for _ in range(_MAX_CHAIN):
            start = self.position
            name = self.take() if is_name(self.next) and self.next[0] != "$" else ""
            args = []
            while self.next not in ("", "|", ")", "-"):
                args.append(self._value())
            args, at = [*args, *piped], self.since(start)
            if args and UNESCAPING.fullmatch(name):
                piped = [self.page.unescaped(at, args[-1])]
            else:
                piped = [builtin(at, FILTER + name, *args) if name else args[0] if len(args) == 1 else unknown(at)]
            if not self.accept("|"):
                break
        return piped[0]

    def _value(self) -> ir.Node:
        start, token = self.position, self.next
        at = ir.span(start, start + len(token))
        if token == ".":
            node = self.page.local(at, _DOT) or self.page.context(at)
        elif token[0] in "\"'`0123456789":
            return self.atom()
        elif self.take() == "(":
            node = self.nested(self.pipeline)
            self.accept(")")
        else:
            node = self.page.context(at) if token == "$" else self.page.local(at, token[1:]) or unknown(at)
        for _ in range(_MAX_CHAIN):
            if not ((self.is_adjacent or self.position == start) and self.accept(".")):
                break
            if self.is_adjacent and is_name(self.next):
                name = self.take()
                node = member(self.since(start), node, name)
        return node

    def declared(self) -> list[str]:
        return self.names("=") if self.next.startswith("$") and self.peek(1) in (",", ":", "=") else []


def scan(page: Page) -> None:
    for tag in tags(page.text, _OPENER, _CLOSERS):
        parser = _Parser(page, tag.inner, tag.inner if "*" in tag.opener else tag.inner_end, Syntax())
        word = parser.take() if parser.next in _ACTIONS else ""
        names = parser.declared()
        at = page.enter(tag, is_output=not word and not names)
        page.place = Place()
        if word == "end":
            page.close()
        elif word in ("if", "define", "block"):
            page.open(word)
        elif word in ("range", "with"):
            value = parser.pipeline()
            page.open(word)
            page.bind(_DOT, ir.Op(at, "each", [value]) if word == "range" else value)
            for name in names[-1:]:
                page.bind(name, page.variable(at, _DOT))
        elif word == "template":
            page.add(page.rendered(at, parser.atom(), parser.pipeline()))
        elif names:
            page.bind(names[0], parser.pipeline())
        elif not word and parser.next:
            page.write(at, parser.pipeline())
