"""A folder of small projects whose lines end in `expect: CWE-n` or `safe: CWE-n`. The audit sees no label."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from assay.errors import UsageError
from assay.scoreboard.outcomes import Outcome, Result, judge, of_family
from assay.scoreboard.scanner import Scanner
from assay.scoreboard.suites import Label

_LABEL = re.compile(rb"(?<![ \t])[ \t]*(?:#|//) (expect|safe): CWE-(\d+)")


def score(folder: Path, scanner: Scanner) -> Result:
    cases = sorted(case for case in folder.iterdir() if case.is_dir() and not case.name.startswith("."))
    if not cases:
        raise UsageError(f"{folder} has no cases: each is a folder with labelled code in it")
    by_case = [list(_run(case, scanner)) for case in cases]
    passed = sum(all(outcome.kind == "hit" for outcome in outcomes) for outcomes in by_case)
    return Result([outcome for outcomes in by_case for outcome in outcomes], {"cases": len(cases), "passed": passed})


def _run(case: Path, scanner: Scanner) -> Iterator[Outcome]:
    with TemporaryDirectory(prefix="assay-eval-") as scratch:
        labels = list(_copy_without_labels(case, Path(scratch)))
        if not labels:
            raise UsageError(f"{case} has no line labelled `expect: CWE-n` or `safe: CWE-n`")
        findings = scanner.scan(case.name, Path(scratch)).findings
    for label in labels:
        matches = [finding for finding in of_family(findings, label.cwes) if label.holds(finding.file, finding.line)]
        yield from judge(case.name, label.file, label.start_line, label.cwes, matches, flawed=label.flawed)


def _copy_without_labels(case: Path, copy: Path) -> Iterator[Label]:
    for file in sorted(file for file in case.rglob("*") if file.is_file() and not file.is_symlink()):
        name = file.relative_to(case).as_posix()
        content = file.read_bytes()
        for number, line in enumerate(content.split(b"\n"), 1):
            if found := _LABEL.search(line):
                flawed = found[1] == b"expect"
                yield Label(file=name, start_line=number, end_line=number, cwes=(int(found[2]),), flawed=flawed)
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(_LABEL.sub(b"", content))
