"""Chooses the scanner for a page, by its suffix or else by its syntax. Each is a module here, imported when needed."""

from importlib import import_module

from assay.engine import ir
from assay.engine.languages import TEMPLATE
from assay.engine.languages.template.page import Page
from assay.engine.lazy import Regex

_BY_SUFFIX: dict[str, str] = {
    suffix: scanner
    for suffixes, scanner in {
        "jinja jinja2 j2 njk nunjucks swig twig": "jinja", "ejs": "ejs", "pug jade": "pug",
        "hbs handlebars mustache": "handlebars", "jsp jspx jspf": "jsp", "ftl ftlh": "freemarker",
        "gohtml gotmpl": "go", "mako": "mako", "php": "blade",
    }.items()
    for suffix in suffixes.split()
}  # fmt: skip
# The first that fits decides. Each has a piece of text to look for first, as most pages have none of them.
_BY_SYNTAX: list[tuple[str, Regex[str], str]] = [
    ("th", Regex(r"th[:-](?:u?text|each|insert|replace)=|\[\(\$\{"), "thymeleaf"),
    ("{%", Regex(r"\{% ?(?:end ?%\}|raw [^%\s-]|autoescape None)"), "tornado"),
    ("{%", Regex(r"\{%"), "jinja"),
    ("{{", Regex(r"\{\{-? ?(?:\.[A-Za-z ]|\.\}|end ?-?\}\}|define \"|template \"|\w{1,30} \.\w)"), "go"),
    ("{{", Regex(r"\{\{[{#>&]"), "handlebars"),
    ("{{", Regex(r"(?m)^[ \t]*+% *+(?:end\s*?$|rebase\(|include\()|\{\{! ?[a-z_][^\s{}]*+ ?\}\}"), "bottle"),
    ("%", Regex(r"<%(?:inherit|def|include|namespace|page)\b|% ?end(?:for|if)\b"), "mako"),
    ("<%", Regex(r"<%"), "ejs"),
    ("<#", Regex(r"<#(?:if|list|assign|include)\b"), "freemarker"),
    ("{$", Regex(r"(?<![{$])\{\$[a-zA-Z_]"), "smarty"),
    ("{{", Regex(r"\{\{"), "jinja"),
]
# These also make configuration, mail and source code, where nothing needs escaping.
_GENERAL = ("jinja", "jinja2", "j2", "tmpl", "tpl", "gotmpl", "mustache", "ftl", "mako")
_NOT_HTML = Regex(r"\.(txt|text|md|csv|json|ya?ml|toml|ini|conf|cfg|sql|sh|py|go|java|[jt]sx?)\.\w+$")


def lower(path: str, source: bytes) -> ir.Module:
    name = path.lower()
    suffix = name.rpartition(".")[2]
    if suffix in ("vue", "svelte"):
        from assay.engine.languages.template import components

        return components.lower(path, source)
    page = Page(path, source)
    if _NOT_HTML.search(name) or (suffix in _GENERAL and ".html" not in name and not page.markup.has_elements):
        return ir.Module(path, TEMPLATE, source, [], [])
    fitting = (scanner for piece, syntax, scanner in _BY_SYNTAX if piece in page.text and syntax.search(page.text))
    if scanner := _BY_SUFFIX.get(suffix) or next(fitting, None):
        import_module(f"{__package__}.{scanner}").scan(page)
    return page.module()
