"""Smarty, which escapes nothing unless a modifier asks."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.template.expressions import Parser, Syntax
from assay.engine.languages.template.markup import tags
from assay.engine.languages.template.page import Page, mapping
from assay.engine.lazy import Regex

_SYNTAX = Syntax(members=(".", "->"))
_OPENER = Regex(r"\{\*|\{literal\}|\{(?=\$|/?(?:foreach|if|else|include|extends|assign|section))")
_CLOSERS = {"{*": "*}", "{literal}": "", "{": "}"}


def scan(page: Page) -> None:
    page.provided = {"smarty": "<smarty>"}
    page.set_escaping(escapes=False)
    done = 0
    for tag in tags(page.text, _OPENER, _CLOSERS):
        if tag.start < done:
            continue
        parser = Parser(page, tag.inner, tag.inner_end, _SYNTAX)
        is_output = tag.opener == "{" and parser.next.startswith("$") and parser.peek(1) != "="
        at = page.enter(tag, is_output=is_output)
        if tag.opener == "{literal}":
            done = page.text.find("{/literal}", tag.end) % (len(page.text) + 1)
            page.markup.erase(done, min(done + len("{/literal}"), len(page.text)))
        elif is_output:
            page.write(at, parser.expression())
        elif tag.opener == "{":
            _statement(page, at, parser)


def _statement(page: Page, at: int, parser: Parser) -> None:
    word = parser.take()
    if word == "/":
        page.close(parser.next)
    elif parser.accept("="):
        page.bind(word[1:], parser.expression())
    elif word == "foreach" and parser.peek(1) != "=":
        items = parser.expression()
        page.loop(parser.names()[1:], items, word)
    elif word in ("foreach", "assign", "include", "extends"):
        _, given = parser.arguments()
        label = given.get("item") or given.get("var")
        name = page.text[slice(*ir.bounds(label.at))].strip("\"'") if label else ""
        if "from" in given:
            page.loop([name], given["from"], word)
        elif "file" in given:
            page.add(page.rendered(at, given.pop("file"), mapping(at, given)))
        elif "value" in given:
            page.bind(name, given["value"])
