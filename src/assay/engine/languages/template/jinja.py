"""Jinja, and the dialects that share its tags: Django, Nunjucks, Swig and Twig."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.lowering import unknown
from assay.engine.languages.template.expressions import Parser, Syntax, collection
from assay.engine.languages.template.markup import Tag, tags
from assay.engine.languages.template.page import Page, mapping, member
from assay.engine.lazy import Regex

SYNTAX = Syntax()
OPENER = Regex(r"\{[{%#]")
CLOSERS = {"{{": "}}", "{%": "%}", "{#": "#}"}
_LITERAL = ("raw", "verbatim", "comment")
_IMPLIED = ("messages", "user", "current_user", "g", "session")
_SCOPES = ("block", "with", "autoescape", "for", "if", "macro")


def content(page: Page, tag: Tag) -> Parser:
    """Without the marks that trim white space."""
    start, end = tag.inner + (page.text[tag.inner] in "-+~"), tag.inner_end - (page.text[tag.inner_end - 1] in "-+~")
    return Parser(page, start, max(start, end), SYNTAX)


def scan(page: Page) -> None:
    page.provided = {"app": "<twig>.app"} if page.path.endswith(".twig") else {"request": "<page>.request"}
    page.implied = () if page.path.endswith(".twig") else _IMPLIED
    literal_until = ""
    for tag in tags(page.text, OPENER, CLOSERS):
        at = page.enter(tag, is_output=tag.opener == "{{")
        if tag.opener == "{#":
            continue
        parser = content(page, tag)
        word = parser.take() if tag.opener == "{%" else ""
        if literal_until:
            literal_until = "" if word == literal_until else literal_until
        elif word in _LITERAL:
            literal_until = f"end{word}"
        elif word:
            statement(page, at, word, parser)
        else:
            page.write(at, parser.expression())


def statement(page: Page, at: int, word: str, parser: Parser) -> None:
    match word:
        case "if":
            page.when(parser.expression())
        case "elif" | "elseif":
            page.otherwise(at, parser.expression())
        case "else":
            page.otherwise(at)
        case "for":
            page.loop(parser.names("in"), collection(parser.operation()))
        case "set":
            names, value = parser.names("="), parser.expression()
            for name in names[:1]:
                page.bind(name, value)
        case "with":
            args, keywords = parser.arguments("as")
            page.open("with")
            for name, value in (*keywords.items(), *zip(parser.names(), args, strict=False)):
                page.bind(name, value)
        case "block":
            # Twig's short form has its content in the tag, and no end.
            if not parser.peek(1) or parser.peek(1) in ("scoped", "required", "-"):
                page.open("block")
        case "autoescape":
            page.open("autoescape")
            page.set_escaping(escapes=parser.next.lower() not in ("off", "false"))
        case "macro":
            page.macro(at, parser.take(), parser.parameters())
        case "include" | "extends" | "embed":
            page.is_html |= word == "extends"
            file = parser.expression()
            parser.accept("with")
            args, keywords = parser.arguments()
            page.add(
                page.rendered(at, file, *args[:1] if args and type(args[0]) is ir.Build else (), mapping(at, keywords))
            )
        case "import" | "from":
            _import(page, at, parser)
        case "firstof":
            args, _ = parser.arguments("as")
            for value in () if parser.next else args:
                page.write(at, value)
            for name in parser.names():
                page.bind(name, unknown(at))
        case "call" | "do":
            page.add(parser.expression())
        case _ if word.startswith("end"):
            if word[3:] in _SCOPES:
                page.close(word[3:])
        case _:
            # A custom tag is a function of the application. All that is kept is whether it is given a literal.
            is_literal = parser.next[:1] in ("'", '"') and parser.peek(1) != "|"
            page.tags[word] = is_literal and page.tags.get(word, True)
            # One that keeps its result hides the context's variable of that name.
            parser.names("as")
            for name in parser.names():
                page.bind(name, unknown(at))


def _import(page: Page, at: int, parser: Parser) -> None:
    page.bind("<macros>", page.rendered(at, parser.operand()))
    macros = page.variable(at, "<macros>")
    if parser.accept("as"):
        page.bind(parser.take(), macros)
    parser.accept("import")
    while (name := parser.take()) not in ("", "with", "without"):
        page.bind(parser.take() if parser.accept("as") else name, member(at, macros, name))
        parser.accept(",")
