"""Choosing findings by class, severity and path. The whole program is analysed all the same."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path

from assay import catalog
from assay.config import Settings
from assay.engine.intake.discovery import matcher
from assay.errors import UsageError
from assay.findings import SEVERITIES, Finding


class Selection:
    def __init__(self, settings: Settings, *, has_imports: bool = False) -> None:
        self._classes, self._skipped = _classes(settings.classes), _classes(settings.skip_classes)
        if self._classes and not (settings.uses_model or has_imports):
            _check_engine_reports(self._classes)
        self._paths = settings.paths
        self._severities = SEVERITIES[SEVERITIES.index(settings.min_severity) :]
        self._is_wanted = matcher(settings.paths, "paths") if any(settings.paths) else None

    def locate(self, root: Path, files: Sequence[str]) -> None:
        """Ties the chosen paths to the `files` in scope. One that selects none would pass any gate."""
        if self._is_wanted:
            self._is_wanted = matcher([_located(path, root, files) for path in self._paths if path], "paths")

    def __contains__(self, finding: Finding) -> bool:
        """A flow belongs to every path that it passes through."""
        names = {finding.rule, f"cwe-{finding.cwe}"}
        files = (place.file for place in (finding, *finding.trace))
        return (
            finding.severity in self._severities
            and not names & self._skipped
            and (not self._classes or bool(names & self._classes))
            and (not self._is_wanted or any(map(self._is_wanted, files)))
        )


def _located(given: str, root: Path, files: Sequence[str]) -> str:
    """`given` as a pattern or, failing that, as a path from the current folder."""
    if given.startswith("!") or any(map(matcher([given], "paths"), files)):
        return given
    if (pattern := pattern_of(given, root)) and any(map(matcher([pattern], "paths"), files)):
        return pattern
    raise UsageError(f"--path {given!r} matches no file in scope under {root}")


def pattern_of(given: str, root: Path) -> str | None:
    """The pattern for a path from the current folder, if it exists under `root`."""
    if os.path.exists(given) and (path := Path(given).resolve()).is_relative_to(root):
        return "*" if path == root else "/" + glob.escape(path.relative_to(root).as_posix())
    return None


def _check_engine_reports(classes: frozenset[str]) -> None:
    known = {name for rule in catalog.ids() for name in (rule, f"cwe-{catalog.weakness(rule).cwe}")}
    if unknown := sorted(classes - known):
        raise UsageError(f"there is no class for {unknown[0].upper()}; only --model or --import can report other CWEs")


def _classes(given: Sequence[str]) -> frozenset[str]:
    names = [name for item in given for name in item.lower().replace(",", " ").split()]
    for name in names:
        if name not in catalog.ids() and not re.fullmatch(r"cwe-[1-9]\d*", name):
            raise UsageError(f"there is no class {name!r}; {_advice(name)}")
    return frozenset(names)


def _advice(name: str) -> str:
    from difflib import get_close_matches

    shortened = [rule for rule in catalog.ids() if name.replace("-", "") in rule.replace("-", "")]
    if near := get_close_matches(name, shortened or catalog.ids(), n=1, cutoff=0 if shortened else 0.6):
        return f"the nearest is {near[0]!r}"
    return f"give a CWE as CWE-N, or one of {', '.join(sorted(catalog.ids()))}"
