"""Takes the drift guard's anchor from what the author wrote. No model is asked."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator

from assay.review.change import split_lines
from assay.review.report import Anchor
from assay.review.subject import headings

_GOAL = re.compile(r"[\d.) ]*(why|goals?)\b", re.IGNORECASE)
_TOPIC = re.compile(r"[\d.) ]*topic\b", re.IGNORECASE)
_IN_SCOPE = re.compile(r"[\d.) ]*(what|scope|in[ -]scope|deliverables)\b", re.IGNORECASE)
_OUT_OF_SCOPE = re.compile(r"[\d.) ]*(out[ -]of[ -]scope|non-?goals?|deferred)\b", re.IGNORECASE)
_DECIDED = re.compile(r"[\d.) ]*(confirmed|decisions?)\b", re.IGNORECASE)
_BULLET = re.compile(r"^\s*([-*+]|\d+[.)])\s+")
_GOAL_LENGTH, _ITEM_LENGTH, _ITEMS = 1500, 200, 20


def find_anchor(checkpoint: str, text: str, title: str | None) -> Anchor | None:
    """From a proposal or, at post_brainstorm, a decision record; else from the title of an issue or a pull request."""
    is_record = checkpoint == "post_brainstorm"
    goal = " ".join(" ".join(_under(text, _TOPIC if is_record else _GOAL)).split())
    if is_record and not goal:
        goal = next((heading.title for heading in headings(text)), "")
    if goal:
        deferred = [line for line in split_lines(text) if is_record and "DEFERRED" in line and line[0] != "#"]
        left_out = [*_under(text, _OUT_OF_SCOPE), *deferred]
        inside = [line for line in _under(text, _DECIDED if is_record else _IN_SCOPE) if line not in left_out]
        return Anchor(
            checkpoint=checkpoint,
            primary_goal=goal[:_GOAL_LENGTH],
            in_scope=_items(inside),
            out_of_scope_hints=_items(left_out),
            source_sha=_sha(text),
            anchor_source="decision_record" if is_record else "proposal",
        )
    if title := (title or "").strip()[:_GOAL_LENGTH]:
        return Anchor(checkpoint=checkpoint, primary_goal=title, source_sha=_sha(title), anchor_source="degraded")
    return None


def _under(text: str, wanted: re.Pattern[str]) -> Iterator[str]:
    """The lines of each section whose title matches, with its subsections. The document's own title is no section."""
    lines, depth = split_lines(text), None
    for heading in headings(text):
        if depth is None or heading.depth <= depth:
            is_title = heading.depth == 1 and heading.start == 0 and not wanted.fullmatch(heading.title)
            depth = heading.depth if wanted.match(heading.title) and not is_title else None
        if depth is not None:
            yield from (line for line in lines[heading.start + 1 : heading.end] if line.strip())


def _items(lines: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_BULLET.sub("", line).strip()[:_ITEM_LENGTH] for line in lines))[:_ITEMS]


def _sha(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
