"""The gate: which findings reach the report, whether the run is complete, and the exit code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from assay import __version__
from assay.audit.candidates import tally
from assay.audit.folding import folded
from assay.audit.report import Candidate, Coverage, Decisions, Report, Run, Suppressed
from assay.audit.state import AuditRunState
from assay.config import FailOn
from assay.engine.languages import TEMPLATE, language_of
from assay.errors import ExitCode
from assay.findings import SEVERITIES, Finding, Severity

_FAILURES_NAMED = 10


def build_report(state: AuditRunState, candidates: Sequence[Candidate], run: Run) -> Report:
    held, worse, diff, _ = state.sifting
    refuted = (each for each in state.refuted if not state.rulings[each.id].finding)
    everything = sorted(map(capped, (*state.findings, *refuted)), key=most_severe_first)
    findings = [replace(each, new_because=worse.get(each.id, "")) for each in everything if each.id not in held]
    reported = {candidate.id for candidate in candidates if candidate.status == "reported"}
    unlisted = [(each, held[each.id]) for each in everything if each.id in held and each.id in reported]
    listed = folded([finding for finding in findings if finding.id in reported], state.same_as)
    read = [section for key, section in state.sections.items() if section.unread and key in state.rulings]
    coverage = replace(
        state.coverage,
        sinks=tally(candidates, "sink"),
        entry_points=tally(candidates, "entry-point"),
        findings_unverified=sum(finding.verdict == "uncertain" for finding in findings),
        findings_dropped=state.findings_dropped,
        lines_read_by_model=sum(section.end_line - section.line + 1 for section in read),
        files_read_by_agents=tuple(sorted(state.files_read)),
    )
    reasons = (*incomplete_reasons(coverage), *_unread_changes(state), *_unfinished(state))
    if diff:
        # A finding that vanished with a file that no longer parses is not fixed.
        missed = {file.path for file in coverage.missed}
        fixed = (each for each in diff.fixed if missed.isdisjoint(place.file for place in (each, *each.trace)))
        diff = replace(diff, fixed=tuple(fixed))
    return Report(
        assay_version=__version__,
        complete=not reasons,
        incomplete_reasons=reasons,
        findings=tuple(sorted(listed, key=most_severe_first)),
        dismissed=tuple(finding for finding in findings if finding.verdict == "false_positive"),
        suppressed=tuple(
            Suppressed(finding=finding, by=why.by, reason=why.reason)
            for finding, why in unlisted
            if why.by != "selection" and why.by != "base"
        ),
        unselected=sum(why.by == "selection" for _, why in unlisted),
        diff=diff and replace(diff, unchanged=sum(why.by == "base" for _, why in unlisted)),
        coverage=coverage,
        recon=state.recon,
        decisions=Decisions(
            d1=state.budget_decision,
            d2=tuple(state.coverage_decisions),
            d3=tuple(state.triage_decisions),
            redispatches=tuple(state.bus),
        ),
        usage=state.usage,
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
    analysed, missed = analysed + coverage.lines_read_by_model, missed - coverage.lines_read_by_model
    unsupported = ", ".join(size.language for size in coverage.unsupported)
    hint = f" Assay cannot read {unsupported}." if unsupported else ""
    if not analysed:
        reasons.append(f"No source code was analysed.{hint}")
    elif missed > analysed:
        reasons.append(f"{missed:,} of the {missed + analysed:,} source lines in scope were not analysed.{hint}")
    return tuple(reasons)


def _unread_changes(state: AuditRunState) -> Iterator[str]:
    """However small, a changed file may be all that a diff is about. Failures are named already."""
    if not state.sifting.diff:
        return
    read = {section.file for key, section in state.sections.items() if section.unread and key in state.rulings}
    changed = [
        file
        for file in state.coverage.missed
        if not file.failed and file.path not in read and state.sifting.is_changed(file.path)
    ]
    for file in changed[:_FAILURES_NAMED]:
        yield f"{file.path} changed and was not analysed ({file.reason}): {file.detail}"
    if len(changed) > _FAILURES_NAMED:
        yield f"Other changed files that were not analysed: {len(changed) - _FAILURES_NAMED:,}."


def _unfinished(state: AuditRunState) -> Iterator[str]:
    """What was to be done and was not, with each cause once."""
    for what, keys in (
        ("Candidates with no ruling from Analysis", state.unruled),
        ("Findings that no judge ruled on", state.unjudged),
    ):
        causes = Counter(keys.values())
        for cause, number in causes.most_common(_FAILURES_NAMED):
            yield f"{what}: {number:,}. Cause: {cause}"
    if state.unplaced:
        yield f"Imported results that name no line of this tree: {len(state.unplaced):,}, such as {state.unplaced[0]}"
    if state.stopped:
        yield state.stopped


def exit_code(report: Report, fail_on: FailOn) -> ExitCode:
    """An `uncertain` finding never fails a run, so listing those changes nothing here."""
    failing = () if fail_on == "none" else SEVERITIES[SEVERITIES.index(fail_on) :]
    if any(finding.severity in failing and finding.verdict != "uncertain" for finding in report.findings):
        return ExitCode.FINDINGS
    return ExitCode.CLEAN if report.complete else ExitCode.INCOMPLETE


def capped(finding: Finding) -> Finding:
    cap: Severity = "medium" if finding.verdict == "uncertain" else "high" if finding.needs_review else "critical"
    return replace(finding, severity=min(finding.severity, cap, key=SEVERITIES.index))


def most_severe_first(finding: Finding) -> tuple[int, bool, str, int, int, str]:
    rank = -SEVERITIES.index(finding.severity)
    return rank, finding.verdict == "uncertain", finding.file, finding.line, finding.column, finding.id
