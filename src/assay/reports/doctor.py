"""What `assay doctor` prints."""

from __future__ import annotations

from collections.abc import Iterable

from assay.audit.doctor import Check
from assay.reports.terminal import Terminal, page

_COLORS = {"ok": "green", "note": "yellow", "failed": "red"}


def render(checks: Iterable[Check], *, color: bool, width: int) -> str:
    terminal = Terminal(color=color, width=width)
    lines: list[str] = []
    for check in checks:
        lines += terminal.field(
            check.status, f"{check.name}: {check.detail}", label_style=f"bold {_COLORS[check.status]}"
        )
        lines += terminal.field("", check.advice, "dim")
    return page(lines)
