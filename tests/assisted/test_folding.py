"""One finding for each thing to fix, and the bar for a finding, over HTTP."""

import json

import pytest
from msgspec.structs import replace

from assay import reports
from assay.audit import api
from assay.audit.folding import folded
from assay.engine.facts import Flaw
from tests.assisted.shop import (
    APP,
    EXPECTED,
    IDOR,
    REAL,
    SEARCH,
    SQL,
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
from tests.reports.samples import finding
from tests.trees import write_tree

MINOR = {"verdict": "minor"}
INVOICE = cite("db.invoices.get(number)")
NUMBER = cite('request.args["number"]')


def same_as(rule, citation):
    return {"same_as": citation | {"rule": rule}}


@pytest.fixture
def with_check(project, monkeypatch):
    """Adds a check's finding on the invoice's line."""

    def add(rule, message="Anyone may."):
        facts = facts_of(project)
        place = {"file": "app.py", "line": 17, "column": 1, "end_line": 17, "end_column": 5}
        site = {"function": "invoice", "text": "get", "language": "python", "library": "", "trace": ()}
        found = Flaw(
            **place, **site, rule=rule, reason=message, message=message, confidence=0.9, routes=("GET /invoice",)
        )
        monkeypatch.setattr(api, "trace", lambda *_, **__: [replace(facts, flaws=(found,))])

    return add


def test_identical_findings_on_a_line_are_one_without_a_model(project, monkeypatch):
    facts = facts_of(project)
    sinks = (*facts.sinks, replace(facts.sinks[0], column=3))
    monkeypatch.setattr(api, "trace", lambda *_, **__: [replace(facts, sinks=sinks)])
    report = api.run_audit(project, jobs=1)
    assert listed(report.findings) == SQL
    assert [(each.line, each.column) for each in report.findings[0].related] == [(6, 3)]


@pytest.mark.parametrize("by_judge", [True, False])
def test_a_folded_finding_shows_in_each_format_and_keeps_its_severity(serve, audit, by_judge):
    claim = same_as("missing-ownership-check", INVOICE)
    twin = flaw("missing-authentication", NUMBER, message="No one is signed in.") | ({} if by_judge else claim)
    model = Model({"GET /invoice": [twin, IDOR | {"severity": "low"}]})
    model.votes["missing-authentication at"] = REAL | (claim if by_judge else {})
    report = audit(serve(model))
    assert listed(report.findings) == EXPECTED
    assert (report.findings[1].severity, listed(report.findings[1].related)) == (
        "high",
        [("missing-authentication", "app.py", 16)],
    )
    assert "related  app.py:16:" in reports.render(report, "text")
    assert json.loads(reports.render(report, "json"))["findings"][1]["related"][0]["line"] == 16
    [place] = json.loads(reports.render(report, "sarif"))["runs"][0]["results"][1]["relatedLocations"]
    assert place["physicalLocation"]["region"]["startLine"] == 16
    assert "No one is signed in." in place["message"]["text"]


@pytest.mark.parametrize(
    "claim",
    [
        same_as("sql-injection", cite("ORDER BY")),
        same_as("missing-ownership-check", INVOICE),
        same_as("sql-injection", cite("WHERE name = ")),
        same_as("sql-injection", cite("tar cf")),
    ],
    ids=["unrelated function", "other class", "itself", "no finding"],
)
def test_an_implausible_duplicate_hides_nothing(serve, audit, claim):
    report = audit(serve(Model(votes={"in search": REAL | claim})))
    assert listed(report.findings) == [*SQL, EXPECTED[1]]


@pytest.mark.parametrize(
    ("vote", "kept"),
    [
        ({"verdict": "false_positive"}, ("missing-authentication", "app.py", 16)),
        (MINOR, ("missing-authentication", "app.py", 16)),
        (REAL | same_as("missing-authentication", NUMBER), ("missing-authentication", "app.py", 16)),
    ],
    ids=["dismissed", "uncertain", "a cycle"],
)
def test_a_finding_is_never_lost_with_the_one_that_it_points_at(serve, audit, vote, kept):
    model = Model({"GET /invoice": [flaw("missing-authentication", NUMBER), IDOR]})
    model.votes["missing-authentication at"] = REAL | same_as("missing-ownership-check", INVOICE)
    model.votes["missing-ownership-check at"] = vote
    assert listed(audit(serve(model)).findings) == [SQL[0], kept]


def test_what_is_minor_is_uncertain_but_an_engines_flow_stays(serve, audit):
    report = audit(serve(Model(votes={"": MINOR})))
    assert (listed(report.findings), report.coverage.findings_unverified) == (SQL, 1)
    assert {(each.verdict, each.severity) for each in report.findings} == {("likely", "high")}


@pytest.mark.parametrize(
    ("rule", "vote", "is_dismissed"),
    [
        ("missing-ownership-check", refuted("no_owner", INVOICE), True),
        ("missing-authentication", refuted("public_by_design", NUMBER), True),
        ("missing-authentication", refuted("not_a_secret", INVOICE), False),
        ("missing-authentication", refuted("public_by_design", cite("Safe by design")), False),
        ("missing-authentication", refuted("public_by_design", cite("if column not in")), False),
        ("missing-authentication", MINOR, False),
    ],
)
def test_a_check_is_dismissed_by_a_reason_that_fits_it(serve, audit, with_check, rule, vote, is_dismissed):
    with_check(rule)
    report = audit(serve(Model({}, {"in invoice": vote})))
    assert (rule, "app.py", 17) in listed(report.dismissed if is_dismissed else report.findings)


def test_a_checks_reason_does_not_dismiss_a_flow(serve, audit):
    report = audit(serve(Model({}, {"in search": refuted("public_by_design", cite("WHERE name = "))})))
    assert listed(report.findings) == SQL


def test_analysis_is_told_the_further_lines_of_a_finding(serve, audit, with_check):
    with_check("hardcoded-secret", "A secret. Likewise on line 22.")
    server = serve(Model())
    audit(server)
    prompt = next(seen.prompt for seen in server.requests if not is_judge(seen))
    assert "# Already reported\nhardcoded-secret at app.py:17: A secret. Likewise on line 22." in prompt


def test_one_missing_check_under_two_classes_is_one_finding_unasked(serve, audit, with_check):
    with_check("missing-ownership-check")
    [*_, found] = audit(serve(Model({"GET /invoice": [flaw("missing-authorization", INVOICE)]}))).findings
    assert (found.rule, [each.rule for each in found.related]) == ("missing-ownership-check", ["missing-authorization"])


def test_of_two_uses_of_one_value_the_worse_is_listed(serve, audit):
    uses = [flaw("open-redirect", INVOICE, severity="medium", source=NUMBER), flaw("xss", NUMBER, fix="Escape it.")]
    model = Model({"GET /invoice": uses})
    model.votes["xss at"] = REAL | same_as("open-redirect", INVOICE)
    [_, found] = audit(serve(model)).findings
    assert (found.rule, found.fix, listed(found.related)) == ("xss", "Escape it.", [("open-redirect", "app.py", 17)])


def test_a_route_is_reported_while_a_finding_in_its_handler_stands(serve, audit):
    routes = audit(serve(Model({}))).coverage.entry_points
    assert (routes.reported, routes.safe) == (1, 2)


def test_the_methods_of_a_handler_and_the_sinks_of_a_line_are_asked_once(serve, audit, project, monkeypatch):
    facts = facts_of(project)
    sinks = (*facts.sinks, replace(facts.sinks[0], column=3))
    entries = (*facts.entry_points, replace(facts.entry_points[0], method="POST"))
    monkeypatch.setattr(api, "trace", lambda *_, **__: [replace(facts, sinks=sinks, entry_points=entries)])
    server = serve(Model())
    report = audit(server)
    asked = [text for seen in server.requests for _, text in questions(seen)]
    [handler] = [text for text in asked if "/search ->" in text]
    assert "GET /search" in handler and "POST /search" in handler
    assert sum("at app.py:6 in search" in text for text in asked) == 2  # Once in each role.
    assert (listed(report.findings), report.complete, report.coverage.entry_points.unreviewed) == (EXPECTED, True, 0)


@pytest.mark.parametrize(
    ("file", "line", "is_dismissed"),
    [
        ("app.py", '    audit("SELECT id, total FROM invoices WHERE id = ?")', True),
        ("app.py", '    audit("these records have no owner at all")', False),
        ("other.py", 'run("INSERT INTO invoices (id, total) VALUES (?, ?)")', True),
        ("schema.sql", "CREATE TABLE invoices (id INTEGER, total INTEGER);", True),
        ("schema.sql", "-- CREATE TABLE invoices has no owner", False),
    ],
)
def test_a_query_or_a_table_can_show_that_a_record_has_no_owner(
    serve, audit, with_check, project, file, line, is_dismissed
):
    text = APP.replace('    """Safe by design."""', line) if file == "app.py" else line
    (project / file).write_text(text)
    with_check("missing-ownership-check")
    vote = refuted("no_owner", {"file": file, "line": 15, "quote": line})
    report = audit(serve(Model({}, {"in invoice": vote})))
    assert ("missing-ownership-check", "app.py", 17) in listed(report.dismissed if is_dismissed else report.findings)


def test_a_second_use_inside_the_engines_long_statement_goes_under_it(serve, audit, project, monkeypatch):
    facts = facts_of(project)
    long = replace(facts.sinks[1], line=10, trace=facts.sinks[1].trace[:1])
    monkeypatch.setattr(api, "trace", lambda *_, **__: [replace(facts, sinks=(long,))])
    model = Model({"GET /order": [flaw("open-redirect", cite("raise ValueError"), severity="low")]}, {})
    model.votes["open-redirect at"] = REAL | same_as("sql-injection", cite("if column not in"))
    [found] = audit(serve(model)).findings
    assert (found.rule, listed(found.related)) == ("sql-injection", [("open-redirect", "app.py", 11)])


@pytest.mark.parametrize(("place", "count"), [(NUMBER, 1), (cite("tar cf"), 2)], ids=["its handler", "another"])
def test_a_secret_in_a_response_may_go_under_its_handlers_missing_check(serve, audit, with_check, place, count):
    with_check("missing-authentication")
    model = Model({"GET /invoice": [flaw("secret-in-response", place)]}, {})
    model.votes["secret-in-response at"] = REAL | same_as("missing-authentication", INVOICE)
    assert len([each for each in audit(serve(model)).findings if each.rule != "sql-injection"]) == count


@pytest.mark.parametrize(("rule", "lines"), [("redos", [15, 20]), ("csrf", [20])])
def test_a_second_flaw_far_from_a_checks_is_kept_unless_a_handler_has_it_once(
    serve, audit, project, monkeypatch, rule, lines
):
    (project / "app.py").write_text(APP.replace('    """Safe by design."""', "    match(first)" + "\n    step()" * 3))
    place = {"file": "app.py", "line": 20, "column": 1, "end_line": 20, "end_column": 5, "function": "invoice"}
    site = {"text": "get", "language": "python", "library": "", "trace": (), "confidence": 0.9}
    facts = replace(facts_of(project), flaws=(Flaw(**place, **site, rule=rule, reason="So.", message="So."),))
    monkeypatch.setattr(api, "trace", lambda *_, **__: [facts])
    seen = flaw(rule, {"file": "app.py", "line": 15, "quote": "match(first)"})
    report = audit(serve(Model({"GET /invoice": [seen]}, {})))
    assert sorted(each.line for each in report.findings if each.rule == rule) == lines


@pytest.mark.parametrize("lists_the_writer", [True, False])
def test_a_handlers_line_listed_after_a_shared_writer_is_a_place_of_its_own(
    serve, audit, project, monkeypatch, lists_the_writer
):
    facts = facts_of(project)
    writer, handler = facts.sinks[:2]
    shared = replace(writer, trace=(handler.trace[0], writer.trace[-1]))
    monkeypatch.setattr(api, "trace", lambda *_, **__: [replace(facts, sinks=(shared,))])
    place = cite('request.args["by"]')
    flaws = [SEARCH] * lists_the_writer + [flaw("sql-injection", place)]
    model = Model({"in search": flaws}, {"in search": REAL | same_as("sql-injection", place)})
    [found] = audit(serve(model)).findings
    assert (found.line, [each.line for each in found.related]) == ((9, [6]) if lists_the_writer else (6, []))


@pytest.mark.parametrize(
    ("file", "leads"),
    [
        ("db/users.sql", False),
        ("shop/migrations/0001_users.py", False),
        ("fixtures/users.py", False),
        ("seed.js", False),
        ("shop/seeded_random.py", True),
    ],
)
def test_application_code_leads_a_migration_or_a_fixture_whichever_was_named(file, leads):
    hashing = replace(finding(), id="hashing", rule="weak-password-hash", file="shop/accounts.py")
    named = replace(finding(), id="named", rule="plaintext-password", file=file)
    [found] = folded([hashing, named], {"hashing": "named"})
    assert [each.id for each in (found, *found.related)] == (["named", "hashing"] if leads else ["hashing", "named"])


@pytest.mark.parametrize(
    ("code", "message"),
    [("run('SELECT id FROM users WHERE pw = ' + pw)", "Plain."), ("run(query)", "A password is compared as typed.")],
)
def test_the_store_of_a_password_leads_its_comparison_whichever_was_named(code, message):
    def at(key, code, message):
        trace = (replace(finding().trace[-1], code=code),)
        return replace(finding(), id=key, file=f"{key}.py", rule="plaintext-password", message=message, trace=trace)

    store = at("store", "run('INSERT INTO users VALUES (?)', pw)", "It is stored as it is compared.")
    [found] = folded([at("login", code, message), store], {"store": "login"})
    assert [each.id for each in (found, *found.related)] == ["store", "login"]


@pytest.mark.parametrize(
    ("rule", "line", "function", "is_folded"),
    [("client-side-trust", 17, "invoice", True), ("client-side-trust", 20, "backup", False)],
)
def test_a_finding_may_go_under_the_missing_check_of_its_own_handler(
    serve, audit, facts, rule, line, function, is_folded
):
    access = check_at("app.py", 14, "missing-authentication", "invoice")
    facts(sinks=(), flaws=(access, check_at("app.py", line, rule, function)))
    vote = REAL | same_as("missing-authentication", cite("def invoice"))
    report = audit(serve(Model({}, {f"{rule} at": vote})))
    assert [each.line for found in report.findings for each in found.related] in ([[14], [17]] if is_folded else [[]])


def test_an_engines_injection_does_not_go_under_a_missing_check(serve, audit, facts):
    facts(flaws=(check_at("app.py", 3, "missing-authentication", "search"),))
    vote = REAL | same_as("missing-authentication", cite("def search"))
    report = audit(serve(Model({}, {"sql-injection at app.py:6": vote})))
    assert {SQL[0], ("missing-authentication", "app.py", 3)} <= set(listed(report.findings))


def test_a_finding_in_a_file_that_agents_may_not_list_is_not_named_to_them(serve, audit, project, monkeypatch):
    write_tree(project, {"ssl/key.pem": "key\n", "ssl/site.yaml": "key\n"})
    place = {"line": 1, "column": 1, "end_line": 1, "end_column": 3, "function": ""}
    site = {"text": "key", "language": "", "library": "", "trace": (), "confidence": 0.9}
    keys = tuple(
        Flaw(file=file, **place, **site, rule="hardcoded-secret", reason="A key.", message="A key.")
        for file in ("ssl/key.pem", "ssl/site.yaml")
    )
    monkeypatch.setattr(api, "trace", lambda *_, **__: [replace(facts_of(project), flaws=keys)])
    server = serve(Model())
    assert ("hardcoded-secret", "ssl/key.pem", 1) in listed(audit(server).findings)
    sent = "\n".join(seen.text for seen in server.requests)
    assert "hardcoded-secret at ssl/site.yaml:1" in sent and "key.pem" not in sent


def test_a_models_unlimited_logins_in_one_file_are_one_finding():
    places = [("a.py", 3, False), ("a.py", 20, True), ("a.py", 40, True), ("b.py", 3, True), ("a.py", 60, False)]
    findings = [
        finding(rule="missing-throttling", id=f"{file}{line}", file=file, line=line, needs_review=is_models)
        for file, line, is_models in places
    ]
    shown = [(each.id, [other.id for other in each.related]) for each in folded(findings, {})]
    assert shown == [("a.py3", ["a.py20", "a.py40"]), ("b.py3", []), ("a.py60", [])]
