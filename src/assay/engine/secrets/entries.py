"""The keys and values of a configuration file, with their positions.

One reader serves every format: it takes files that do not parse, templates of them and excerpts alike.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from assay.engine.lazy import Regex


class Entry(NamedTuple):
    """`within` names the sections around the key. `start` and `end` span the value."""

    key: str
    within: str
    value: str
    start: int
    end: int


_VALUE = r"""(?:"(?P<double>(?:[^"\\\n]|\\.)*+)"|'(?P<single>[^'\n]*+)'|(?P<bare>(?:[^\s#]|(?<! )#| (?![ #]))*+))"""
_LINE = Regex(
    r"""(?m)^(?P<indent>[ \t-]*+)(?:export |(?P<directive>ENV|ARG) |//[\w./-]++:)?"""
    r"""(?:(?P<quote>["'])(?P<quoted>[^"'\n=]{1,100})(?P=quote)|["']?(?P<key>[\w.\[\]-]{1,100}+))"""
    rf"""(?:[ \t]*+[:=]|(?(directive) |(?!)))[ \t]*+{_VALUE}"""
)
_INLINE = Regex(rf"""[{{,] ?"?(?P<key>[\w.-]{{1,100}}+)"? ?[:=] ?(?=["']){_VALUE}""")
_ELEMENT = Regex(r"""<(?P<key>[\w.:-]{1,100}+)(?: (?:key|name)="(?P<named>[\w.-]{1,100})")?>(?P<bare>[^<\n]*+)</""")
_PROPERTY = Regex(r'''\b(?:name|key)="(?P<key>[\w.-]{1,100})"\s{1,80}value="(?P<bare>[^"\n]*+)"''')
_ATTRIBUTE = Regex(r'''\s(?!name=|key=|value=)(?P<key>[\w.:-]{1,100}+)="(?P<bare>[^"\n]*+)"''')
_PARAMETER = Regex(r"<param-name>(?P<key>[\w.-]{1,100})</param-name>\s{0,80}<param-value>(?P<bare>[^<\n]*+)</")
_COMMENT = Regex(r"(?s)<!--.*?(?:-->|\Z)")
_MAX_DEPTH = 12


def entries(text: str) -> Iterator[Entry]:
    return _markup(text) if text.lstrip().startswith("<") else _lines(text)


def _entry(match: re.Match[str], key: str, within: str) -> Entry:
    group = match.lastgroup or "bare"  # every pattern ends with its value
    value = match[group].rstrip("\"', \r") if group == "bare" else match[group]
    return Entry(key, within, value, match.start(group), match.start(group) + len(value))


def _markup(text: str) -> Iterator[Entry]:
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    for pattern in (_ELEMENT, _PROPERTY, _ATTRIBUTE):
        for match in pattern.finditer(text):
            yield _entry(match, match.groupdict().get("named") or match["key"], "")
    for match in _PARAMETER.finditer(text):
        yield _entry(match, match["key"], "")


def _lines(text: str) -> Iterator[Entry]:
    sections: list[tuple[int, str]] = []
    previous = None
    for match in _LINE.finditer(text):
        depth, key = len(match["indent"]), match["quoted"] or match["key"]
        while sections and sections[-1][0] >= depth:
            sections.pop()
        within = ".".join(name for _, name in sections[-_MAX_DEPTH:])
        # A list of variables gives each one's name on one line and its value on the next.
        is_pair = key == "value" and previous is not None and previous.key == "name"
        previous = _entry(match, previous.value if previous and is_pair else key, within)
        if match["bare"] in ("", "{", "["):
            sections.append((depth, key))
        elif match["bare"] == "*" or not (match["bare"] or "").startswith(("{", "[", "|", ">", "!", "&", "*")):
            yield previous
    for match in _INLINE.finditer(text):
        yield _entry(match, match["key"], "")
