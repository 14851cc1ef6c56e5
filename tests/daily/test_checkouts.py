"""Work trees and submodules inside the audited folder."""

import shutil

from assay import reports
from assay.cli.application import run
from tests.daily.project import OLD, UNGUARDED, audit, commit, places, repository
from tests.trees import git, needs_git

pytestmark = needs_git


def skipped(report):
    return [(each.path, each.reason) for each in report.coverage.files_skipped]


def test_another_work_tree_is_not_audited_as_a_copy(tmp_path):
    repo = repository(tmp_path / "repo")
    git(repo, "worktree", "add", "-q", ".trees/next one", "-b", "next")
    report = audit(repo)
    assert (places(report.findings), skipped(report)) == ([OLD], [(".trees/next one/", "worktree")])
    assert audit(repo, diff="main").findings == ()
    assert places(audit(repo / ".trees/next one").findings) == [OLD]


def test_a_submodule_that_is_not_checked_out_does_not_look_clean(tmp_path):
    outer = tmp_path / "outer"
    outer.mkdir()
    inner = repository(outer / "inner")
    repository(outer, {"main.py": "x = 1\n"})
    assert run(["baseline", str(outer)]) == 0
    commit(inner, UNGUARDED)
    commit(outer)
    shutil.rmtree(inner)
    inner.mkdir()
    (outer / "empty").mkdir()

    report = audit(outer, diff="HEAD")
    assert (report.complete, skipped(report)) == (True, [("inner/", "not-checked-out")])
    assert "in what was analysed" in reports.render(report, "text")
    [reason] = audit(outer, diff="HEAD~1").incomplete_reasons
    assert reason.startswith("inner/ changed and was not analysed")
    assert audit(outer, diff="HEAD~1", exclude=["inner/"]).complete
    assert run(["baseline", str(outer)]) == 0
    assert "inner/store.py" in (outer / "assay-baseline.jsonl").read_text()
