"""Tornado, whose blocks all close with `end` and whose `raw` tag is an output."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.template import jinja
from assay.engine.languages.template.markup import tags
from assay.engine.languages.template.page import Page


def scan(page: Page) -> None:
    page.provided = {"request": "<page>.request", "handler": "<tornado>.handler"}
    for tag in tags(page.text, jinja.OPENER, jinja.CLOSERS):
        parser = jinja.content(page, tag)
        word = parser.take() if tag.opener == "{%" else ""
        at = page.enter(tag, is_output=tag.opener == "{{" or word == "raw")
        if tag.opener == "{{":
            page.write(at, parser.expression())
        elif word == "raw":
            page.add(page.unescaped(at, parser.expression()))
        elif word == "end":
            page.close()
        elif word in ("apply", "try", "while", "block"):
            page.open(word)
        elif word == "autoescape":
            page.set_escaping(escapes=parser.next != "None")
        elif word in ("include", "extends"):
            name = page.text[parser.position : tag.inner_end].strip("\"' \n")
            page.add(page.rendered(at, ir.Const(at, name)))
        elif word in ("if", "elif", "else", "for", "set"):
            jinja.statement(page, at, word, parser)
