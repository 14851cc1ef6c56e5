"""Maintained applications with no labels: how many findings there are for 10,000 lines."""

from __future__ import annotations

import re
from pathlib import Path

from assay.scoreboard.clones import Clones
from assay.scoreboard.outcomes import Outcome, Result, unmatched
from assay.scoreboard.scanner import Scanner
from assay.scoreboard.suites import NoiseSuite

# Lines are counted apart from the engine's discovery, so that a change to its scope cannot move the denominator.
_SOURCE = re.compile(r"[^/]\.(py|[cm]?js|jsx|tsx?|java|go|php)$")
_TEST = re.compile(r"(^|/)((tests?|__tests__|spec|e2e|cypress)/|test_)|[._](test|spec)\.\w+$")


def score(suite: NoiseSuite, clones: Clones, scanner: Scanner) -> Result:
    outcomes: list[Outcome] = []
    lines = 0
    for target in suite.targets:
        with clones.tree(target.repo, target.commit) as tree:
            lines += _source_lines(tree)
            findings = scanner.scan(target.repo, tree).findings
        outcomes += (unmatched("unlabelled", target.repo, finding) for finding in findings)
    rate = round(10_000 * len(outcomes) / lines, 1) if lines else 0.0
    return Result(outcomes, {"lines": lines, "results": len(outcomes), "per_10k_lines": rate})


def _source_lines(tree: Path) -> int:
    names = (file.relative_to(tree).as_posix() for file in tree.rglob("*") if file.is_file())
    sources = (name for name in names if _SOURCE.search(name) and not _TEST.search(name))
    return sum((tree / name).read_bytes().count(b"\n") for name in sources)
