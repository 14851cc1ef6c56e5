"""Accepting findings: all of them into the baseline, or one with a reason."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from assay.audit import api
from assay.audit.report import Report
from assay.audit.sifting import baseline
from assay.audit.sifting.marks import Mark
from assay.audit.targets import Terms
from assay.config import Settings
from assay.errors import UsageError
from assay.events import Listener
from assay.findings import Finding
from assay.workspace import Workspace

Imports = Sequence[str | os.PathLike[str]]


class Renewal(NamedTuple):
    """`report` lists what was accepted. `kept` are the old entries of files that were not analysed."""

    report: Report
    written: bool
    kept: Sequence[Mark] = ()


def write_baseline(workspace: Workspace, settings: Settings, imports: Imports, notify: Listener) -> Renewal:
    accepted = baseline.load(workspace, settings.baseline)
    report, marks = _survey(workspace, replace(settings, suppressions=True), imports, notify)
    if not report.complete and not report.coverage.files_scanned and not report.coverage.lines_read_by_model:
        return Renewal(report, written=False)
    listed = {each.id for finding in report.findings for each in (finding, *finding.related)}
    missed = {file.path for file in report.coverage.missed}
    folders = tuple(path for path in missed if path.endswith("/"))
    entries = baseline.renewed(accepted, [mark for mark in marks if mark.id in listed])
    kept = [
        mark
        for mark in accepted
        if (mark.file in missed or mark.file.startswith(folders)) and not mark.reason and mark.id not in listed
    ]
    baseline.save(workspace.root, settings.baseline, [*entries, *kept])
    return Renewal(report, written=True, kept=kept)


def dismiss(
    workspace: Workspace, settings: Settings, imports: Imports, notify: Listener, *, key: str, reason: str
) -> Finding:
    """`key` is an id, or the start of just one. The findings that are folded into it go with it."""
    if not reason.strip():
        raise UsageError("--reason must say why the finding is dismissed")
    accepted = baseline.load(workspace, settings.baseline)
    report, marks = _survey(workspace, replace(settings, suppressions=False, report_unverified=True), imports, notify)
    found = [each for one in report.findings for each in (one, *one.related) if key and each.id.startswith(key)]
    if not found:
        raise UsageError(f"no finding has the id {key!r}; give the folder, --model and --import that the audit had")
    if len(found) > 1:
        raise UsageError(f"the ids of {len(found)} findings start with {key!r}; give more of it")
    ids = [each.id for each in (found[0], *found[0].related)]
    baseline.save(workspace.root, settings.baseline, baseline.with_dismissed(accepted, marks, ids, reason.strip()))
    return found[0]


def _survey(workspace: Workspace, settings: Settings, imports: Imports, notify: Listener) -> tuple[Report, list[Mark]]:
    """Every finding, whatever is selected today."""
    if workspace.only_file:
        raise UsageError("a baseline belongs to a folder, not to one file")
    everything = replace(settings, classes=(), skip_classes=(), min_severity="low", paths=())
    return api.survey(workspace, everything, notify, Terms(workspace, imports=imports))
