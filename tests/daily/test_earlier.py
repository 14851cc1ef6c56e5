"""What an earlier Assay wrote must still open. The files in earlier/ are never to be written again."""

import shutil
from pathlib import Path

import pytest

from assay import reports
from assay.audit.history import runs_folder
from assay.cli.application import run
from tests.daily.project import FILES, GUARDED, OLD, UNGUARDED, audit, places
from tests.trees import write_tree

EARLIER = Path(__file__).with_name("earlier")


def test_a_baseline_still_accepts_and_dismisses(tmp_path):
    shutil.copy(EARLIER / "baseline.jsonl", write_tree(tmp_path, FILES | UNGUARDED) / "assay-baseline.jsonl")
    report = audit(tmp_path)
    assert (report.findings, places(each.finding for each in report.suppressed)) == ((), [OLD, GUARDED])
    assert [each.by for each in report.suppressed] == ["baseline", "dismissal"]


@pytest.mark.parametrize("name", reports.FORMATS)
def test_a_report_is_rendered_in_every_format(name, capsys):
    assert run(["report", str(EARLIER / "report.json"), "--format", name]) == 1
    assert "store.py" in capsys.readouterr().out


def test_a_run_is_taken_into_the_store(capsys):
    shutil.copy(EARLIER / "report.json", runs_folder() / "earlier.json")
    assert run(["runs", "show", "earlier"]) == 1
    assert "store.py:9:5" in capsys.readouterr().out
