"""Accepting findings: all of them into the baseline, or one with a reason."""

from __future__ import annotations

import os
from collections.abc import Sequence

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


def write_baseline(workspace: Workspace, settings: Settings, imports: Imports, notify: Listener) -> Report:
    """Gives the report of what it accepted."""
    accepted = baseline.load(workspace, settings.baseline)
    report, marks = _survey(workspace, replace(settings, suppressions=True), imports, notify)
    listed = {each.id for finding in report.findings for each in (finding, *finding.related)}
    failed = {file.path for file in report.coverage.files_skipped if file.failed}
    entries = baseline.renewed(accepted, [mark for mark in marks if mark.id in listed])
    entries += (mark for mark in accepted if mark.file in failed and not mark.reason)
    baseline.save(workspace.root, settings.baseline, entries)
    return report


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
