"""Runs the real pipeline on each project of a suite, and adds up what that cost."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

import assay
from assay.agents.usage import Usage
from assay.findings import Finding


class Cost(Struct, kw_only=True):
    """`failed` and `incomplete` name each such audit with its cause. `usage` sums the reports' own figures."""

    audits: int = 0
    seconds: float = 0.0
    sinks_found: int = 0
    sinks_covered: int = 0
    usage: Usage = Usage()
    failed: list[str] = []
    incomplete: list[str] = []

    def figures(self) -> dict[str, int | float]:
        names = "requests", "input_tokens", "cached_tokens", "output_tokens", "malformed_replies", "bad_tool_arguments"
        return {name: getattr(self.usage, name) for name in names} | {"seconds": self.seconds}


class Scan(Struct, frozen=True):
    findings: tuple[Finding, ...]
    complete: bool


class Scanner:
    def __init__(self, on_audit: Callable[[str], None], options: Mapping[str, Any]) -> None:
        self.cost = Cost()
        self._on_audit, self._options = on_audit, options

    def scan(self, name: str, tree: Path) -> Scan:
        """Audit with no cache, so that times compare. An audit that fails finds nothing, and the suite goes on."""
        self._on_audit(name)
        cost = self.cost
        cost.audits += 1
        started = time.monotonic()
        try:
            report = assay.run_audit(tree, cache=False, **self._options)
        except Exception as error:
            cost.failed.append(f"{name}: {type(error).__name__}: {error}")
            return Scan((), complete=False)
        finally:
            cost.seconds = round(cost.seconds + time.monotonic() - started, 3)
        cost.sinks_found += report.coverage.sinks_found
        cost.sinks_covered += report.coverage.sinks.reported + report.coverage.sinks.safe
        cost.usage += report.usage
        if not report.complete:
            cost.incomplete.append(f"{name}: {'; '.join(report.incomplete_reasons)}")
        return Scan(report.findings, report.complete)
