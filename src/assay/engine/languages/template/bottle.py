"""Bottle's SimpleTemplate, whose statements are lines of Python and where `{{!value}}` is not escaped."""

from __future__ import annotations

from assay.engine.languages.template import jinja
from assay.engine.languages.template.expressions import Parser, Syntax
from assay.engine.languages.template.markup import tags
from assay.engine.languages.template.page import Page, mapping
from assay.engine.lazy import Regex

_SYNTAX = Syntax(pipe="")
_OPENER = Regex(r"\{\{|<%|(?<![^\n \t])%(?= *[a-z])")
_CLOSERS = {"{{": "}}", "<%": "%>", "%": "\n"}


def scan(page: Page) -> None:
    for tag in tags(page.text, _OPENER, _CLOSERS):
        at = page.enter(tag, is_output=tag.opener == "{{")
        parser = Parser(page, tag.inner, tag.inner_end, _SYNTAX)
        if tag.opener == "{{":
            page.write(at, page.unescaped(at, parser.expression()) if parser.accept("!") else parser.expression())
        elif tag.opener == "%":
            _statement(page, at, parser)


def _statement(page: Page, at: int, parser: Parser) -> None:
    word = "set" if parser.peek(1) == "=" else parser.take()
    if word == "end":
        page.close()
    elif word in ("try", "while", "with", "def"):
        page.open(word)
    elif word in ("include", "rebase") and parser.accept("("):
        args, keywords = parser.arguments(")")
        for file in args[:1]:
            page.add(page.rendered(at, file, mapping(at, keywords)))
    elif word in ("if", "elif", "else", "for", "set"):
        jinja.statement(page, at, word, parser)
