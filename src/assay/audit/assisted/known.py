"""What an agent is told of the findings that it is not asked about, so that it neither repeats nor splits them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from assay.audit.assisted.batches import Batch
from assay.audit.assisted.code import Code, Span
from assay.findings import Finding

_MAX_NEAR, _MAX_FAR = 60, 25
_MAX_QUOTE = 120


def known(findings: Iterable[Finding], batch: Batch, code: Code) -> Iterator[str]:
    """In full for the batch's files, and by place alone for the rest. A file that agents may not list is not named."""
    asked, files = {question.id for question in batch.asked}, {file for file, _ in batch.lines}
    standing = (each for each in findings if each.id not in asked and each.verdict != "false_positive")
    others = sorted(
        (each for each in standing if code.files.can_read(each.file)),
        # A check's finding is often about a setting, which bears on other files. A flow seldom does.
        key=lambda each: ((each.file, each.line) not in batch.lines, each.level, each.file, each.line, each.rule),
    )
    near = dict.fromkeys(_in_full(each, batch, code) for each in others if each.file in files)
    far = dict.fromkeys(_by_place(each) for each in others if each.file not in files)
    yield from (*list(near)[:_MAX_NEAR], *list(far)[:_MAX_FAR])


def _by_place(finding: Finding) -> str:
    return f"{finding.rule} at {finding.file}:{finding.line}"


def _in_full(finding: Finding, batch: Batch, code: Code) -> str:
    """A flow's message adds nothing to its class. A check's may name further lines."""
    message = f": {' '.join(finding.message.split())}" if finding.level == "L0" else ""
    if (finding.file, finding.line) in batch.lines:
        return _by_place(finding) + message
    quote = code.text(Span(finding.file, finding.line, finding.line)).strip()[:_MAX_QUOTE]
    return f"{_by_place(finding)} `{quote}`{message}"
