"""JSP: its expression language, the core tags, and the plain statements of scriptlets."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.lowering import binary, unknown
from assay.engine.languages.template.expressions import Parser, Syntax, is_name
from assay.engine.languages.template.markup import Tag, attributes, tags
from assay.engine.languages.template.page import Page
from assay.engine.lazy import Regex

_SYNTAX = Syntax(pipe="")
_OPENER = Regex(r"<%(?:--|[=@!])?|(?<!\\)\$\{|</?(?=\w{1,20}:\w)")
_CLOSERS = {"<%--": "--%>", "${": "}", "<": ":", "</": ":"} | dict.fromkeys(("<%", "<%=", "<%@", "<%!"), "%>")
_ELEMENT = Regex(r"""(\w++)(?:[^<>"']|"[^"]*+"|'[^']*+')*+>?""")
_VALUE = Regex(r"\$\{([^{}]*+)\}|<%=((?:[^%<]|%(?!>))*+)%>")
_PIECE = Regex(r"""//[^\n]*+|/\*(?:[^*]|\*(?!/))*+|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|[;{}]""")
_CAST = Regex(r"\(\s*+[A-Z][\w.<>, ]{0,60}\)(?=\s*+\w)|\bfn:|\bjava\.(?:io|net|lang)\.")
_ATTRIBUTE = Regex(r'request\.getAttribute\(("\w++")\)')
_IMPLICIT = (
    "param",
    "paramValues",
    "header",
    "headerValues",
    "cookie",
    "pageContext",
    "request",
    "response",
    "out",
    "Runtime",
)


def scan(page: Page) -> None:
    page.provided = {name: f"<jsp>.{name}" for name in _IMPLICIT}
    page.text = _CAST.sub(lambda found: " " * len(found[0]), page.text)
    page.text = _ATTRIBUTE.sub(lambda found: f"requestScope[{found[1]}]".ljust(len(found[0])), page.text)
    page.bind("requestScope", page.context(0))
    done = 0
    for tag in tags(page.text, _OPENER, _CLOSERS):
        if tag.start < done:
            continue
        if tag.opener in ("<", "</"):
            element = _ELEMENT.match(page.text, tag.end)
            done = element.end() if element else tag.end
            _element(page, Tag(tag.opener, tag.start, tag.end, done, done), element[1] if element else "")
            continue
        at = page.enter(tag, is_output=tag.opener in ("${", "<%="))
        if tag.opener in ("${", "<%="):
            page.add(page.unescaped(at, Parser(page, tag.inner, tag.inner_end, _SYNTAX).expression()))
        elif tag.opener == "<%@":
            _element(page, tag, Parser(page, tag.inner, tag.inner_end, _SYNTAX).next)
        elif tag.opener != "<%--":
            _scriptlet(page, tag)


def _value(page: Page, tag: Tag) -> ir.Node:
    at = ir.span(tag.inner, tag.inner_end)
    holes = _VALUE.finditer(page.text, tag.inner, tag.inner_end)
    values = [Parser(page, *hole.span(hole.lastindex or 0), _SYNTAX).expression() for hole in holes]
    if not values:
        return ir.Const(at, page.text[tag.inner : tag.inner_end])
    if start := page.text[tag.inner : tag.inner_end].partition("${")[0].partition("<%")[0]:
        values.insert(0, ir.Const(at, start))
    return values[0] if len(values) == 1 else ir.Op(at, "concat", values)


def _element(page: Page, tag: Tag, name: str) -> None:
    """A library's tag is given its attributes as values, and outputs none of them unless it is known to."""
    at = page.enter(tag, is_output=name in ("out", "write", "property"))
    places = dict(attributes(page.text, tag.inner, tag.inner_end))
    given = {key: _value(page, place) for key, place in places.items()}
    words = {key: page.text[place.inner : place.inner_end] for key, place in places.items()}
    if tag.opener == "</":
        page.close(name)
    elif name == "forEach":
        page.loop([words.get("var", "")], given.get("items") or unknown(at), name)
    elif name in ("if", "when") and "test" in given:
        page.when(given["test"], name)
    elif name == "include" and (file := given.get("file") or given.get("page")):
        page.add(page.rendered(at, file))
    elif name in ("import", "redirect") and "url" in given:
        page.add(ir.Call(at, ir.Name(at, f"<jsp>.{name}"), [given["url"]]))
        page.bind(words.get("var", ""), unknown(at))
    elif "var" in words:
        page.bind(words["var"], given["value"] if name == "set" and "value" in given else unknown(at))
    elif name in ("out", "property") and (place := places.get("value")):
        value = given["value"] if name == "out" else Parser(page, place.inner, place.inner_end, _SYNTAX).expression()
        is_raw = "false" in (words.get("escapeXml"), words.get("escapeHtml"), words.get("escape"))
        page.add(page.unescaped(at, value) if is_raw else page.escaped(at, value))


def _scriptlet(page: Page, tag: Tag) -> None:
    start = tag.inner
    for piece in _PIECE.finditer(page.text, tag.inner, tag.inner_end):
        if piece[0][0] in "\"'":
            continue
        _statement(page, Parser(page, start, piece.start(), _SYNTAX), opens=piece[0] == "{")
        start = min(piece.end() + 2 * piece[0].startswith("/*"), tag.inner_end)
        if piece[0] == "}":
            page.close("{")


def _statement(page: Page, parser: Parser, *, opens: bool) -> None:
    start = parser.position
    parser.accept("else")
    if parser.accept("if"):
        test = parser.atom()
        if opens:
            page.when(test, "{")
            return
    elif opens:
        page.when(unknown(parser.since(start)), "{")
        if parser.accept("for"):
            page.bind_each(parser.names(":")[-1:], parser.expression())
        return
    ahead = 0
    while is_name(parser.peek(ahead)) or parser.peek(ahead) in (".", "<", ">", "[", "]", ","):
        ahead += 1
    if parser.peek(ahead) in ("=", "+="):
        is_appended, names = parser.peek(ahead) == "+=", parser.names("=", "+=")
        value = parser.expression()
        for name in names[-1:]:
            page.bind(name, binary(value.at, "+", page.variable(value.at, name), value) if is_appended else value)
    elif parser.next:
        page.add(parser.expression())
