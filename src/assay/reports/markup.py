"""Foreign text in the Markdown of GitHub and GitLab: it forms no markup or link, and notifies nobody."""

from __future__ import annotations

import re

from assay.reports.escaping import inert
from assay.reports.limits import clip

_MAX_LENGTH = 1_000
_PIECE = re.compile(r"`([^`]+)`|[^ `]+|`")
# A backslash stops neither host from linking an address, a mention or a reference. A code span does.
_LINKED = re.compile(r"[@#]|://|www\.|[!%&~$]\S|GH-\d|:\w+:", re.IGNORECASE)
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~${}]")


def prose(text: str) -> str:
    """A paragraph that keeps its `code`. It must not start a line, where `/close` or `1.` would mean something."""
    line = clip(inert(" ".join(text.split())), _MAX_LENGTH)
    written, end = "", 0
    for match in _PIECE.finditer(line):
        piece = code(match[1] or match[0]) if match[1] or _LINKED.search(match[0]) else _escaped(match[0])
        # Two code spans that touched would be read as one delimiter, and what follows as markup.
        touching = written.endswith("`") and piece.startswith("`")
        written += (line[end : match.start()] or " " * touching) + piece
        end = match.end()
    return written


def code(text: str) -> str:
    text = clip(inert(text), _MAX_LENGTH)
    ticks = _ticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def fenced(lines: list[str]) -> str:
    body = "\n".join(clip(inert(line), _MAX_LENGTH) for line in lines)
    ticks = _ticks(body, 3)
    return f"{ticks}text\n{body}\n{ticks}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
