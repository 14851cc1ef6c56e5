"""Renderers of the one audit report, a format a module."""

from __future__ import annotations

from typing import TYPE_CHECKING

from assay.errors import UsageError

if TYPE_CHECKING:
    from assay.audit.report import Report

FORMATS = ("text", "json", "sarif")


def render(report: Report, format: str, *, color: bool = False, width: int = 100) -> str:
    """The report in one of `FORMATS`, ending with a newline. `color` and `width` shape `text` only."""
    # Each renderer is imported on demand, so that a format pays only for its own dependencies.
    match format:
        case "text":
            from assay.reports import text

            return text.render(report, color=color, width=width)
        case "json":
            from assay.reports import json

            return json.render(report)
        case "sarif":
            from assay.reports import sarif

            return sarif.render(report)
    raise UsageError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
