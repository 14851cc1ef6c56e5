"""The browser's scripts in a file of another language: in the HTML around its code, or in its strings."""

from __future__ import annotations

import re

from assay.engine import ir
from assay.engine.languages.template.markup import NOT_CODE, Markup
from assay.engine.languages.template.shadow import Shadow
from assay.engine.lazy import Regex

_SCRIPT = Regex(rb"(?is)<script\b([^<>{]{0,200}+)(?<!/)>((?:[^<]++|<(?!\\?/?script))*+)<\\?/script")
_READS_INPUT = Regex(
    rb"""\blocation\.(?:hash|search|href(?!\s*=))|\bdocument\.(?:URL|referrer)|window\.name|message["'\\]"""
)
_FILLED_IN = Regex(rb"(?<!\\)\$\{[^{}\n]*+\}|\{\{[^{};(\n]*+\}\}")
_ESCAPE = Regex(rb"""\\(?:[nrt]|(["'`$]))""")


def lower(path: str, source: bytes, code: str) -> ir.Module | None:
    """`code` is the language's `code_in_html`."""
    written = dict(_around(source, code)) if code else {}
    # A string may be only part of a script, so it is read where that may pay, and its errors mean nothing.
    quoted = {
        one.start(2): _unquoted(one[2])
        for one in _SCRIPT.finditer(source)
        if _READS_INPUT.search(one[2]) and not NOT_CODE.search(one[1].replace(b"\\", b""))
    }
    shadow = Shadow(source)
    for start, script in (quoted | written).items():
        shadow.script(start, script)
    module = shadow.lower(path)
    module.source, module.errors = b"", [] if quoted.keys() - written.keys() else module.errors
    return module if module.body else None


def _around(source: bytes, code: str) -> list[tuple[int, bytes]]:
    markup = Markup(source)
    for piece in re.finditer(code.encode(), source):
        markup.erase(*piece.span(), is_output=bool(piece[1]))
    return list(markup.scripts())


def _unquoted(script: bytes) -> bytes:
    """What the browser gets, at the same length."""
    script = _FILLED_IN.sub(lambda hole: b"_" * len(hole[0]), script)
    return _ESCAPE.sub(lambda escape: b" " + (escape[1] or b" "), script)
