"""Files as Windows saves them, and as other scanners write them."""

import json

import pytest

from assay.cli.application import run
from tests.daily.project import FILES, GUARDED, OLD, UNGUARDED, audit, commit, places, repository
from tests.trees import git, needs_git, write_tree

ENCODINGS = ["utf-8-sig", "utf-16"]
"""Older Notepad's, and that of `>` in Windows PowerShell."""


def saved(text, encoding):
    return text.replace("\n", "\r\n").encode(encoding)


def sarif(uri="store.py", line=5, **more):
    place = {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line, "endLine": None}}}
    result = {"ruleId": "a", "properties": {"cwe": 78}, "locations": [place], "message": {"text": "Größe"}, **more}
    scan = {"tool": {"driver": {"name": "Prüfer", "rules": None}}, "results": [result]}
    return json.dumps({"version": "2.1.0", "runs": [scan]}, indent=2, ensure_ascii=False)


def importing(tmp_path, content):
    write_tree(tmp_path, {"other.sarif": content})
    return audit(write_tree(tmp_path / "services/api", FILES), imports=[tmp_path / "other.sarif"])


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_sarif(tmp_path, encoding):
    [finding] = importing(tmp_path, saved(sarif(), encoding)).findings
    assert (places([finding]), finding.reported_by) == ([OLD], ("Prüfer",))


@pytest.mark.parametrize("uri", ["C:\\work\\api\\store.py", "file:///C:/work/api/store.py", "services/api/store.py"])
def test_a_path_that_starts_elsewhere(tmp_path, uri):
    assert [each.reported_by for each in importing(tmp_path, sarif(uri)).findings] == [("Prüfer",)]


def test_a_path_in_another_part_of_the_repository_is_not_taken_for_this_one(tmp_path):
    report = importing(tmp_path, sarif("services/web/store.py"))
    assert ([each.reported_by for each in report.findings], report.complete) == ([()], False)


@pytest.mark.parametrize(("level", "severity"), [("Note", "low"), ("WARNING", "medium"), ("severe", "medium")])
def test_a_level_that_is_not_known_is_a_warning(tmp_path, level, severity):
    assert importing(tmp_path, sarif("checks.py", 1, level=level)).findings[1].severity == severity


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_baseline(tmp_path, encoding):
    assert run(["baseline", str(write_tree(tmp_path, FILES))]) == 0
    file = tmp_path / "assay-baseline.jsonl"
    file.write_bytes(saved(file.read_text(), encoding))
    assert places(each.finding for each in audit(tmp_path).suppressed) == [OLD]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_report(tmp_path, capsys, encoding):
    run(["audit", str(write_tree(tmp_path, FILES)), "--format", "json"])
    original = capsys.readouterr().out
    write_tree(tmp_path, {"report.json": saved(original, encoding)})
    assert run(["report", str(tmp_path / "report.json"), "--format", "json"]) == 1
    assert capsys.readouterr().out == original


@needs_git
def test_a_checkout_with_windows_line_ends_differs_only_by_the_change(tmp_path):
    repo = repository(tmp_path / "repo")
    commit(repo, {"task.rb": "puts 1\n"})
    git(tmp_path, "clone", "-q", "--config=core.autocrlf=true", "repo", "windows")
    (tmp_path / "windows/task.rb").touch()
    report = audit(write_tree(tmp_path / "windows", {"checks.py": saved(UNGUARDED["checks.py"], "utf-8")}), diff="HEAD")
    assert (places(report.findings), report.diff.unchanged, report.complete) == ([GUARDED], 1, True)
