"""Recognises secrets in text, so that they can be reported and kept out of every output."""

from __future__ import annotations

import re
from collections.abc import Iterator

_NAME = r"(?:pass(?:word|wd|phrase)|secret(?:[_-]?key)?|token|(?:api|access|private|signing)[_-]?key)"
_PATTERNS = [
    re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY-----(?P<secret>[^-]{20,})"),
    re.compile(r"\b(?P<secret>(?:AKIA|ASIA)[A-Z0-9]{16}|gh[pousr]_\w{36,}|xox[abprs]-[\w-]{10,}|[sr]k_live_\w{16,})"),
    re.compile(r"://[^\s/:@'\"]{1,64}:(?P<secret>[^\s/@'\"{}$]{3,128})@"),
    re.compile(rf"(?i){_NAME}['\"\]]{{0,2}}\s{{0,8}}(?::=|=>|[:=])\s{{0,8}}b?(['\"])(?P<secret>[^\s'\"{{}}]{{4,512}})\1"),
]


def find(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each secret in `text`."""
    for pattern in _PATTERNS:
        for match in pattern.finditer(text):
            yield match.span("secret")


def mask(text: str) -> str:
    """`text` with each secret starred out. Every other character keeps its line and column."""
    for start, end in list(find(text)):
        text = text[:start] + re.sub(r"\S", "*", text[start:end]) + text[end:]
    return text
