"""Synthetic cases, one a file. The score is the mean over categories of the true less the false positive rate."""

from __future__ import annotations

import csv
from collections import defaultdict
from pathlib import Path, PurePosixPath
from statistics import mean
from typing import NamedTuple

from assay.errors import UsageError
from assay.findings import Finding
from assay.scoreboard.clones import Clones
from assay.scoreboard.outcomes import Outcome, Result, judge, of_family, percent
from assay.scoreboard.scanner import Scanner
from assay.scoreboard.suites import CasesSuite, CasesTarget


class _Case(NamedTuple):
    name: str
    category: str
    flawed: bool
    cwe: int


def score(suite: CasesSuite, clones: Clones, scanner: Scanner) -> Result:
    outcomes: list[Outcome] = []
    flagged: dict[str, dict[bool, list[bool]]] = defaultdict(lambda: {True: [], False: []})
    for target in suite.targets:
        by_case: dict[str, list[Finding]] = defaultdict(list)
        with clones.tree(target.repo, target.commit) as tree:
            cases = _read_cases(tree, target)
            for finding in scanner.scan(target.repo, tree / target.folder).findings:
                by_case[PurePosixPath(finding.file).stem].append(finding)
        for case in cases:
            matches = of_family(by_case[case.name], [case.cwe])
            flagged[case.category][case.flawed].append(bool(matches))
            outcomes += judge(target.repo, case.name, 0, [case.cwe], matches, flawed=case.flawed)
    tpr, fpr = (
        mean(percent(sum(category[flawed]), len(category[flawed])) for category in flagged.values())
        for flawed in (True, False)
    )
    return Result(outcomes, {"tpr": round(tpr, 1), "fpr": round(fpr, 1), "score": round(tpr - fpr, 1)})


def _read_cases(tree: Path, target: CasesTarget) -> list[_Case]:
    where = f"{target.expected} in {target.repo}"
    try:
        lines = (tree / target.expected).read_text(encoding="utf-8").splitlines()
        rows = csv.reader(line for line in lines if line and not line.startswith("#"))
        cases = [_Case(name, category, flawed == "true", int(cwe)) for name, category, flawed, cwe, *_ in rows]
    except OSError as error:
        raise UsageError(f"cannot read {where}: {error.strerror}") from None
    except ValueError as error:
        raise UsageError(f"{where} needs rows of name, category, true or false, and CWE: {error}") from None
    if not cases:
        raise UsageError(f"{where} lists no cases")
    return cases
