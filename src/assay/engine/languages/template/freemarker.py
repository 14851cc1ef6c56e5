"""FreeMarker, which escapes only in `.ftlh` and `.ftlx` files or where the template asks."""

from __future__ import annotations

from assay.engine.languages.template.expressions import Parser, Syntax
from assay.engine.languages.template.markup import tags
from assay.engine.languages.template.page import Page
from assay.engine.lazy import Regex

_SYNTAX = Syntax(pipe="?")
_OPENER = Regex(r"\$\{|<#--|</?#")
_CLOSERS = {"${": "}", "<#--": "-->", "<#": ">", "</#": ">"}
_DEFAULT = Regex(r"(?<=[\w)\]])!(?!=)")
_ESCAPING = {"escape": True, "autoesc": True, "outputformat": True, "noescape": False, "noautoesc": False}


def scan(page: Page) -> None:
    page.provided = {"RequestParameters": "<jsp>.param"}
    # A default is text that the value may be instead.
    page.text = _DEFAULT.sub("+", page.text)
    page.set_escaping(escapes=page.path.lower().endswith((".ftlh", ".ftlx")))
    for tag in tags(page.text, _OPENER, _CLOSERS):
        at = page.enter(tag, is_output=tag.opener == "${")
        parser = Parser(page, tag.inner, tag.inner_end, _SYNTAX)
        word = parser.take().lower() if tag.opener in ("<#", "</#") else ""
        if tag.opener == "${":
            page.write(at, parser.expression())
        elif tag.opener == "</#":
            page.close(word)
        elif word == "list":
            items = parser.expression()
            page.loop(parser.names()[1:], items, word)
        elif word in ("assign", "local", "global"):
            for name, value in parser.arguments()[1].items():
                page.bind(name, value)
        elif word == "include":
            page.add(page.rendered(at, parser.atom()))
        elif word == "ftl" and "output_format" in parser.names():
            page.set_escaping(escapes=True)
        elif word in _ESCAPING:
            page.open(word)
            page.set_escaping(escapes=_ESCAPING[word])
