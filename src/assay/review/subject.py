"""What is reviewed, in named sections, and how it is split to fit a model's window."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from markdown_it import MarkdownIt

from assay.review.change import FileChange, split_lines

_PLACE = re.compile(r"(:L?\d+(-\d+)?)+$")
_NUMBERING = re.compile(r"^[\d.) ]+")


@dataclass(frozen=True)
class Heading:
    """`start` and `end` index the lines up to the next heading."""

    title: str
    depth: int
    start: int
    end: int


@dataclass(frozen=True)
class Section:
    scope: str
    label: str
    lines: tuple[str, ...]
    span: range = range(0)


@dataclass
class Part:
    lines: list[str] = field(default_factory=list)
    scopes: set[str] = field(default_factory=set)
    size: int = 0


@dataclass(frozen=True)
class Subject:
    """`name` is also the scope of whatever concerns the whole."""

    name: str
    sections: tuple[Section, ...]
    is_change: bool

    def scope(self, claimed: str, line: int | None, is_file: Callable[[str], bool]) -> str:
        """The real section or path that a reviewer means, so that two spellings of one place are one scope."""
        claimed = _PLACE.sub("", claimed.strip("`'\" ")[:500])
        if self.is_change:
            for path in (claimed, claimed.removeprefix("./"), re.sub("^[ab]/", "", claimed)):
                if path in self.scopes or is_file(path):
                    return path
            endings = [scope for scope in self.scopes if scope.endswith(f"/{claimed}")]
            return endings[0] if len(endings) == 1 else self.name
        titled = [each for each in self.sections if _plain(each.scope) == _plain(claimed.removeprefix(self.name))]
        # A reviewer may name the parent of the section that it cites, so the line decides first.
        located = [each for each in self.sections if line in each.span]
        return next((each.scope for each in (*located, *titled)), self.name)

    def split(self, room: int) -> list[Part]:
        """Parts of about `room` bytes at most. Only a section that is larger than that is itself divided."""
        parts = [Part()]
        for section in self.sections:
            for lines in _pieces(section, room):
                size = sum(map(_size, lines))
                if parts[-1].lines and parts[-1].size + size > room:
                    parts.append(Part())
                parts[-1].lines += lines
                parts[-1].scopes.add(section.scope)
                parts[-1].size += size
        return parts

    @cached_property
    def scopes(self) -> dict[str, None]:
        return dict.fromkeys(section.scope for section in self.sections)


def headings(text: str) -> list[Heading]:
    """The headings of Markdown. A `#` in a code block is none."""
    tokens = MarkdownIt().disable("inline").parse(text)
    found = [
        (" ".join(title.content.split()), int(token.tag[1]), token.map[0])
        for token, title in pairwise(tokens)
        if token.type == "heading_open" and token.map
    ]
    ends = [*(start for _, _, start in found[1:]), len(split_lines(text))]
    return [Heading(*each, end) for each, end in zip(found, ends, strict=False)]


def of_document(path: str, text: str) -> Subject:
    lines = [f"{number}| {line}" for number, line in enumerate(split_lines(text), 1)]
    titled = headings(text) if path.lower().endswith((".md", ".markdown", ".mdx")) else []
    opening = Heading(path, 0, 0, titled[0].start if titled else len(lines))
    sections = (
        Section(each.title or path, "", tuple(lines[each.start : each.end]), range(each.start + 1, each.end + 1))
        for each in (opening, *titled)
        if each.end > each.start
    )
    return Subject(path, tuple(sections), is_change=False)


def of_change(name: str, files: Sequence[FileChange]) -> Subject:
    def section(file: FileChange) -> Section:
        label = f"=== {file.path} ({file.status})"
        return Section(file.path, label, (f"(Not shown: {file.withheld}.)",) if file.withheld else file.lines)

    return Subject(name, tuple(map(section, files)), is_change=True)


def _pieces(section: Section, room: int) -> Iterator[list[str]]:
    lines = [section.label] if section.label else []
    size = sum(map(_size, lines))
    for line in section.lines:
        width = len(line) if _size(line) <= room // 2 else room // 8  # A character takes four bytes at most.
        for start in range(0, len(line), width):
            piece = line[start : start + width]
            if size + _size(piece) > room:
                yield lines
                lines = [f"=== {section.scope} (continued)"]
                size = _size(lines[0])
            lines.append(piece)
            size += _size(piece)
    yield lines


def _size(line: str) -> int:
    return len(line.encode()) + 1


def _plain(title: str) -> str:
    return _NUMBERING.sub("", " ".join(re.findall(r"[\w.)]+", title.casefold())))
