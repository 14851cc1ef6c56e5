import json
import os
from pathlib import Path
from uuid import UUID

from jsonschema import Draft7Validator
from msgspec.structs import replace

from assay import reports
from tests.reports.samples import change, crowd, finding, quoting, report, shop


def record(required, optional=None):
    """Unlike GitLab's, this allows no other key, so that a new one must be looked up and added here."""
    properties = required | (optional or {})
    return {"type": "object", "required": list(required), "properties": properties, "additionalProperties": False}


def array(item, least=0):
    return {"type": "array", "items": item, "minItems": least}


def text(**limits):
    return {"type": "string", **limits}


# What version 15.0.7 of GitLab's sast-report-format.json demands of the keys that Assay writes.
NAME, TIME, LINE = text(minLength=1), text(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$"), {"type": "number"}
TOOL = record({"id": NAME, "name": NAME, "version": NAME, "vendor": record({"name": NAME})})
SCAN = record(
    {"analyzer": TOOL, "scanner": TOOL, "start_time": TIME, "end_time": TIME}
    | {"status": {"enum": ["success", "failure"]}, "type": {"const": "sast"}},
    {"messages": array(record({"level": {"enum": ["info", "warn", "fatal"]}, "value": NAME}))},
)
IDENTIFIER = record({"type": NAME, "name": NAME, "value": NAME}, {"url": text(pattern="^(https?|ftp)://.+")})
LOCATION = record({}, {"file": text(), "start_line": LINE, "end_line": LINE, "method": text()})
VULNERABILITY = record(
    {"id": NAME, "identifiers": array(IDENTIFIER, least=1), "location": LOCATION},
    {"name": text(maxLength=255), "description": text(maxLength=1_048_576), "solution": text(maxLength=7_000)}
    | {"severity": {"enum": ["Info", "Unknown", "Low", "Medium", "High", "Critical"]}},
)
SCHEMA = record({"version": {"const": "15.0.7"}, "scan": SCAN, "vulnerabilities": array(VULNERABILITY)})
# GitLab ships its own file in no Python package. Where this variable names a copy, reports must pass that too.
PUBLISHED = os.environ.get("GITLAB_SAST_SCHEMA")
SCHEMAS = [SCHEMA, *([json.loads(Path(PUBLISHED).read_bytes())] if PUBLISHED else [])]


def document(audit):
    written = json.loads(reports.render(audit, "gitlab"))
    for schema in SCHEMAS:
        Draft7Validator(schema).validate(written)
    return written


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


def test_long_texts_are_cut_to_the_schema():
    (found,) = document(quoting("@`" * 50_000))["vulnerabilities"]
    assert "…" in found["solution"]


def test_diff_is_described_in_messages():
    added = {"level": "info", "value": "Suppression added at quiet.py:9: nosec trust me"}
    assert document(change())["scan"]["messages"][-1] == added


def test_twenty_thousand_findings_are_cut_to_the_most_severe():
    audit = crowd(20_000)
    cut = document(audit)
    assert len(reports.render(audit, "gitlab").encode()) <= 10_000_000
    assert [each["severity"] for each in cut["vulnerabilities"]] == ["Critical"] * 5000
    assert "15,000 least severe of 20,000" in cut["scan"]["messages"][0]["value"]
