"""The gate: which findings reach the report, whether the run is complete, and the exit code."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from assay import __version__
from assay.audit.candidates import tally
from assay.audit.report import Candidate, Coverage, Decisions, Report, Run
from assay.audit.state import AuditRunState
from assay.config import FailOn
from assay.engine.intake.filetypes import TEMPLATE
from assay.engine.languages import language_of
from assay.errors import ExitCode
from assay.findings import SEVERITIES, Finding

_FAILURES_NAMED = 10


def build_report(state: AuditRunState, candidates: Sequence[Candidate], run: Run) -> Report:
    findings = sorted(map(_capped, state.findings), key=_most_severe_first)
    reported = {candidate.id for candidate in candidates if candidate.status == "reported"}
    reasons = incomplete_reasons(state.coverage)
    return Report(
        assay_version=__version__,
        complete=not reasons,
        incomplete_reasons=reasons,
        findings=tuple(finding for finding in findings if finding.id in reported),
        dismissed=tuple(finding for finding in findings if finding.verdict == "false_positive"),
        coverage=replace(
            state.coverage,
            sinks=tally(candidates, "sink"),
            entry_points=tally(candidates, "entry-point"),
            findings_unverified=sum(finding.verdict == "uncertain" for finding in findings),
        ),
        recon=state.recon,
        decisions=Decisions(
            d1=state.budget_decision, d2=tuple(state.coverage_decisions), d3=tuple(state.triage_decisions)
        ),
        run=run,
    )


def incomplete_reasons(coverage: Coverage) -> tuple[str, ...]:
    """What is left out on purpose is not in scope, and templates are not source."""
    failed = [file for file in coverage.files_skipped if file.failed]
    reasons = [f"{file.path} was not analysed ({file.reason}): {file.detail}" for file in failed[:_FAILURES_NAMED]]
    if len(failed) > _FAILURES_NAMED:
        reasons.append(f"Assay also failed on {len(failed) - _FAILURES_NAMED} more; see coverage.files_skipped.")
    analysed = sum(size.lines for size in coverage.languages if size.language != TEMPLATE)
    missed = sum(file.lines for file in coverage.files_skipped if file.in_scope and language_of(file.path) != TEMPLATE)
    unsupported = ", ".join(size.language for size in coverage.unsupported)
    hint = f" Assay cannot read {unsupported}." if unsupported else ""
    if not analysed:
        reasons.append(f"No source code was analysed.{hint}")
    elif missed > analysed:
        reasons.append(f"{missed:,} of the {missed + analysed:,} source lines in scope were not analysed.{hint}")
    return tuple(reasons)


def exit_code(report: Report, fail_on: FailOn) -> ExitCode:
    """An `uncertain` finding never fails a run, so listing those changes nothing here."""
    failing = () if fail_on == "none" else SEVERITIES[SEVERITIES.index(fail_on) :]
    if any(finding.severity in failing and finding.verdict != "uncertain" for finding in report.findings):
        return ExitCode.FINDINGS
    return ExitCode.CLEAN if report.complete else ExitCode.INCOMPLETE


def _capped(finding: Finding) -> Finding:
    overrated = finding.verdict == "uncertain" and finding.severity in ("high", "critical")
    return replace(finding, severity="medium") if overrated else finding


def _most_severe_first(finding: Finding) -> tuple[int, bool, str, int, int, str]:
    rank = -SEVERITIES.index(finding.severity)
    return rank, finding.verdict == "uncertain", finding.file, finding.line, finding.column, finding.id
