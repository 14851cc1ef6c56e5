"""The commands, on facts that the tests supply."""

import json
import os

import pytest

from assay import __version__
from assay.audit import api
from assay.cli.application import run
from assay.config import cache_folder, data_folder
from tests.audit.facts import facts, sink
from tests.trees import write_tree


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_tree(tmp_path, {"app.py": "q = get()\nrun(q)\nrun(1)\npass\n", "tests/a.py": "x = 1\n"}))
    given = facts(sink(2, origin="stored", rule="xss"), sink(3, reachability="safe", trace=()))
    monkeypatch.setattr(api, "trace", lambda *_, **__: [given])


def test_version(capsys):
    assert (run(["--version"]), capsys.readouterr().out) == (0, f"assay {__version__}\n")


@pytest.mark.parametrize(
    ("flags", "code"),
    [([], 0), (["--fail-on", "low"], 1), (["--fail-on", "none"], 0), (["--exclude", "*.py"], 3)],
)
def test_exit_codes(flags, code):
    assert run(["audit", *flags]) == code


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["audit", "gone\n\x1b[2J"], "No such file"),
        (["audit", ""], "No such file"),
        (["audit", "--format", "pdf"], "--format must be one of text, json"),
        (["audit", "--fail-on", "severe"], "severe"),
        (["audit", "--jobs", "0"], "--jobs"),
        (["audit", "--bogus"], "--bogus"),
        (["audit", "-o", "pdf=a.pdf"], "the format must be one of"),
        (["audit", "-o", "gone/a.json"], "does not exist"),
        (["audit", "-o", "tests"], "it is a folder"),
        (["audit", "-o", "json=a", "-o", "sarif=./a"], "twice"),
        (["explain", "app.py"], "expected FILE:LINE"),
        (["explain", "app.py:5"], "has no line 5"),
        (["explain", "gone.py:1"], "no such file"),
        (["explain", "app.py:1", "tests"], "is outside"),
    ],
)
def test_bad_usage_is_one_line_and_exit_2(capsys, arguments, cause):
    assert run(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), "\x1b" in err) == ("", 1, False)
    assert cause in err


def test_named_outputs_are_written_beside_the_printed_report(tmp_path, capsys):
    run(["audit", "-o", "json=a.out", "-o", "sarif=b.out"])
    report = json.loads((tmp_path / "a.out").read_text())
    assert [(finding["file"], finding["line"], finding["cwe"]) for finding in report["findings"]] == [("app.py", 2, 79)]
    assert json.loads((tmp_path / "b.out").read_text())["version"] == "2.1.0"
    assert "app.py:2" in capsys.readouterr().out
    assert json.loads((data_folder() / "runs" / f"{report['run']['id']}.json").read_text()) == report
    assert sorted(os.listdir(tmp_path)) == ["a.out", "app.py", "b.out", "tests"]


@pytest.mark.parametrize(("flags", "key"), [([], "runs"), (["--format", "json"], "findings")])
def test_a_bare_output_replaces_the_printed_report(tmp_path, capsys, flags, key):
    run(["audit", "-o", "a.sarif", *flags])
    assert key in json.loads((tmp_path / "a.sarif").read_text())
    assert capsys.readouterr().out == ""


def test_an_output_does_not_follow_a_link(tmp_path):
    (tmp_path / "a.json").symlink_to("tests/a.py")
    run(["audit", "-o", "a.json"])
    assert (tmp_path / "tests/a.py").read_text() == "x = 1\n"
    assert json.loads((tmp_path / "a.json").read_text())["complete"]


def test_an_incomplete_run_says_so_beside_machine_output(capsys):
    run(["audit", "--format", "json", "--exclude", "*.py"])
    out, err = capsys.readouterr()
    assert (json.loads(out)["complete"], err) == (False, "assay: incomplete: No source code was analysed.\n")


def test_flags_override_a_projects_own_policy(tmp_path):
    write_tree(tmp_path, {"assay.toml": 'exclude = ["*.py"]\nfail_on = "none"\n'})
    assert run(["audit"]) == 3
    assert run(["audit", "--exclude", ""]) == 0
    assert run(["audit", "--exclude", "", "--fail-on", "low"]) == 1


def test_no_cache_writes_none():
    run(["audit", "--no-cache"])
    assert not cache_folder().exists()
    run(["audit"])
    assert cache_folder().exists()


def test_an_unwritable_data_folder_costs_only_the_copy(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("assay.audit.history.data_folder", lambda: tmp_path / "app.py" / "data")
    assert run(["audit", "--fail-on", "low"]) == 1
    assert "no copy of the report was kept" in capsys.readouterr().err


@pytest.mark.parametrize(("error", "code", "traceback"), [(KeyError, 3, True), (KeyboardInterrupt, 130, False)])
def test_a_run_that_stops_never_looks_like_a_result(monkeypatch, capsys, error, code, traceback):
    def stop(*_, **__):
        raise error

    monkeypatch.setattr(api, "trace", stop)
    assert run(["audit"]) == code
    assert ("Traceback" in capsys.readouterr().err) == traceback


@pytest.mark.parametrize(
    ("location", "expected"),
    [
        ("app.py:2", "Reason 2."),
        ("./app.py:3:5", "Reason 3."),
        ("app.py:1", "Reason 2."),
        ("app.py:4", "no sink, flaw or entry point"),
        ("tests/a.py:1", "tests/ is left out (test)"),
    ],
)
def test_explain(capsys, location, expected):
    assert run(["explain", location]) == 0
    assert expected in capsys.readouterr().out
