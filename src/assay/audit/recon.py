"""Recon collects facts and judges nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from assay.audit.report import Coverage, LanguageSize, Recon
from assay.audit.state import AuditRunState
from assay.audit.subjects import identify
from assay.engine.facts import Facts
from assay.engine.intake.decoding import count_lines
from assay.engine.intake.filetypes import is_manifest
from assay.engine.intake.scan import Scan
from assay.engine.scope import Skipped


def map_project(scan: Scan, facts: Facts) -> AuditRunState:
    """The state that a run starts from."""
    lines = {module.path: count_lines(module.source) for module in scan.modules}
    crashed = [
        Skipped(path=path, reason="crashed", detail=cause, lines=lines.get(path, 0))
        for path, cause in facts.failures.items()
    ]
    skipped = sorted([*scan.skipped, *crashed], key=lambda file: file.path)
    languages = _sizes(
        (module.language, lines[module.path]) for module in scan.modules if module.path not in facts.failures
    )
    coverage = Coverage(
        files_scanned=sum(size.files for size in languages),
        lines_scanned=sum(size.lines for size in languages),
        languages=languages,
        unsupported=_sizes((file.detail, file.lines) for file in skipped if file.reason == "unsupported"),
        files_skipped=tuple(skipped),
        sinks_found=len(facts.sinks),
        blind_spots=facts.blind_spots,
    )
    recon = Recon(
        tech_stack=(*(size.language for size in languages), *facts.libraries),
        manifests=tuple(filter(is_manifest, scan.documents)),
        entry_points=facts.entry_points,
    )
    unread = (file for file in skipped if file.in_scope)
    subjects = identify([*facts.sinks, *facts.flaws, *facts.entry_points, *unread])
    return AuditRunState(recon=recon, coverage=coverage, subjects=subjects)


def _sizes(files: Iterable[tuple[str, int]]) -> tuple[LanguageSize, ...]:
    counts: Counter[str] = Counter()
    lines: Counter[str] = Counter()
    for language, length in files:
        counts[language] += 1
        lines[language] += length
    largest_first = sorted(counts, key=lambda language: (-lines[language], language))
    return tuple(LanguageSize(language=name, files=counts[name], lines=lines[name]) for name in largest_first)
