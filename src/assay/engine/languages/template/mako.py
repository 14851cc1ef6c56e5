"""Mako. Whether it escapes by default is up to the application."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.template import jinja
from assay.engine.languages.template.expressions import FILTER, Parser, Syntax
from assay.engine.languages.template.markup import attributes, tags
from assay.engine.languages.template.page import Page, builtin
from assay.engine.lazy import Regex

_SYNTAX = Syntax(pipe="")
_OPENER = Regex(r"\$\{|<%(?:doc>|include|inherit|def|(?=[\s!]))|</%def|(?<![^\n \t])(?:##|%(?= ?[a-z]))")
_CLOSERS = {"${": "}", "<%doc>": "</%doc>", "<%": "%>", "##": "\n", "%": "\n"} | dict.fromkeys(
    ("<%include", "<%inherit", "<%def", "</%def"), ">"
)
_ASSIGNMENT = Regex(r"(?<=\s)(\w++) *+=(?!=)([^\n]*+)")


def scan(page: Page) -> None:
    page.provided = {"request": "<page>.request"}
    for tag in tags(page.text, _OPENER, _CLOSERS):
        at = page.enter(tag, is_output=tag.opener == "${")
        parser = Parser(page, tag.inner, tag.inner_end, _SYNTAX)
        given = dict(attributes(page.text, tag.inner, tag.inner_end))
        if tag.opener == "${":
            value, filters = parser.expression(), parser.names()
            for name in filters[:8]:
                value = value if name == "n" else builtin(at, FILTER + name, value)
            page.write(at, page.unescaped(at, value) if "n" in filters else value)
        elif tag.opener == "%":
            jinja.statement(page, at, parser.take(), parser)
        elif tag.opener == "<%":
            for found in _ASSIGNMENT.finditer(page.text, tag.inner, tag.inner_end):
                page.bind(found[1], Parser(page, *found.span(2), _SYNTAX).expression())
        elif tag.opener == "<%def" and (named := given.get("name")):
            jinja.statement(page, at, "macro", Parser(page, named.inner, named.inner_end, _SYNTAX))
        elif tag.opener == "</%def":
            page.close("macro")
        elif file := given.get("file"):
            page.add(page.rendered(at, ir.Const(at, page.text[file.inner : file.inner_end])))
