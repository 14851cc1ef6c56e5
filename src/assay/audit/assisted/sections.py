"""Cuts files into parts that a model reads one at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator

from assay.agents.graph import CallGraph
from assay.agents.request import estimate_tokens
from assay.audit.assisted.code import Code, Span
from assay.audit.subjects import Section
from assay.engine.intake.filetypes import is_manifest, unsupported_language
from assay.engine.intake.scan import Scan
from assay.engine.ir import Module
from assay.engine.languages import TEMPLATE, language_of

SECTION_TOKENS = 3_000
_CONFIGURATION_BYTES = 4_000
_TEMPLATE_BYTES = 3_000
_PAGE_BYTES = 8_000
_GRANTS_ACCESS = re.compile(r"(?i)\binsert\s[^;]{0,400}(?:passw|pwd|secret|token)|\bgrant\s|\bcreate (?:user|role)\s")
_MIGRATION = re.compile(r"(?i)(?:^|/)(?:migrat(?:e|ions?)/(?:[^/]+/)?v?\d|(?:migrations|alembic)/versions/)[^/]*$")
_OF_ACCESS = re.compile(rb"(?i)passw|pwd|secret|token|api_?key|grant|admin|superuser|\brole|permission")
_SHOWS_ERRORS = re.compile(rb"(?i)traceback|stack_?trace|\.stack\b|exception|__dict__")
_ERROR_PAGE = re.compile(r"(?i)error|debug|(?<!\d)5(?:0\d|0x|xx)\.")
_IMPORT = re.compile(r"(?:from [\w.]+ )?import [\w., *]+;?|package [\w.]+;?|pass|<\?php|")


def swept_files(scan: Scan, *, unescaped: bool) -> dict[str, int]:
    """What a model reads at full depth, with each size in bytes: source, short error pages and configuration.

    Where templates are `unescaped`, any of them can hold a flaw that the engine did not follow.
    """
    source = {
        module.path: len(module.source)
        for module in scan.modules
        if module.language != TEMPLATE or _is_error_page(module) or (unescaped and len(module.source) <= _PAGE_BYTES)
        if not _is_plain_migration(module)
    }
    configuration = {
        path: len(text)
        for path, text in scan.documents.items()
        if len(text) <= _CONFIGURATION_BYTES and not is_manifest(path) and not path.startswith(".")
    }
    return source | configuration


def access_scripts(code: Code) -> dict[str, int]:
    """Short SQL scripts, such as migrations, that create accounts or give rights, with each size in bytes."""
    texts = {path: "\n".join(code.lines(path)) for path in map(str, code.files.list_files("*.sql").items)}
    return {path: len(text) for path, text in texts.items() if len(text) <= _PAGE_BYTES and _GRANTS_ACCESS.search(text)}


def _is_plain_migration(module: Module) -> bool:
    """Only the operator runs a migration, so it can do harm only through the accounts and rights that it sets up."""
    return bool(_MIGRATION.search(module.path)) and not _OF_ACCESS.search(module.source)


def _is_error_page(template: Module) -> bool:
    is_one = _ERROR_PAGE.search(template.path) or _SHOWS_ERRORS.search(template.source)
    return bool(is_one) and len(template.source) <= _TEMPLATE_BYTES


def is_trivial(code: Code, section: Section) -> bool:
    """Whether it holds only imports. `code` is without comments."""
    lines = code.text(Span(section.file, section.line, section.end_line)).split("\n")
    return all(_IMPORT.fullmatch(line.strip()) for line in lines)


def cut(code: Code, graph: CallGraph, file: str, tokens: int) -> Iterator[Section]:
    """Parts of at most about `tokens`. Where it can, a part ends between functions, or else on a blank line."""
    lines = code.lines(file)
    language = language_of(file) or unsupported_language(file) or "configuration"
    start, size, seam, size_at_seam = 1, 0, 0, 0
    for number, line in enumerate(lines, 1):
        size += estimate_tokens(line[:500]) + 2
        if not line.strip() and not graph.at(file, number):
            seam, size_at_seam = number, size
        if size > tokens or number == len(lines):
            end, used = (
                (seam, size_at_seam) if size > tokens and seam > start and number < len(lines) else (number, size)
            )
            if any(text.strip() for text in lines[start - 1 : end]):
                yield Section(file=file, line=start, end_line=end, language=language)
            start, size = end + 1, size - used
