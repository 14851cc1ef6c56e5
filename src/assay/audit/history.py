"""The reports of past runs, in the user's data folder."""

from __future__ import annotations

from pathlib import Path

import msgspec

from assay.atomic import write_atomically
from assay.audit.report import Report
from assay.config import data_folder


def runs_folder() -> Path:
    """The folder is private to the user, since a report quotes code and lists its flaws."""
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = data_folder() / "runs"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def save_report(report: Report) -> Path:
    path = runs_folder() / f"{report.run.id}.json"
    write_atomically(path, msgspec.json.encode(report))
    return path
