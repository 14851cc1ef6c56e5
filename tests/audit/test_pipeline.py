import msgspec
import pytest

from assay.audit.candidates import records
from assay.audit.gate import build_report, exit_code
from assay.audit.panel import Panel
from assay.audit.pipeline import run_pipeline, start
from assay.audit.report import Report, Run, Tally
from assay.catalog import weakness
from assay.engine.facts import EntryPoint
from assay.engine.intake.scan import Scan
from assay.engine.ir import Module
from assay.engine.scope import Skipped
from assay.findings import SEVERITIES
from tests.audit.facts import facts, flaw, sink

APP = Module("app.py", "python", b"x\n" * 100, [], [])
PAGE = Module("page.html", "template", b"x\n" * 1000, [], [])
ROUTE = EntryPoint(
    file="app.py", line=1, column=1, end_line=1, end_column=5,
    method="GET", route="/", handler="view", framework="flask", authentication=(),
)  # fmt: skip


def audit(given, *, modules=(APP,), skipped=(), report_unverified=False):
    scan = Scan(list(modules), {"requirements.txt": "", "app.yaml": ""}, list(skipped))
    state = start(scan, given)
    run_pipeline(state, Panel())
    candidates = records(state, report_unverified=report_unverified)
    return build_report(state, candidates, Run(id="r", root="/", started="", seconds=0)), candidates


def test_each_candidate_ends_reported_safe_or_unreviewed():
    given = facts(
        sink(2), sink(3, reachability="safe"), sink(4, reachability="unknown"), flaw(5), entry_points=(ROUTE,)
    )
    report, candidates = audit(given, skipped=[Skipped(path="a.rb", reason="unsupported", detail="Ruby", lines=3)])
    assert [(found.kind, found.line, found.status) for found in candidates] == [
        ("sink", 2, "reported"),
        ("sink", 3, "safe"),
        ("sink", 4, "unreviewed"),
        ("check", 5, "reported"),
        ("entry-point", 1, "unreviewed"),
        ("file", 1, "unreviewed"),
    ]
    assert candidates[2].reason == "Reason 4."
    assert [(found.line, found.level, found.fidelity, found.verdict) for found in report.findings] == [
        (2, "L1", "reachable-unproven", "likely"),
        (5, "L0", "static-only", "likely"),
    ]
    assert report.coverage.sinks == Tally(reported=1, safe=1, unreviewed=1)
    assert (report.recon.tech_stack, report.recon.manifests) == (("python", "flask"), ("requirements.txt",))
    assert [decision.verify_tier for decision in report.decisions.d3] == ["ladder_L2L3", "cheap_judge"]
    assert report.complete
    assert msgspec.json.decode(msgspec.json.encode(report), type=Report) == report


def test_indirect_data_is_one_step_less_severe_and_sorts_later():
    usual = SEVERITIES.index(weakness("sql-injection").severity)
    report, _ = audit(facts(sink(2, origin="stored"), sink(3, origin="library"), sink(4)))
    ranks = [(found.line, SEVERITIES.index(found.severity)) for found in report.findings]
    assert ranks == [(4, usual), (2, usual - 1), (3, usual - 1)]


def test_weak_findings_are_counted_listed_on_request_and_never_fail_a_run():
    given = facts(sink(2, confidence=0.39))
    quiet, [candidate] = audit(given)
    assert (quiet.findings, quiet.coverage.findings_unverified, candidate.status) == ((), 1, "unreviewed")
    listed, _ = audit(given, report_unverified=True)
    assert [(found.verdict, found.severity) for found in listed.findings] == [("uncertain", "medium")]
    assert exit_code(listed, "low") == 0


def test_ids_survive_moved_lines_and_keep_twins_apart():
    def ids(*sinks):
        return [found.id for found in audit(facts(*sinks))[0].findings]

    before = ids(sink(2), sink(3))
    assert len(set(before)) == 2
    assert ids(sink(8, text="other(q)"), sink(20, text="run( q, )"), sink(30))[1:] == before
    assert ids(sink(2, function="other"))[0] not in before


@pytest.mark.parametrize(
    ("modules", "path", "reason", "lines", "incomplete"),
    [
        ([APP], "a.rb", "unsupported", 100, None),
        ([APP], "a.rb", "unsupported", 101, "101 of the 201"),
        ([APP, PAGE], "a.py", "not-parsed", 101, "101 of the 201"),
        ([APP], "a.py", "too-large", 101, "101 of the 201"),
        ([APP], "a.py", "test", 9999, None),
        ([APP], "a.py", "crashed", 1, "a.py"),
        ([APP], "a.py", "timed-out", 1, "a.py"),
        ([APP], "a/", "unreadable", 0, "a/"),
        ([], "a.py", "excluded", 0, "No source"),
        ([PAGE], "a.py", "excluded", 0, "No source"),
    ],
)
def test_completeness(modules, path, reason, lines, incomplete):
    report, _ = audit(facts(), modules=modules, skipped=[Skipped(path=path, reason=reason, lines=lines)])
    assert (report.complete, exit_code(report, "none")) == ((False, 3) if incomplete else (True, 0))
    assert [text.startswith(incomplete) for text in report.incomplete_reasons] == ([True] if incomplete else [])


def test_a_crash_in_the_solver_is_incomplete_but_findings_decide_the_exit_code():
    other = Module("b.py", "python", b"x\n", [], [])
    report, _ = audit(facts(sink(2), failures={"b.py": "KeyError"}), modules=[APP, other])
    assert report.incomplete_reasons == ("b.py was not analysed (crashed): KeyError",)
    assert report.coverage.files_scanned == 1
    assert (exit_code(report, "high"), exit_code(report, "none")) == (1, 3)
