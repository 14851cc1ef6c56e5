"""Numbers, strings and f-strings."""

from __future__ import annotations

import re
import unicodedata

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.braces import BraceLowering, parts
from assay.engine.languages.lowering import at
from assay.engine.lazy import Regex

_ESCAPE = Regex(r"\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|N\{([^{}]{1,99})\}|(.))", re.S)
_SIMPLE = dict(zip("abfnrtv\\'\"", "\a\b\f\n\r\t\v\\'\"", strict=True)) | {"\n": ""}
_PLAIN = Regex(r"""\"[^"\\]*"|'[^'\\]*'""")
_OPENING = Regex(r"([a-zA-Z]*)('''|\"\"\"|.|)")


def _character(escape: re.Match[str]) -> str:
    octal, hexadecimal, name, simple = escape.groups()
    if simple:
        return _SIMPLE.get(simple, escape[0])
    if name:
        try:
            return unicodedata.lookup(name)
        except KeyError:
            return escape[0]
    code = int(octal, 8) if octal else int(hexadecimal[1:], 16)
    # A surrogate has no UTF-8 form, so it could be neither cached nor reported.
    return "\ufffd" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else chr(code)


def _unescape(text: str, prefix: str) -> str:
    return text if "r" in prefix or "\\" not in text else _ESCAPE.sub(_character, text)


class Literals(BraceLowering):
    on_none = on_ellipsis = BraceLowering.null
    on_integer = BraceLowering.integer
    on_float = BraceLowering.real

    def on_string(self, node: ts.Node) -> ir.Node:
        text = self.text(node)
        if _PLAIN.fullmatch(text):
            return ir.Const(at(node), text[1:-1])
        opening = _OPENING.match(text)
        assert opening
        prefix, quote = opening[1].lower(), opening[2]
        if "f" not in prefix and "t" not in prefix:
            return ir.Const(at(node), _unescape(text[opening.end() :].removesuffix(quote), prefix))
        pieces: list[ir.Node] = []
        for child in node.named_children:
            if child.type == "string_content":
                literal = self.text(child).replace("{{", "{").replace("}}", "}")
                pieces.append(ir.Const(at(child), _unescape(literal, prefix)))
            elif child.type == "interpolation":
                pieces += self._interpolated(child)
        return _joined(at(node), pieces)

    def _interpolated(self, node: ts.Node) -> list[ir.Node]:
        pieces = [self.field(node, "expression")]
        if specifier := node.child_by_field_name("format_specifier"):
            pieces += [piece for nested in parts(specifier) for piece in self._interpolated(nested)]
        return pieces

    def on_concatenated_string(self, node: ts.Node) -> ir.Node:
        pieces: list[ir.Node] = []
        for piece in self.lower_all(node.named_children):
            pieces += piece.operands if isinstance(piece, ir.Op) and piece.op == "concat" else [piece]
        return _joined(at(node), pieces)


def _joined(position: int, pieces: list[ir.Node]) -> ir.Node:
    texts = [piece.value for piece in pieces if isinstance(piece, ir.Const) and isinstance(piece.value, str)]
    return ir.Const(position, "".join(texts)) if len(texts) == len(pieces) else ir.Op(position, "concat", pieces)
