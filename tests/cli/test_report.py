"""`assay report`."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from assay import reports
from assay.audit.history import save_report
from assay.cli import run
from tests.reports.samples import change, report, shop


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_stored_run_is_rendered_again(capsys):
    save_report(change())
    assert run(["report", "1", "--format", "github", "--output", "html=page.html"]) == 1
    assert capsys.readouterr().out == reports.render(change(), "github")
    assert Path("page.html").read_text() == reports.render(change(), "html")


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
