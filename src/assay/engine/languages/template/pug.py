"""Pug, whose blocks are its indentation."""

from __future__ import annotations

import re

from assay.engine import ir
from assay.engine.languages.template.expressions import Parser, Syntax
from assay.engine.languages.template.markup import Place, in_attribute
from assay.engine.languages.template.page import Page
from assay.engine.lazy import Regex

_SYNTAX = Syntax(pipe="")
_LINE = Regex(r"^([ \t]*+)(\S[^\n]*+)", re.M)
_STRING = r"""\"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*+`"""
_ELEMENT = Regex(r"(?:[\w-]++(?::\s++))*+([\w-]*+)(?:[.#][\w-]++)*+")
_BRACKET = Regex(rf"{_STRING}|[()]")
_ATTRIBUTE = Regex(rf"{_STRING}|(?<![\w:@.-])([\w:@.-]++) *+(!?=)(?!=)")
_TAIL = Regex(r"(?:[.#][\w-]++)*+(!?=|\.$)?", re.M)
_INTERPOLATION = Regex(r"(?<!\\)([#!])\{([^{}\n]*+)\}")
_MAX_ATTRIBUTES = 1_000


def scan(page: Page) -> None:
    page.provided = {"JSON": "JSON"}
    page.is_html = True
    indents: list[int] = []
    done, text_below, text_kind = 0, -1, ""
    page.markup.erase(0, len(page.source))
    for line in _LINE.finditer(page.text):
        indent, (start, end) = len(line[1]), line.span(2)
        if start < done:
            continue
        if 0 <= text_below < indent:
            if text_kind != "//":
                _interpolate(page, start, end, in_script=text_kind == "script")
            continue
        while indents and indents[-1] >= indent:
            indents.pop()
            page.close()
        text_below, word = -1, line[2].split(None, 1)[0] if line[2].strip() else ""
        if word.startswith("//"):
            text_below, text_kind = indent, "//"
        elif word in ("each", "for", "mixin"):
            parser = Parser(page, start + len(word), end, _SYNTAX)
            if word == "mixin":
                page.macro(ir.span(start, end), parser.take(), parser.parameters())
            else:
                page.loop(parser.names("in", "of")[:2][::-1], parser.expression())
            indents.append(indent)
        elif not _statement(page, word, start, end):
            done, text_kind = _element(page, start, end)
            text_below = indent if text_kind else -1


def _statement(page: Page, word: str, start: int, end: int) -> bool:
    at = ir.span(start, end)
    if word in ("include", "extends"):
        page.add(page.rendered(at, ir.Const(at, page.text[start + len(word) : end].strip())))
    elif word.startswith(("-", "+")):
        parser = Parser(page, start + 1, end, _SYNTAX)
        parser.accept("var", "let", "const")
        if parser.peek(1) == "=":
            name, _ = parser.take(), parser.take()
            page.bind(name, parser.expression())
        elif word.startswith("+"):
            page.add(parser.expression())
    else:
        return word in ("if", "else", "unless", "case", "when", "block", "doctype")
    return True


def _element(page: Page, start: int, end: int) -> tuple[int, str]:
    """Gives where it ends, and its name if a block of text follows."""
    element = _ELEMENT.match(page.text, start, end)
    name, position = (element[1] or "div", element.end()) if element else ("div", start)
    if page.text.startswith("(", position):
        position = _attributes(page, name, position, end)
        if position > end:
            end = page.text.find("\n", position) % (len(page.text) + 1)
    tail = _TAIL.match(page.text, position, end)
    page.place = Place()
    if tail and tail[1] == ".":
        return end, name
    if tail and tail[1]:
        _output(page, ir.span(start, end), tail.end(), end, is_raw=tail[1] == "!=")
    else:
        _interpolate(page, position, end, in_script=name == "script")
    return end, ""


def _attributes(page: Page, element: str, start: int, line_end: int) -> int:
    depth, end = 0, line_end
    for bracket in _BRACKET.finditer(page.text, start, start + _MAX_ATTRIBUTES):
        depth += (bracket[0] == "(") - (bracket[0] == ")")
        if not depth:
            end = bracket.end()
            break
    named = [found for found in _ATTRIBUTE.finditer(page.text, start, end) if found[1]]
    for found, stop in zip(named, [*(later.start() for later in named[1:]), end], strict=False):
        page.place = in_attribute(element, found[1], '"')
        _output(page, ir.span(found.start(), stop), found.end(), stop, is_raw=found[2] == "!=")
    return end


def _interpolate(page: Page, start: int, end: int, *, in_script: bool) -> None:
    for found in _INTERPOLATION.finditer(page.text, start, end):
        # Pug does not escape single quotes.
        page.place = Place(kind="code" if in_script and page.text[found.start() - 1] != '"' else "text")
        _output(page, ir.span(*found.span()), *found.span(2), is_raw=found[1] == "!")


def _output(page: Page, at: int, start: int, end: int, *, is_raw: bool) -> None:
    value = Parser(page, start, end, _SYNTAX).expression()
    page.write(at, page.unescaped(at, value) if is_raw else value)
