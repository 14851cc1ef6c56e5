import json
from uuid import UUID

from msgspec.structs import replace

from assay import reports
from tests.reports.samples import crowd, finding, quoting, report, shop


def document(audit):
    return json.loads(reports.render(audit, "gitlab"))


def test_vulnerability_is_at_the_sink_and_named_first_by_its_rule():
    found = document(shop())["vulnerabilities"][0]
    assert (found["name"], found["severity"]) == ("SQL injection", "Critical")
    assert found["location"] == {"file": "shop/store.py", "start_line": 108, "end_line": 110, "method": "Store.find"}
    identifiers = [(each["type"], each["value"]) for each in found["identifiers"]]
    assert identifiers == [("assay_rule", "sql-injection"), ("cwe", "89")]
    assert "shop/views.py:12:12 in search" in found["description"]


def test_id_is_a_uuid_that_follows_the_finding():
    first, moved, other = document(report(finding(), finding(line=9), finding(id="other")))["vulnerabilities"]
    assert UUID(first["id"]) == UUID(moved["id"]) != UUID(other["id"])


def test_times_are_utc_without_a_zone():
    scan = document(report(run=replace(report().run, started="2027-01-01T01:00:00+01:00", seconds=61.5)))["scan"]
    assert (scan["start_time"], scan["end_time"]) == ("2027-01-01T00:00:00", "2027-01-01T00:01:01")


def test_incomplete_run_is_a_failure():
    assert (document(report())["scan"]["status"], document(shop())["scan"]["status"]) == ("success", "failure")


def test_texts_keep_to_the_lengths_of_the_schema():
    (found,) = document(quoting("*" * 100_000))["vulnerabilities"]
    assert len(found["name"]) <= 255
    assert len(found["solution"]) <= 7_000
    assert len(found["description"]) <= 1_048_576


def test_twenty_thousand_findings_are_cut_to_the_most_severe():
    output = reports.render(crowd(20_000), "gitlab")
    cut = json.loads(output)
    assert len(output.encode()) <= 10_000_000
    assert [each["severity"] for each in cut["vulnerabilities"]] == ["Critical"] * 5000
    assert "15,000 least severe of 20,000" in cut["scan"]["messages"][0]["value"]
