"""Renderers of the one audit report, a format a module."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from assay.errors import UsageError

if TYPE_CHECKING:
    from assay.audit.report import Report

FORMATS = ("text", "json", "sarif", "gitlab", "github", "markdown", "html")


def render(report: Report, format: str, *, color: bool = False, width: int = 100) -> str:
    """The report in one of `FORMATS`, ending with a newline. `color` and `width` shape `text` only."""
    # Each renderer is imported on demand, so that a format pays only for its own dependencies.
    if format not in FORMATS:
        raise UsageError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    renderer: Callable[..., str] = import_module(f"{__name__}.{format}").render
    return renderer(report, color=color, width=width) if format == "text" else renderer(report)
