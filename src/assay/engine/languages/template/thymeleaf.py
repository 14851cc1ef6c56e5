"""Thymeleaf, whose tags are attributes. A variable that one binds lasts until another binds its name."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.template.expressions import Parser, Syntax
from assay.engine.languages.template.markup import Place, Tag, tags
from assay.engine.languages.template.page import Page, member
from assay.engine.lazy import Regex

_SYNTAX = Syntax(pipe="")
_OPENER = Regex(r"\[\((?=[$*|])|<!--(?!/\*/)|(?<=\s)(?:th:|data-th-)(?=[a-z]{1,10}=)")
_CLOSERS = {"[(": ")]", "<!--": "-->", "th:": "=", "data-th-": "="}
_QUOTED = Regex(r"""\"[^"]*+"|'[^']*+'""")
_EXPRESSION = Regex(r"(?:(?<![\w-])(\w++)\s*+=\s*+)?([$*])\{([^{}]*+)\}(\s*+\?(?!:))?")
_FRAGMENT = Regex(r"(?:~\{)?\s*+([\w./-]++)")
_OBJECT = "<object>"


def scan(page: Page) -> None:
    page.provided = {"param": "<jsp>.param"} | dict.fromkeys(("#request", "#httpServletRequest"), "<jsp>.request")
    for tag in tags(page.text, _OPENER, _CLOSERS):
        if tag.opener == "[(":
            at = page.enter(tag, is_output=True)
            page.add(page.unescaped(at, _value(page, tag)))
        elif tag.opener != "<!--" and (quoted := _QUOTED.match(page.text, tag.end)):
            value = Tag("", tag.start, quoted.start() + 1, quoted.end() - 1, quoted.end())
            _attribute(page, page.text[tag.inner : tag.inner_end], value)


def _expressions(page: Page, tag: Tag) -> list[tuple[str | None, ir.Node]]:
    """Those that are not conditions, each with the name that it is assigned to."""
    found: list[tuple[str | None, ir.Node]] = []
    for match in _EXPRESSION.finditer(page.text, tag.inner, tag.inner_end):
        parser, at = Parser(page, *match.span(3), _SYNTAX), ir.span(*match.span())
        if match[2] == "*" and (selected := page.local(at, _OBJECT)):
            found.append((match[1], member(at, selected, parser.next)))
        elif not match[4]:
            found.append((match[1], parser.expression()))
    return found


def _value(page: Page, tag: Tag) -> ir.Node:
    values = [value for _, value in _expressions(page, tag)]
    return values[0] if len(values) == 1 else ir.Op(ir.span(tag.start, tag.end), "concat", values)


def _attribute(page: Page, name: str, tag: Tag) -> None:
    at, page.place = ir.span(tag.start, tag.end), Place()
    if name == "utext":
        page.add(page.unescaped(at, _value(page, tag)))
    elif name == "each":
        page.bind_each([Parser(page, tag.inner, tag.inner_end, _SYNTAX).next], _value(page, tag))
    elif name == "object":
        page.bind(_OBJECT, _value(page, tag))
    elif name == "with":
        for variable, value in _expressions(page, tag):
            page.bind(variable or "", value)
    elif name in ("insert", "replace", "include") and (file := _FRAGMENT.match(page.text, tag.inner, tag.inner_end)):
        page.add(page.rendered(at, ir.Const(at, file[1])))
