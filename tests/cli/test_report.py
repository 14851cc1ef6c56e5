"""`assay report`."""

import json
import os
from datetime import datetime
from pathlib import Path

import pytest
from msgspec.structs import replace

from assay import reports
from assay.audit.history import save_report
from assay.cli.application import run
from tests.reports.samples import change, report, shop


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_stored_run_is_rendered_again(capsys):
    save_report(change())
    assert run(["report", "1", "--format", "github", "--output", "html=page.html"]) == 1
    assert capsys.readouterr().out == reports.render(change(), "github")
    assert Path("page.html").read_text() == reports.render(change(), "html")


def test_runs_show_takes_every_format(capsys):
    save_report(change())
    assert run(["runs", "show", "1", "--format", "markdown"]) == 1
    assert capsys.readouterr().out == reports.render(change(), "markdown")


def test_of_runs_that_start_within_a_second_the_last_is_listed_first(capsys):
    for run_id, seconds, ended in (("a", 0.5, 0.6), ("c", 0.1, 0.8), ("b", 0.05, 0.9)):
        one = replace(report(), run=replace(report().run, id=run_id, seconds=seconds))
        written = datetime.fromisoformat(one.run.started).timestamp() + ended
        os.utime(save_report(one), (written, written))
    assert run(["runs", "list", "--format", "json"]) == 0
    assert [each["id"] for each in json.loads(capsys.readouterr().out)] == ["b", "c", "a"]


def test_json_file_keeps_its_failure_and_a_suffix_names_the_format(capsys):
    Path("run.json").write_text(reports.render(shop(), "json"))
    assert run(["report", "run.json", "--output", "comment.md", "--fail-on", "none"]) == 3
    assert Path("comment.md").read_text() == reports.render(shop(), "markdown")
    assert capsys.readouterr() == ("", "assay: incomplete: 1 file timed out: shop/deep.py\n")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nothing", "no run 'nothing'"),
        ("gone.json", "cannot read gone.json: No such file"),
        ("other.json", "missing required field"),
        ("cut.json", "cut.json is not an audit's report"),
        ("later.json", "schema version 2"),
    ],
)
def test_what_is_no_report_is_named(name, cause, capsys):
    Path("other.json").write_text("{}")
    Path("cut.json").write_text('{"findings": [')
    Path("later.json").write_text(reports.render(replace(report(), schema_version=2), "json"))
    assert run(["report", name]) == 2
    assert cause in capsys.readouterr().err
