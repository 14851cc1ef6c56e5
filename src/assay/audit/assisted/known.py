"""What an agent is told of the findings that it is not asked about, so that it neither repeats nor splits them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from assay.audit.assisted.batches import Batch
from assay.audit.assisted.code import Code, Span
from assay.audit.assisted.twins import FOLDED_ANYWHERE
from assay.findings import Finding

_MAX_NEAR, _MAX_FAR = 60, 20
_ROOM_FOR_EACH_FAR = 500
_MAX_QUOTE = 120


def known(findings: Iterable[Finding], batch: Batch, code: Code, room: int) -> Iterator[str]:
    """Those in the batch's files, then a few from elsewhere. A file that agents may not list is not named."""
    asked, files = {question.id for question in batch.asked}, {file for file, _ in batch.lines}
    standing = (each for each in findings if each.id not in asked and each.verdict != "false_positive")
    others = sorted(
        (each for each in standing if code.files.can_read(each.file)),
        key=lambda each: ((each.file, each.line) not in batch.lines, each.level, each.file, each.line, each.rule),
    )
    near = dict.fromkeys(_entry(each, batch, code) for each in others if each.file in files)
    far = [each for each in others if each.file not in files and _bears_on_other_files(each)]
    yield from list(near)[:_MAX_NEAR]
    yield from dict.fromkeys(_entry(each, batch, code) for each in far[: min(_MAX_FAR, room // _ROOM_FOR_EACH_FAR)])


def _bears_on_other_files(finding: Finding) -> bool:
    """A setting does. A flow seldom does, and nor does what a check finds in one handler."""
    return finding.level == "L0" and (not finding.routes or finding.rule in FOLDED_ANYWHERE)


def _entry(finding: Finding, batch: Batch, code: Code) -> str:
    """A flow's message adds nothing to its class. A check's may name further lines."""
    place = f"{finding.rule} at {finding.file}:{finding.line}"
    message = f": {' '.join(finding.message.split())}" if finding.level == "L0" else ""
    if (finding.file, finding.line) in batch.lines:
        return place + message
    quote = code.text(Span(finding.file, finding.line, finding.line)).strip()[:_MAX_QUOTE]
    return f"{place} `{quote}`{message}" if quote else f"{place} (in a comment){message}"
