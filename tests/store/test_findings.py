"""Indexed findings: their lists, and what carries from one audit of a project to the next."""

from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from msgspec.structs import replace

from assay.audit.history import save_report
from assay.audit.report import Diff, Run
from assay.store.findings import Filter, Scope
from assay.tracking import arrivals, triage
from assay.tracking.indexing import index
from tests.reports.samples import finding, report, step
from tests.serving import until

_numbers = count(1)


def flaw(name, file="app.py", line=1, source="request.args", **changes):
    place = {"file": file, "function": name}
    trace = step(f"x = «{source}»", "source", line=line, **place), step(f"«{name}(x)»", line=line + 1, **place)
    return finding(*trace, id=f"{file}-{name}", **changes)


def later(*findings, root="/shop", run=None, **changes):
    """A report that started after all that has happened so far."""
    number = next(_numbers)
    started = (datetime.now(UTC) + timedelta(seconds=number)).isoformat(timespec="seconds")
    return report(*findings, run=Run(id=f"run-{number}", root=root, started=started, seconds=1, **run or {}), **changes)


@pytest.fixture
def audit(store):
    def add(*findings, **changes):
        made = later(*findings, **changes)
        store.runs.add_report(save_report(made))
        index(store, made, made.run.id)
        return store.audits.get(made.run.id)

    return add


def names(store, scope, offset=0, limit=99, **wanted):
    return [each.finding.function for each in store.findings.page(scope, Filter(**wanted), offset, limit)]


def standings(store, audit):
    return {each.finding.function: each.triage for each in store.findings.page(Scope(audit=audit), Filter(), 0, 99)}


def decide(store, audit, **decisions):
    for name, state in decisions.items():
        triage.decide(store, audit, store.findings.get(audit, f"app.py-{name}"), state, "because \0")


def test_triage_follows_code_that_moves_and_outlives_a_gap_and_a_deleted_run(store, audit):
    first = audit(*map(flaw, "abcd"))
    decide(store, first, a="confirmed", b="false_positive", c="wont_fix")
    audit(complete=False)
    store.runs.delete(first.run_id)
    moved = audit(*(flaw(name, "moved.py", 40) for name in "abcd"))
    assert standings(store, moved) == {"a": "confirmed", "b": "false_positive", "c": "wont_fix", "d": "open"}
    assert store.findings.get(moved, "moved.py-b").note == "because \0"
    assert standings(store, audit(flaw("b"), root="/other")) == {"b": "open"}


def test_what_hides_a_finding_lapses_when_it_changes(store, audit):
    first = audit(flaw("a"), flaw("b", severity="low"), flaw("c"), flaw("d"), flaw("e"))
    decide(store, first, a="false_positive", b="wont_fix", c="false_positive", d="fixed", e="confirmed")
    second = audit(
        flaw("a", source="request.form"),
        flaw("b", severity="high"),
        flaw("c", routes=("GET /new",)),
        flaw("d"),
        flaw("e", source="request.form"),
    )
    assert standings(store, second) == dict.fromkeys("abcd", "open") | {"e": "confirmed"}
    assert "“Fixed”, but this audit still finds it" in store.findings.get(second, "app.py-d").note
    assert standings(store, first)["d"] == "fixed"


def test_a_copy_of_a_dismissed_finding_is_open(store, audit):
    decide(store, audit(flaw("a")), a="false_positive")
    both = audit(flaw("a", "copy.py"), flaw("a"))
    assert [store.findings.get(both, f"{file}-a").triage for file in ("copy.py", "app.py")] == [
        "open",
        "false_positive",
    ]


def test_triage_reaches_the_later_audits_that_exist_but_no_earlier_one(store, audit):
    audits = [audit(flaw("a")) for _ in range(3)]
    decide(store, audits[1], a="wont_fix")
    assert [standings(store, each)["a"] for each in audits] == ["open", "wont_fix", "wont_fix"]
    [project] = store.overview.projects("", 0, 9)
    assert [run.unresolved["critical"] for run in project.trend] == [1, 0, 0]


def test_two_audits_compared(store, audit):
    base, head = audit(flaw("gone"), flaw("kept")), audit(flaw("kept", "moved.py", 9), flaw("new"))
    assert store.audits.before(head) == base
    assert names(store, Scope(audit=head, not_in=base)) == ["new"]
    assert names(store, Scope(audit=base, not_in=head)) == ["gone"]
    assert names(store, Scope(audit=head, also_in=base)) == ["kept"]


def test_filters_and_pages_over_each_projects_latest_audit(store, audit):
    audit(flaw("stale"))
    shop = audit(flaw("a"), flaw("b", "Lib/100%.py", rule="xss", severity="low"))
    audit(flaw("c", severity="medium"), root="/other")
    decide(store, shop, a="confirmed")
    assert names(store, Scope()) == ["a", "c", "b"]
    assert names(store, Scope(), offset=1, limit=1) == ["c"]
    assert names(store, Scope(), severities=["low", "medium"]) == ["c", "b"]
    assert names(store, Scope(), triage=["confirmed"]) == ["a"]
    assert names(store, Scope(), rule="xss") == names(store, Scope(), words="LIB/ %") == ["b"]
    assert names(store, Scope(), words="_") == names(store, Scope(), words="\0", rule="\udc80") == []
    decide(store, shop, a="fixed")
    facets = store.findings.facets(Scope())
    assert (facets.triage, +facets.unresolved) == ({"open": 2, "fixed": 1}, {"medium": 1, "low": 1})


def test_an_audit_of_a_change_or_a_file_does_not_pass_for_the_projects_latest(store, audit):
    whole = audit(flaw("a"))
    audit(diff=Diff(base="main", commit="abc"))
    audit(run={"file": "other.py"})
    [project] = store.overview.projects("SHOP", 0, 9)
    assert [project.latest.id, *(run.id for run in project.trend)] == [whole.run_id] * 2
    assert names(store, Scope()) == ["a"]


def test_large_reports_are_read_by_another_process_and_unreadable_ones_passed_over(store, monkeypatch):
    monkeypatch.setattr(arrivals, "_SMALL_BYTES", 0)
    made = later(flaw("a"))
    save_report(made).with_name("broken.json").write_text("{")
    save_report(replace(later(), assay_version=None))
    watcher = arrivals.Arrivals(store)
    assert watcher.catch_up()
    until(lambda: not watcher.catch_up())
    assert standings(store, store.audits.get(made.run.id)) == {"a": "open"}
