"""Code without its layout, so that comments and spacing decide no finding."""

from __future__ import annotations

import re
from functools import lru_cache

from assay.engine.lazy import Regex

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_GAP = Regex(rf"(?P<string>{_STRING})|(?:\s|/\*(?s:.*?)(?:\*/|\Z)|(?<![:\\])//.*|(?<=\s)#\s.*)++")
_MAY_HAVE_LAYOUT = Regex(r"[\s/]")


@lru_cache(maxsize=4096)
def plainly(code: str) -> str:
    """`code` with no comments, one space for each gap, and none around a dot or inside a bracket."""

    def closed(gap: re.Match[str]) -> str:
        before, after = code[gap.start() - 1 : gap.start()], code[gap.end() : gap.end() + 1]
        return gap["string"] or ("" if before in ".([" or after in ".()],:" else " ")

    return _GAP.sub(closed, code) if _MAY_HAVE_LAYOUT.search(code) else code
