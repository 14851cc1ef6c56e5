"""Applications with every flaw labelled. Labels and findings match one to one, and any other finding is an extra."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from assay.findings import Finding
from assay.scoreboard.clones import Clones
from assay.scoreboard.outcomes import Outcome, Result, judge, unmatched
from assay.scoreboard.scanner import Scanner
from assay.scoreboard.suites import FindingsSuite, Label, LabelledTarget

_LINE_MARGIN = 10


def score(suite: FindingsSuite, clones: Clones, scanner: Scanner) -> Result:
    outcomes: list[Outcome] = []
    safe_flagged = 0
    for target in suite.targets:
        with clones.tree(target.repo, target.commit) as tree:
            findings = scanner.scan(target.repo, tree).findings
        outcomes += _match(target, findings)
        safe = [label for label in target.labels if not label.flawed]
        safe_flagged += sum(any(_fits(label, finding, margin=0) for label in safe) for finding in findings)
    return Result(outcomes, {"safe_flagged": safe_flagged})


def _match(target: LabelledTarget, findings: Sequence[Finding]) -> Iterator[Outcome]:
    """Each finding, in the report's order, takes the first free flaw that it fits."""
    free = [label for label in target.labels if label.flawed]
    for finding in findings:
        if label := next((label for label in free if _fits(label, finding, _LINE_MARGIN)), None):
            free.remove(label)
            yield from _judge(target, label, [finding])
        else:
            yield unmatched("extra", target.repo, finding)
    for label in free:
        yield from _judge(target, label, [])


def _fits(label: Label, finding: Finding, margin: int) -> bool:
    return finding.cwe in label.cwes and label.holds(finding.file, finding.line, margin)


def _judge(target: LabelledTarget, label: Label, matches: list[Finding]) -> list[Outcome]:
    return judge(target.repo, label.file, label.start_line, label.cwes, matches, flawed=True, severity=label.severity)
