"""What a judge may say besides its verdict: that a flow needs another finding, or that a class is wrong."""

import pytest
from msgspec.structs import replace

from assay.cli.application import run
from tests.assisted.shop import (
    APP,
    EXPECTED,
    IDOR,
    REAL,
    SQL,
    Model,
    check_at,
    cite,
    facts_of,
    is_judge,
    listed,
)
from tests.trees import write_tree

INVOICE = cite("db.invoices.get(number)")
NEEDS_INVOICE = {"same_as": INVOICE | {"rule": "missing-ownership-check"}}


@pytest.mark.parametrize(
    ("rule", "verdict", "is_folded"),
    [("header-injection", "minor", True), ("header-injection", "real", False), ("xss", "minor", False)],
    ids=["a consequence", "a flaw of its own", "too grave"],
)
def test_a_flow_that_needs_another_finding_is_listed_under_it(serve, audit, project, facts, rule, verdict, is_folded):
    facts(sinks=(replace(facts_of(project).sinks[0], rule=rule),))
    report = audit(serve(Model({"GET /invoice": [IDOR]}, {"in search": {"verdict": verdict} | NEEDS_INVOICE})))
    flow = (rule, "app.py", 6)
    tree = {listed([each])[0]: listed(each.related) for each in report.findings}
    assert tree == ({EXPECTED[1]: [flow]} if is_folded else {EXPECTED[1]: [], flow: []})


def test_a_consequence_stays_listed_if_its_cause_is_dismissed(serve, audit, project, facts):
    facts(sinks=(replace(facts_of(project).sinks[0], rule="header-injection"),))
    votes = {"in search": {"verdict": "minor"} | NEEDS_INVOICE, "in invoice": {"verdict": "false_positive"}}
    assert listed(audit(serve(Model({"GET /invoice": [IDOR]}, votes))).findings) == [("header-injection", "app.py", 6)]


def test_a_finding_is_listed_under_the_kindred_class_that_the_judge_gives(serve, audit, facts):
    facts(sinks=(), flaws=(check_at("app.py", 17, "missing-ownership-check", "invoice"),))
    vote = REAL | {"rule": "missing-authentication", "severity": "medium", "reasoning": "No one is signed in."}
    report = audit(serve(Model({}, {"in invoice": vote})))
    [found] = report.findings
    assert (found.cwe, found.line, found.severity, found.message) == (306, 17, "medium", "No one is signed in.")
    assert (listed(found.related), report.complete) == ([EXPECTED[1]], True)


@pytest.mark.parametrize("by", ["inline", "baseline", "baseline with a model"])
def test_the_class_before_a_correction_still_matches_a_comment_or_a_baseline(serve, audit, project, facts, by):
    facts(sinks=(), flaws=(check_at("app.py", 17, "missing-ownership-check", "invoice"),))
    server = serve(Model({}, {"in invoice": REAL | {"rule": "missing-authentication"}}))
    assert listed(audit(server).findings) == [("missing-authentication", "app.py", 17)]
    if by == "inline":
        comment = "get(number)  # assay: ignore[missing-ownership-check] agreed"
        write_tree(project, {"app.py": APP.replace("get(number)", comment)})
    else:
        model = ["--model", "local", "--base-url", server.base_url, "--tools", "native"] * ("model" in by)
        assert run(["baseline", str(project), *model]) == 0
    for report in (audit(server), audit(server, model="none")):
        assert report.findings == ()
        assert [(*listed([each.finding]), each.by) for each in report.suppressed] == [(EXPECTED[1], by.split()[0])]


def test_a_comment_may_name_the_corrected_class(serve, audit, project, facts):
    facts(sinks=(), flaws=(check_at("app.py", 17, "missing-ownership-check", "invoice"),))
    comment = "get(number)  # assay: ignore[missing-authentication] agreed"
    write_tree(project, {"app.py": APP.replace("get(number)", comment)})
    report = audit(serve(Model({}, {"in invoice": REAL | {"rule": "missing-authentication"}})))
    assert report.findings == ()
    assert {(each.finding.line, each.by) for each in report.suppressed} == {(17, "inline")}


@pytest.mark.parametrize("rule", ["log-injection", "no-such-class"])
def test_a_class_of_another_family_changes_nothing(serve, audit, rule):
    assert listed(audit(serve(Model(votes={"": REAL | {"rule": rule}}))).findings) == [*SQL, EXPECTED[1]]


def test_the_judge_sees_the_code_that_loads_a_data_file(serve, audit, project, facts):
    files = {
        "data/users.xml": "<users/>\n",
        "start.py": 'load("data/users.xml")  # harmless\n',
        "other.py": 'load("data/old_users.xml")\n',
        "notes.py": "# users.xml is never used\nunrelated()\n",
    }
    write_tree(project, files)
    facts(sinks=(), flaws=(check_at("data/users.xml", 1, "hardcoded-secret"),))
    server = serve(Model({}, {}))
    audit(server)
    [prompt] = {seen.prompt for seen in server.requests if is_judge(seen)}
    assert '1| load("data/users.xml")' in prompt
    assert not any(word in prompt for word in ("harmless", "old_users", "never used", "unrelated"))
