import json

import msgspec
import pytest

from assay import UsageError
from assay.audit.gate import exit_code
from tests.assisted.shop import Model
from tests.daily.project import FILES, GUARDED, OLD, audit, places
from tests.model_server import ModelServer
from tests.trees import write_tree

RULES = [
    {"id": "shell", "properties": {"tags": ["security", "external/cwe/cwe-078"]}},
    {"id": "family", "relationships": [{"target": {"id": "77", "toolComponent": {"name": "CWE"}}}]},
    {"id": "generic-api-key"},
]


def result(rule, uri, line, text="Dangerous.", **more):
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}
    return {"ruleId": rule, "message": {"text": text}, "locations": [{"physicalLocation": place}], **more}


def imported(tmp_path, *results, files=(), **options):
    log = {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "Other", "rules": RULES}}, "results": results}]}
    write_tree(tmp_path, {"other.sarif": json.dumps(log)})
    return audit(write_tree(tmp_path / "app", FILES | dict(files)), imports=[tmp_path / "other.sarif"], **options)


def test_results_are_merged_refuted_or_left_uncertain(tmp_path):
    report = imported(
        tmp_path,
        result("family", "file:///container/src/store.py", 5),
        result("shell", "./store.py", 5),
        result("shell", "store.py", 9),
        result("shell", "my%20job.rb", 1),
        result("shell", "my%20job.rb", 1),
        result("shell", "tests/a.py", 1),
        result("shell", "checks.py", 1, suppressions=[{"kind": "inSource"}]),
        files={"my job.rb": "system(x)\n", "tests/a.py": "x = 1\n"},
    )
    assert [(one.file, one.line, one.verdict, one.reported_by) for one in report.findings] == [
        (*OLD, "likely", ("Other",)),
        ("my job.rb", 1, "uncertain", ("Other",)),
    ]
    assert (places(report.dismissed), "shlex.quote" in report.dismissed[0].reasoning) == ([GUARDED], True)
    assert report.complete


def test_the_judge_rules_on_what_the_engine_cannot(tmp_path):
    results = result("shell", "checks.py", 1), result("shell", "checks.py", 5)
    with ModelServer(Model({}, {"checks.py:1": {"verdict": "false_positive"}})) as server:
        report = imported(tmp_path, *results, model="local", base_url=server.base_url, tools="native")
    assert [(one.file, one.line, one.verdict) for one in report.findings] == [
        (*OLD, "likely"),
        ("checks.py", 5, "likely"),
    ]
    assert places(report.dismissed) == [("checks.py", 1)]


def test_a_secret_that_only_the_other_scanner_knows_is_not_repeated(tmp_path):
    found = result("generic-api-key", "a.txt", 1, "Found zebra42")
    report = imported(tmp_path, found, files={"a.txt": "x zebra42\n"}, classes=[], paths=["a.txt"])
    assert (places(report.findings), exit_code(report, "low")) == ([("a.txt", 1)], 0)
    assert b"zebra42" not in msgspec.json.encode(report)


def test_results_outside_the_tree_make_the_run_incomplete(tmp_path):
    report = imported(tmp_path, result("shell", "../other.sarif", 1), result("shell", "store.py", 99), {})
    assert report.incomplete_reasons == (
        "Imported results that name no line of this tree: 3, such as ../other.sarif:1",
    )


@pytest.mark.parametrize("text", ["", "[]", '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"x"}}}]}'])
def test_a_file_without_results_is_an_error(tmp_path, text):
    with pytest.raises(UsageError, match=r"cannot import .*a\.sarif: not the SARIF"):
        audit(write_tree(tmp_path, {"a.sarif": text}), imports=[tmp_path / "a.sarif"])
