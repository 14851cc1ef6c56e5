"""Java reads Unicode escapes before comments, so an escape can end one. The grammar does not know that."""

import re

from assay.engine.lazy import Regex

_SUSPECT = Regex(rb"\\u+00(?:0[adAD]|2[afAF])")
_TOKEN = Regex(
    rb"""
      "{3} (?:\\.|[^\\])*? (?:"{3}|\\?\Z)
    | " (?:\\.|[^"\\\n])*+ "?
    | ' (?:\\.|[^'\\\n])*+ '?
    | // (?:[^\n\\]|\\\\|\\(?!u+000[adAD]))*+ (?P<line>\\u+000[adAD])?
    | /\* (?:\\\\|.)*? (?:(?P<block>(?:\*|\\u+002[aA])(?:/|\\u+002[fF]))|\Z)
    """,
    re.VERBOSE | re.DOTALL,
)


def end_comments(source: bytes) -> bytes:
    """Spell the end of every comment plainly, keeping all offsets."""
    return _TOKEN.sub(_plain, source) if _SUSPECT.search(source) else source


def _plain(token: re.Match[bytes]) -> bytes:
    if token.lastgroup is None:
        return token[0]
    width = len(token[token.lastgroup])
    return token[0][:-width] + (b"\n" if token.lastgroup == "line" else b"*/").rjust(width)
