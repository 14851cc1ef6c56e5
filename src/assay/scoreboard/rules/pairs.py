"""Real flaws before and after their fix. A flaw that is still reported after a sound fix is an extra."""

from __future__ import annotations

from collections.abc import Sequence

from assay.findings import Finding
from assay.scoreboard.clones import Clones
from assay.scoreboard.outcomes import Outcome, Result, judge, of_family, percent
from assay.scoreboard.scanner import Scan, Scanner
from assay.scoreboard.suites import PairsSuite, PairTarget, Span


def score(suite: PairsSuite, clones: Clones, scanner: Scanner) -> Result:
    outcomes: list[Outcome] = []
    detected = judged = cleared = 0
    for target in suite.targets:
        with clones.tree(target.repo, target.commit) as tree:
            before = _through(scanner.scan(target.id, tree), target, target.locations)
        outcomes += _judge(target, target.locations[0], before, flawed=True)
        detected += bool(before)
        if before and target.fixed_locations and not target.weak_fix:
            with clones.tree(target.repo, target.fixed_commit) as tree:
                scan = scanner.scan(f"{target.id} (fixed)", tree)
            after = _through(scan, target, target.fixed_locations)
            outcomes += _judge(target, target.fixed_locations[0], after, flawed=False)
            judged += 1
            # Silence from an audit that did not finish clears nothing.
            cleared += scan.complete and not after
    figures = {
        "pairs": len(suite.targets),
        "detected": detected,
        "detected_pct": percent(detected, len(suite.targets)),
        "cleared": cleared,
        "cleared_pct": percent(cleared, judged),
    }
    return Result(outcomes, figures)


def _through(scan: Scan, target: PairTarget, spans: Sequence[Span]) -> list[Finding]:
    """The findings of the flaw's class that have their sink or a step in one of the spans."""
    return [
        finding
        for finding in of_family(scan.findings, target.cwes)
        if any(span.holds(place.file, place.line) for place in (finding, *finding.trace) for span in spans)
    ]


def _judge(target: PairTarget, span: Span, matches: list[Finding], *, flawed: bool) -> list[Outcome]:
    return judge(target.id, span.file, span.start_line, target.cwes, matches, flawed=flawed)
