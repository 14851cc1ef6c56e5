"""Choosing findings by class, severity and path. The whole program is analysed all the same."""

from __future__ import annotations

import re
from collections.abc import Sequence

from assay import catalog
from assay.config import Settings
from assay.engine.intake.discovery import matcher
from assay.errors import UsageError
from assay.findings import SEVERITIES, Finding


class Selection:
    def __init__(self, settings: Settings) -> None:
        self._classes, self._skipped = _classes(settings.classes), _classes(settings.skip_classes)
        self._severities = SEVERITIES[SEVERITIES.index(settings.min_severity) :]
        self._is_wanted = matcher(settings.paths, "paths") if any(settings.paths) else None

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


def _classes(given: Sequence[str]) -> frozenset[str]:
    names = [name for item in given for name in item.lower().replace(",", " ").split()]
    for name in names:
        if name not in catalog.ids() and not re.fullmatch(r"cwe-[1-9]\d*", name):
            from difflib import get_close_matches

            nearest = get_close_matches(name, catalog.ids(), n=1, cutoff=0)[0]
            raise UsageError(f"there is no class {name!r}; the nearest is {nearest!r}, and CWE-89 is a class too")
    return frozenset(names)
