"""Respells what the grammar misreads.

It takes a comment, or a line inside brackets, that is indented too little for the end of a block. It knows no default
for a type parameter, and in a tuple without brackets it lets only a name follow a star.
"""

import re

from assay.engine.languages.parsing import blank
from assay.engine.lazy import Regex

_TOKEN = Regex(
    rb"""
      (?P<comment>\#[^\n]*+) | (?P<opening>[(\[{]) | (?P<closing>[)\]}])
    | (?P<quote>"{3}|'{3}) (?:\\.|[^\\])*? (?:(?P=quote)|\\?\Z)
    | " (?:\\.|[^"\\\n])*+ "?
    | ' (?:\\.|[^'\\\n])*+ '?
    | (?<!\\)(?P<newline>\n)
    | (?:[,=]|\b(?:return|yield|in)) [ ]*+ (?P<star>\*) (?=[ ]*+[(\[{"'])
    | \b(?:def|class|type) [ ]++ \w++ (?P<generic>\[)
    | (?P<equals>=)
    """,
    re.VERBOSE | re.DOTALL,
)
_OPENING = {b")": b"(", b"]": b"[", b"}": b"{"}


def plain_layout(source: bytes) -> bytes:
    """The same code at the same offsets, with no comments and no line ends inside brackets."""
    plain = bytearray(source)
    brackets: list[tuple[bytes, list[int]]] = []
    for token in _TOKEN.finditer(source):
        if token.lastgroup == "comment":
            blank(plain, *token.span())
        elif token.lastgroup in ("opening", "generic"):
            brackets.append((token[0], []))
        elif token.lastgroup == "star" and not brackets:
            blank(plain, *token.span("star"))
        elif token.lastgroup == "equals" and brackets and len(brackets[-1][0]) > 1:
            plain[token.start()] = ord("|")
        elif brackets and token.lastgroup == "newline":
            brackets[-1][1].append(token.start())
        # Only now, so that a bracket that is never closed joins no lines.
        elif brackets and brackets[-1][0][-1:] == _OPENING.get(token[0]):
            for line_end in brackets.pop()[1]:
                plain[line_end] = ord(" ")
    return bytes(plain)
