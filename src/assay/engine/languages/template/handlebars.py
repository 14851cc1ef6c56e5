"""Handlebars and Mustache, where a block makes its value the one in which names are looked up."""

from __future__ import annotations

import re

from assay.engine import ir
from assay.engine.languages.lowering import unknown
from assay.engine.languages.template.expressions import FILTER, Parser, Syntax
from assay.engine.languages.template.markup import tags
from assay.engine.languages.template.page import Page, builtin, mapping, member
from assay.engine.lazy import Regex

_OPENER = Regex(r"\{\{(?:!--|~?\{)?")
_CLOSERS = {"{{": "}}", "{{{": "}}}", "{{~{": "}}", "{{!--": "--}}"}
_PARTIAL = Regex(r">\s*+[\"']?([\w./-]++)[\"']?")
_THIS = "<this>"


class _Parser(Parser):
    def command(self, closer: str = "") -> ir.Node:
        """A value, or a helper and its arguments."""
        start = self.position
        if self.peek(1) in ("", closer, ".", "/", "-", "as") or self.next == ".":
            value = self.value()
            self.names(closer, "as")
            return value
        name = self.take()
        args, keywords = self.arguments(closer, self.value)
        return builtin(self.since(start), FILTER + name, *args, *keywords.values())

    def value(self) -> ir.Node:
        start = self.position
        if self.accept("("):
            return self.nested(lambda: self.command(")"))
        if self.next[:1] in "\"'0123456789":
            return self.atom()
        path = self.take()
        while self.is_adjacent and self.next not in ("", ")") and len(path) < 100:
            path += self.take()
        at, names = self.since(start), re.findall(r"[\w@-]+", path)
        node = self.page.local(at, _THIS) or self.page.context(at)
        if path.startswith(("../", "@root")):
            node = self.page.context(at)
        elif names and (local := self.page.local(at, names[0])):
            node, names = local, names[1:]
        elif path.startswith("@"):
            return unknown(at)
        for name in names[:8]:
            node = node if name in ("this", "@root") else member(at, node, name)
        return node


def scan(page: Page) -> None:
    for tag in tags(page.text, _OPENER, _CLOSERS):
        inner = page.text[tag.inner : tag.inner_end]
        start, end = tag.inner + inner.startswith("~"), tag.inner + len(inner.rstrip("~}"))
        sigil = page.text[start] if page.text[start] in "#^/>!&" else ""
        parser = _Parser(page, start + len(sigil), max(end, start + len(sigil)), Syntax())
        at = page.enter(tag, is_output=sigil in ("", "&") and parser.next != "else")
        if tag.opener == "{{!--" or sigil == "!" or parser.next in ("else", ""):
            continue
        if sigil == "/":
            page.close()
        elif sigil in ("#", "^"):
            _block(page, at, parser)
        elif named := _PARTIAL.match(page.text, start, end):
            parser = _Parser(page, named.end(), end, Syntax())
            args, keywords = parser.arguments("", parser.value)
            this = args[0] if args else page.local(at, _THIS) or mapping(at, {})
            page.add(page.rendered(at, ir.Const(at, named[1]), this, mapping(at, keywords)))
        elif sigil == "&" or tag.opener != "{{":
            page.add(page.unescaped(at, parser.command()))
        else:
            page.write(at, parser.command())


def _block(page: Page, at: int, parser: _Parser) -> None:
    page.open("block")
    if parser.next in ("each", "with"):
        is_loop, value = parser.take() == "each", parser.value()
        page.bind(_THIS, ir.Op(at, "each", [value]) if is_loop else value)
        if parser.accept("as"):
            for name in parser.names()[:1]:
                page.bind(name, page.variable(at, _THIS))
    elif parser.peek(1) in ("", "."):
        # A section is a loop, a change of object or a condition, as its value decides. Outer names stay visible.
        value, outer = parser.value(), page.local(at, _THIS) or page.context(at)
        page.bind(_THIS, ir.Op(at, "other", [ir.Op(at, "each", [value]), value, outer]))
