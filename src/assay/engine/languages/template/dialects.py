"""Chooses the scanner for a page, by its suffix or else by its syntax."""

import re
from collections.abc import Callable

from assay.engine import ir
from assay.engine.languages import TEMPLATE
from assay.engine.languages.template import (
    blade,
    components,
    ejs,
    freemarker,
    go,
    handlebars,
    jinja,
    jsp,
    mako,
    pug,
    smarty,
    thymeleaf,
    tornado,
)  # fmt: skip
from assay.engine.languages.template.page import Page

Scanner = Callable[[Page], None]

_BY_SUFFIX: dict[str, Scanner] = {
    suffix: scanner
    for suffixes, scanner in {
        "jinja jinja2 j2 njk nunjucks swig twig": jinja.scan, "ejs": ejs.scan, "pug jade": pug.scan,
        "hbs handlebars mustache": handlebars.scan, "jsp jspx jspf": jsp.scan, "ftl ftlh": freemarker.scan,
        "gohtml gotmpl": go.scan, "mako": mako.scan, "php": blade.scan,
    }.items()
    for suffix in suffixes.split()
}  # fmt: skip
# The first that fits decides. Each has a piece of text to look for first, as most pages have none of them.
_BY_SYNTAX: list[tuple[str, re.Pattern[str], Scanner]] = [
    ("th", re.compile(r"th[:-](?:u?text|each|insert|replace)=|\[\(\$\{"), thymeleaf.scan),
    ("{%", re.compile(r"\{% ?(?:end ?%\}|raw [^%\s-]|autoescape None)"), tornado.scan),
    ("{%", re.compile(r"\{%"), jinja.scan),
    ("{{", re.compile(r"\{\{-? ?(?:\.[A-Za-z ]|\.\}|end ?-?\}\}|define \"|template \"|\w{1,30} \.\w)"), go.scan),
    ("{{", re.compile(r"\{\{[{#>&]"), handlebars.scan),
    ("%", re.compile(r"<%(?:inherit|def|include|namespace|page)\b|% ?end(?:for|if)\b"), mako.scan),
    ("<%", re.compile(r"<%"), ejs.scan),
    ("<#", re.compile(r"<#(?:if|list|assign|include)\b"), freemarker.scan),
    ("{$", re.compile(r"(?<![{$])\{\$[a-zA-Z_]"), smarty.scan),
    ("{{", re.compile(r"\{\{"), jinja.scan),
]
# These also make configuration, mail and source code, where nothing needs escaping.
_GENERAL = ("jinja", "jinja2", "j2", "tmpl", "tpl", "gotmpl", "mustache", "ftl", "mako")
_NOT_HTML = re.compile(r"\.(txt|text|md|csv|json|ya?ml|toml|ini|conf|cfg|sql|sh|py|go|java|[jt]sx?)\.\w+$")


def lower(path: str, source: bytes) -> ir.Module:
    name = path.lower()
    suffix = name.rpartition(".")[2]
    if suffix in ("vue", "svelte"):
        return components.lower(path, source)
    page = Page(path, source)
    if _NOT_HTML.search(name) or (suffix in _GENERAL and ".html" not in name and not page.markup.has_elements):
        return ir.Module(path, TEMPLATE, source, [], [])
    fitting = (scanner for piece, syntax, scanner in _BY_SYNTAX if piece in page.text and syntax.search(page.text))
    if scanner := _BY_SUFFIX.get(suffix) or next(fitting, None):
        scanner(page)
    return page.module()
