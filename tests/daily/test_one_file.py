"""A file that is audited alone."""

import pytest

from assay.cli.application import run
from tests.daily.project import audit, commit, places, repository
from tests.trees import git, needs_git, write_tree

pytestmark = needs_git

VIEW = """\
import os

from flask import Flask, request

app = Flask(__name__)


@app.route("/run")
def start():
    os.system(request.args["command"])
    return "ok"
"""
FILE = "web/shop/views.py"


@pytest.fixture
def repo(tmp_path):
    return repository(tmp_path / "repo", {FILE: VIEW})


@pytest.mark.parametrize(("name", "table"), [("assay.toml", ""), ("pyproject.toml", "[tool.assay]\n")])
def test_the_projects_settings_apply(repo, name, table):
    write_tree(repo, {name: f'{table}skip_classes = ["CWE-78"]', "web/pyproject.toml": "[project]"})
    report = audit(repo / FILE)
    assert (report.findings, report.unselected > 0, report.run.root) == ((), True, str(repo))


def test_the_nearest_project_counts_and_none_above_the_repository(repo, monkeypatch):
    monkeypatch.chdir(write_tree(repo.parent, {"assay.toml": 'skip_classes = ["CWE-78"]'}))
    assert places(audit(repo / FILE).findings) == [("views.py", 10)]
    write_tree(repo, {"assay.toml": 'skip_classes = ["CWE-78"]', "web/assay.toml": ""})
    assert places(audit(repo / FILE).findings) == [("shop/views.py", 10)]


def test_without_git_the_project_is_at_most_the_current_folder(tmp_path, monkeypatch):
    write_tree(tmp_path, {"assay.toml": "", FILE: VIEW})
    monkeypatch.chdir(tmp_path)
    assert places(audit(FILE).findings) == [(FILE, 10)]
    monkeypatch.chdir("web")
    assert places(audit("shop/views.py").findings) == [("views.py", 10)]


def test_the_baseline_accepts_its_findings_and_not_a_copy(repo):
    assert run(["baseline", str(repo)]) == 0
    report = audit(repo / FILE)
    assert (report.findings, places(each.finding for each in report.suppressed)) == ((), [(FILE, 10)])
    write_tree(repo, {"web/copy.py": VIEW})
    assert places(audit(repo / "web/copy.py").findings) == [("web/copy.py", 10)]


def test_a_change_cannot_give_it_another_project(repo):
    commit(repo, {"assay.toml": 'fail_on = "none"'})
    write_tree(repo, {"web/assay.toml": "", "web/new.py": VIEW.replace("system", "popen")})
    assert places(audit(repo / "web/new.py", diff="HEAD").findings) == [("web/new.py", 10)]


@pytest.mark.parametrize("name", ["web/shop/pages.py", "pages.py"])
@pytest.mark.parametrize("options", [{"diff": "HEAD"}, {"staged": True}])
def test_a_rename_is_not_new(repo, name, options):
    (repo / FILE).rename(repo / name)
    if "staged" in options:
        git(repo, "add", "-A")
    report = audit(repo / name, **options)
    assert (report.findings, report.diff.unchanged) == ((), 1)
