"""What Analysis is told of the engine's findings and routes, and what becomes of a flaw beside one."""

import pytest
from msgspec.structs import replace

from assay.audit.assisted import roles
from tests.assisted.shop import (
    APP,
    EXPECTED,
    IDOR,
    REAL,
    Model,
    check_at,
    cite,
    facts_of,
    flaw,
    is_judge,
    listed,
    questions,
    refuted,
)
from tests.trees import write_tree

INVOICE = cite("db.invoices.get(number)")
UNDER_THE_CHECK = {"same_as": INVOICE | {"rule": "missing-ownership-check"}}


@pytest.mark.parametrize("is_dismissed", [True, False])
@pytest.mark.parametrize(
    ("rule", "place"),
    [
        ("missing-ownership-check", cite('request.args["number"]')),
        ("missing-authentication", INVOICE | UNDER_THE_CHECK),
    ],
    ids=["on another line", "under another class"],
)
def test_a_flaw_beside_a_checks_finding_outlasts_its_dismissal(serve, audit, facts, rule, place, is_dismissed):
    facts(sinks=(), flaws=(check_at("app.py", 17, "missing-ownership-check", "invoice"),))
    votes = {"from a check": refuted("no_owner", INVOICE)} if is_dismissed else {}
    [found] = audit(serve(Model({"GET /invoice": [flaw(rule, place)]}, votes))).findings
    own = (rule, "app.py", place["line"])
    assert listed([found, *found.related]) == ([own] if is_dismissed else [EXPECTED[1], own])


def test_a_flaw_beside_a_suppressed_finding_does_not_bring_it_back(serve, audit, project, facts):
    facts(sinks=(), flaws=(check_at("app.py", 17, "missing-ownership-check", "invoice"),))
    write_tree(project, {"app.py": APP.replace("get(number)", "get(number)  # nosec")})
    report = audit(serve(Model({"GET /invoice": [IDOR | cite('request.args["number"]')]}, {})))
    assert (report.findings, listed(each.finding for each in report.suppressed)) == ((), [EXPECTED[1]])


def test_a_finding_in_a_file_that_is_not_shown_comes_with_its_line_and_message(serve, audit, project, facts):
    write_tree(project, {"login.html": '<form method="GET">\n'})
    facts(flaws=(check_at("login.html", 1, "credential-in-url"),))
    server = serve(Model())
    audit(server)
    prompt = server.requests[0].prompt
    assert "## login.html" not in prompt
    assert 'credential-in-url at login.html:1 `<form method="GET">`: Anyone may.' in prompt


def test_a_finding_in_a_handler_elsewhere_is_named_only_if_one_fix_could_mend_both(serve, audit, project, facts):
    write_tree(project, {"login.html": "<form>\n"})
    rules = "missing-throttling", "plaintext-password"
    facts(flaws=tuple(replace(check_at("login.html", 1, rule), routes=("POST /login",)) for rule in rules))
    server = serve(Model())
    audit(server)
    assert [f"{rule} at login.html:1" in server.requests[0].prompt for rule in rules] == [False, True]


def test_a_traced_and_an_untraced_sink_of_one_line_are_one_item(serve, audit, project, facts):
    traced = replace(facts_of(project).sinks[0], api="text", column=3)
    facts(sinks=(replace(traced, api="execute", text="run", column=1, reachability="unknown", trace=()), traced))
    server = serve(Model())
    report = audit(server)
    [item] = [text for _, text in questions(server.requests[0]) if text.startswith("Sink")]
    assert "text; the engine's path" in item and item.endswith("Also: that line calls execute.")
    assert (listed(report.findings), report.coverage.sinks.reported) == (EXPECTED, 2)


@pytest.mark.parametrize("guards", [(), ("signed_in",)])
def test_the_route_table_has_no_row_without_a_path_or_a_guard(serve, audit, project, facts, guards):
    first, *others = (replace(entry, route="") for entry in facts_of(project).entry_points)
    facts(entry_points=(replace(first, authentication=guards), *others))
    server = serve(Model())
    audit(server)
    table = "# Route table\napp.py, guarded by signed_in:\n- GET (path not known) -> search (3)\n\n"
    assert next(filter(is_judge, server.requests)).prompt.partition("# Code")[0] == table * len(guards)


def test_each_route_is_named_once_in_a_prompt(serve, audit):
    server = serve(Model())
    audit(server)
    for seen in server.requests:
        assert [seen.prompt.count(f"GET /{name} -> {name}") for name in ("search", "order", "invoice")] == [1, 1, 1]


def test_the_routes_that_are_ruled_on_are_not_cut_from_the_table(serve, audit, facts, monkeypatch):
    monkeypatch.setattr(roles, "_MAX_ROUTES", 1)
    facts(sinks=(), flaws=(check_at("app.py", 17, "missing-ownership-check", "invoice"),))
    server = serve(Model({}))
    audit(server)
    prompt = next(filter(is_judge, server.requests)).prompt
    assert prompt.startswith("# Route table\napp.py, no guard seen:\n- GET /invoice -> invoice (14)\nand 2 more")


@pytest.mark.parametrize(
    ("rule", "is_listed"), [("hardcoded-secret", True), ("csrf", True), ("command-injection", False)]
)
def test_no_judge_is_asked_about_a_comment(serve, audit, project, facts, rule, is_listed):
    write_tree(project, {"notes.py": "port = 1\n# Sign in with the cat's name\n# and the year\n"})
    facts(flaws=(check_at("notes.py", 3, "secret-in-log"),))
    noted = flaw(rule, {"file": "notes.py", "line": 2, "quote": "with the cat's name"})
    server = serve(Model({"GET /invoice": [noted]}))
    report = audit(server)
    judged = list(filter(is_judge, server.requests))
    assert not any("notes.py" in text for seen in judged for _, text in questions(seen))
    assert "secret-in-log at notes.py:3 (in a comment): Anyone may." in judged[0].prompt
    assert report.complete and ("secret-in-log", "notes.py", 3) in listed(report.findings)
    assert ((rule, "notes.py", 2) in listed(report.findings)) == is_listed


@pytest.mark.parametrize(("verdict", "is_told"), [("real", True), ("minor", False), ("false_positive", False)])
def test_a_later_round_is_not_told_of_what_an_earlier_one_unlisted(serve, audit, verdict, is_told):
    answers = iter([None])
    votes = {"missing-ownership-check at": {"verdict": verdict}, "in search": lambda _: next(answers, REAL)}
    server = serve(Model(votes=votes))
    audit(server)
    retry = [seen for seen in server.requests if is_judge(seen)][1]
    assert [text.partition(" in ")[0] for _, text in questions(retry)] == ["sql-injection at app.py:6"]
    assert ("missing-ownership-check at" in retry.prompt) == is_told
