"""Suppressions in comments: `assay: ignore[CLASS] reason`, `nosec` and `nosemgrep`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from assay.engine.intake.scan import Scan
from assay.engine.languages import TEMPLATE
from assay.findings import Finding

_HINT = re.compile(rb"nosec|nosemgrep|assay: ?ignore")
_MARKER = re.compile(
    r"(?:#|//|/\*|--|\{\{!|\{\*)[ \t]{0,8}"
    r"(?P<text>(?:assay: ?ignore\[(?P<classes>[\w, -]{1,300})\]|(?:nosec|nosemgrep)\b):?(?P<reason>.{0,500}))"
)
_CLOSER = re.compile(r"(?:\*/|-->|#\}|--\}\}|\}\}|--%>|%>|\?>|\*\}).*")
_WORD = re.compile(r"\w")


class Comment(NamedTuple):
    """`covers` is its own line, or the next if it stands alone, and `code` that line. No `classes` means all."""

    line: int
    covers: int
    code: str
    text: str
    classes: tuple[str, ...]
    reason: str


class Comments:
    """Those of a tree, by file."""

    def __init__(self, scan: Scan) -> None:
        texts = {path: (text.encode(), False) for path, text in scan.documents.items()}
        texts |= {module.path: (module.source, module.language != TEMPLATE) for module in scan.modules}
        self.by_file = {
            path: list(_comments(path, text.decode(), is_code))
            for path, (text, is_code) in sorted(texts.items())
            if _HINT.search(text)
        }
        self._covering: dict[tuple[str, int], list[Comment]] = {}
        for path, comments in self.by_file.items():
            for comment in comments:
                self._covering.setdefault((path, comment.covers), []).append(comment)

    def suppressing(self, finding: Finding) -> Comment | None:
        """A call over several lines may carry it on its last one. A check's finding may span a whole function."""
        lines = (finding.line,) if finding.level == "L0" else (finding.line, finding.end_line)
        names = {finding.rule, f"cwe-{finding.cwe}"}
        comments = (comment for line in lines for comment in self._covering.get((finding.file, line), ()))
        return next((each for each in comments if not each.classes or names.intersection(each.classes)), None)


def _comments(path: str, text: str, is_code: bool) -> Iterator[Comment]:
    from assay.engine.languages.comments import without_comments
    from assay.engine.secrets import mask

    lines = [*text.split("\n"), ""]
    # In code, a string that only looks like a comment suppresses nothing.
    bare = without_comments(path, text).split("\n") if is_code else None
    for at, line in enumerate(lines):
        for found in _MARKER.finditer(line):
            if bare and bare[at][found.start("text")] != " ":
                continue
            classes = tuple((found["classes"] or "").lower().replace(",", " ").split())
            reason = _CLOSER.sub("", found["reason"]).strip()
            if found["classes"] and not (classes and reason):
                continue
            is_alone = not (_WORD.search(bare[at]) or ")" in bare[at] if bare else _stands_beside_code(line, found))
            code = "".join(lines[at + 1].split() if is_alone else line[: found.start()].split())
            shown = mask(_CLOSER.sub("", found["text"]).strip())
            yield Comment(at + 1, at + 1 + is_alone, code, shown, classes, mask(reason))
            break


def _stands_beside_code(line: str, marker: re.Match[str]) -> bool:
    closer = _CLOSER.search(line, marker.start("text"))
    return bool(_WORD.search(line, 0, marker.start()) or (closer and _WORD.search(closer[0])))
