"""Runs a suite from end to end."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec import structs

import assay
from assay.scoreboard import metrics, suites
from assay.scoreboard.clones import Clones
from assay.scoreboard.outcomes import Result, percent
from assay.scoreboard.rules import cases, findings, inline, noise, pairs
from assay.scoreboard.scanner import Scanner
from assay.scoreboard.scorecard import Scorecard, compare, load_baseline


def run_suite(
    suite: Path,
    clones: Path,
    *,
    baseline: Path | None = None,
    on_audit: Callable[[str], None] = lambda _: None,
    options: Mapping[str, Any] | None = None,
) -> Scorecard:
    """Score a suite's JSON file or a folder of inline cases. `on_audit` hears each project's name as it starts.

    `options` are keywords for `assay.run_audit`.
    """
    name = suite.resolve().stem
    earlier = load_baseline(baseline, name) if baseline else None
    scanner = Scanner(on_audit, options or {})
    result = inline.score(suite, scanner) if suite.is_dir() else _score(suites.load(suite), Clones(clones), scanner)
    labelled = [outcome for outcome in result.outcomes if outcome.kind != "unlabelled"]
    card = Scorecard(
        suite=name,
        assay_version=assay.__version__,
        figures=result.figures,
        overall=metrics.accuracy(labelled) if labelled else None,
        by_cwe=metrics.accuracy_by_cwe(labelled),
        severity_agreement=metrics.severity_agreement(labelled),
        calibration=metrics.calibration(labelled),
        sink_coverage=percent(scanner.cost.sinks_covered, scanner.cost.sinks_found),
        cost=scanner.cost,
        outcomes=tuple(result.outcomes),
    )
    return structs.replace(card, comparison=compare(card, earlier)) if earlier else card


def _score(suite: suites.Suite, clones: Clones, scanner: Scanner) -> Result:
    clones.require(target.repo for target in suite.targets)
    match suite:
        case suites.FindingsSuite():
            return findings.score(suite, clones, scanner)
        case suites.CasesSuite():
            return cases.score(suite, clones, scanner)
        case suites.PairsSuite():
            return pairs.score(suite, clones, scanner)
        case suites.NoiseSuite():
            return noise.score(suite, clones, scanner)
