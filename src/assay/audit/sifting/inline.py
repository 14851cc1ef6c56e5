"""Suppressions in comments: `assay: ignore[CLASS] reason`, `nosec` and `nosemgrep`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from assay.engine.intake.scan import Scan
from assay.engine.languages import TEMPLATE
from assay.findings import Finding

_HINT = re.compile(rb"assay[: -]{1,3}ignore")
_MARKER = re.compile(
    r"(?:#|//|/\*|--|\{\{!|\{\*)[ \t]{0,8}"
    r"(?P<text>(?:assay: ?ignore\[(?P<classes>[\w, -]{1,300})\]|(?:nosec|nosemgrep)\b):?(?P<reason>.{0,500}))"
)
_ATTEMPT = re.compile(r"(?i)(?:#|//|/\*|--|\{\{!|\{\*)[^#]{0,60}?\b(?P<text>assay[: -]{1,3}ignore)\b")
_CLOSER = re.compile(r"(?:\*/|-->|#\}|--\}\}|\}\}|--%>|%>|\?>|\*\}).*")
_WORD = re.compile(r"\w")


class Comment(NamedTuple):
    """`covers` is its own line, or the next if it stands alone, and `code` that line. No `classes` means all.

    One that has a `slip` suppresses nothing.
    """

    line: int
    covers: int
    code: str
    text: str
    classes: tuple[str, ...]
    reason: str
    slip: str = ""


class Comments:
    """Those of a tree. `by_file` has the well-formed ones."""

    def __init__(self, scan: Scan) -> None:
        texts = {path: (text.encode(), False) for path, text in scan.documents.items()}
        texts |= {module.path: (module.source, module.language != TEMPLATE) for module in scan.modules}
        found = {
            path: list(_comments(path, text.decode(), is_code))
            for path, (text, is_code) in sorted(texts.items())
            if b"nosec" in text or b"nosemgrep" in text or _HINT.search(text.lower())
        }
        self.by_file = {path: [each for each in comments if not each.slip] for path, comments in found.items()}
        self._covering: dict[tuple[str, int], list[Comment]] = {}
        for path, comments in found.items():
            for comment in comments:
                self._covering.setdefault((path, comment.covers), []).append(comment)

    def suppressing(self, finding: Finding) -> Comment | None:
        names = {finding.rule, f"cwe-{finding.cwe}"}
        comments = (each for each in self._near(finding) if not each.slip)
        return next((each for each in comments if not each.classes or names.intersection(each.classes)), None)

    def why_not(self, finding: Finding) -> str:
        """For a finding that a comment tries to suppress and does not."""
        comment = next(self._near(finding), None)
        if not comment or self.suppressing(finding):
            return ""
        slip = comment.slip or "it does not name this class"
        form = f"assay: ignore[{finding.rule}] REASON"
        return f"The comment on line {comment.line} does not suppress this, since {slip}; write `{form}`."

    def _near(self, finding: Finding) -> Iterator[Comment]:
        """A call over several lines may carry it on its last one. A check's finding may span a whole function."""
        lines = (finding.line,) if finding.level == "L0" else (finding.line, finding.end_line)
        return (comment for line in lines for comment in self._covering.get((finding.file, line), ()))


def _comments(path: str, text: str, is_code: bool) -> Iterator[Comment]:
    from assay.engine.languages.comments import without_comments
    from assay.engine.secrets import mask

    lines = [*text.split("\n"), ""]
    # In code, a string that only looks like a comment suppresses nothing.
    bare = without_comments(path, text).split("\n") if is_code else None
    for at, line in enumerate(lines):
        for found in chain(_MARKER.finditer(line), _ATTEMPT.finditer(line)):
            if bare and bare[at][found.start("text")] != " ":
                continue
            classes, reason, slip = _parts(found)
            is_alone = not (_WORD.search(bare[at]) or ")" in bare[at] if bare else _stands_beside_code(line, found))
            code = "".join(lines[at + 1].split() if is_alone else line[: found.start()].split())
            shown = mask(_CLOSER.sub("", found["text"]).strip())
            yield Comment(at + 1, at + 1 + is_alone, code, shown, classes, mask(reason), slip)
            break


def _parts(found: re.Match[str]) -> tuple[tuple[str, ...], str, str]:
    """The classes, the reason and the slip."""
    if found.re is _ATTEMPT:
        return (), "", "it is not in the form that Assay reads"
    classes = tuple((found["classes"] or "").lower().replace(",", " ").split())
    reason = _CLOSER.sub("", found["reason"]).strip()
    if found["classes"] and not (classes and reason):
        return classes, reason, "it gives no reason" if classes else "it names no class"
    return classes, reason, ""


def _stands_beside_code(line: str, marker: re.Match[str]) -> bool:
    closer = _CLOSER.search(line, marker.start("text"))
    return bool(_WORD.search(line, 0, marker.start()) or (closer and _WORD.search(closer[0])))
