"""A slip, or a file that cannot be analysed, must neither pass the gate nor cost the user anything."""

import subprocess
import sys

import pytest

from assay import UsageError
from assay.cli import main
from assay.cli.application import run
from tests.daily.project import FILES, OLD, VIEWS, audit, places, repository
from tests.trees import git, needs_git, write_tree

GARBAGE = ")))) ]]]] }}}} ???? $$$$\n"
BROKEN = {"store.py": GARBAGE}


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(write_tree(tmp_path / "shop", FILES))
    return tmp_path / "shop"


@needs_git
@pytest.mark.parametrize("change", [{"diff": "HEAD"}, {"staged": True}])
def test_a_changed_file_that_is_not_analysed_makes_a_diff_incomplete(tmp_path, change):
    repo = repository(tmp_path / "repo", FILES | {"old.py": GARBAGE})
    assert audit(repo, **change).complete
    git(write_tree(repo, BROKEN), "add", "-A")
    report = audit(repo, **change)
    [reason] = report.incomplete_reasons
    assert reason.startswith("store.py changed and was not analysed")
    assert report.diff.fixed == ()


def test_the_closing_line_admits_a_missed_file(root, capsys):
    write_tree(root, BROKEN)
    assert run(["audit", "--class", "CWE-78"]) == 0
    assert capsys.readouterr().out.splitlines()[-1].startswith("No findings in what was analysed")


def test_a_baseline_keeps_the_entries_of_what_was_not_analysed(root, capsys):
    run(["baseline"])
    before = (root / "assay-baseline.jsonl").read_text()
    write_tree(root, BROKEN)
    assert run(["baseline"]) == 0
    assert "Kept 1 accepted finding of store.py" in capsys.readouterr().out
    assert (root / "assay-baseline.jsonl").read_text() == before
    assert run(["baseline", "--exclude", "*.py"]) == 3
    assert (root / "assay-baseline.jsonl").read_text() == before


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--class", "CWE-9999"], "no class for CWE-9999"),
        (["--class", "sqli"], "the nearest is 'sql-injection'\n"),
        (["--path", "views.py", "--path", "nowhere/"], "'nowhere/' matches no file"),
        (["--path", "views.py", "--exclude", "views.py"], "'views.py' matches no file"),
        (["--prove", "--python", "/nope"], "--python /nope"),
        (["--fail-on", "huge"], "'--fail-on': 'huge' is not"),
    ],
)
def test_a_slip_is_a_usage_error(root, capsys, flags, cause):
    assert run(["audit", *flags]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("command", ["audit", "baseline"])
def test_an_exclude_that_matches_nothing_is_named_with_what_was_meant(root, monkeypatch, capsys, command):
    write_tree(root, {"old/a.py": "", "tests/b.py": "", "assay.toml": 'fail_on = "none"'})
    monkeypatch.chdir(root.parent)
    fine = ["/checks.py", "tests/", "!views.py", ""]
    idle = {
        str(root / "old"): "; a pattern starts from the audited folder, so write '/old'",
        "shop/store.py": "; a pattern starts from the audited folder, so write '/store.py'",
        "old,store.py": "; give each pattern an --exclude of its own",
        "*.rb": "",
    }
    assert run([command, "shop", *(f"--exclude={pattern}" for pattern in (*fine, *idle))]) == 0
    assert capsys.readouterr().err.splitlines() == [
        f"assay: warning: --exclude {pattern!r} matches nothing in scope{advice}" for pattern, advice in idle.items()
    ]


def test_a_path_may_be_absolute_or_start_from_the_current_folder(root, monkeypatch):
    monkeypatch.chdir(root.parent)
    for path in ("shop/views.py", str(root / "views.py"), "shop"):
        assert places(audit(root, paths=[path]).findings) == [OLD]
    assert audit(root, paths=["shop/checks.py"]).findings == ()


@pytest.mark.parametrize("name", ["views.py", "page.html", "package.json", "Dockerfile"])
def test_a_report_is_not_written_over_a_project_file(root, name):
    write_tree(root, {name: "mine"})
    assert (run(["audit", "--output", name]), (root / name).read_text()) == (2, "mine")


@pytest.mark.parametrize("name", ["report.html", "report.json"])
def test_a_report_replaces_an_earlier_one(root, name):
    assert [run(["audit", "--output", name]) for _ in range(2)] == [1, 1]


def test_reports_are_reachable_from_a_bare_import():
    subprocess.run([sys.executable, "-c", "import assay; assay.reports.render"], check=True)


def test_the_heading_of_pyproject_in_assay_toml_is_named(root, capsys):
    write_tree(root, {"assay.toml": '[tool.assay]\nfail_on = "low"\n'})
    assert (run(["audit"]), "without the heading" in capsys.readouterr().err) == (2, True)


def test_one_import_that_is_not_in_a_list_is_not_read_letter_by_letter(root):
    with pytest.raises(UsageError, match="imports must be a list"):
        audit(root, imports="other.sarif")


def test_a_package_without_an_init_file_is_audited_from_inside(root):
    write_tree(root, {"views.py": VIEWS.replace("from store", "from shop.store")})
    assert places(audit(root).findings) == [OLD]


def test_ctrl_c_during_the_imports_ends_quietly(monkeypatch):
    def interrupted(name):
        raise KeyboardInterrupt

    monkeypatch.setattr(sys, "argv", ["assay", "runs"])
    monkeypatch.setattr("assay.cli.application.import_module", interrupted)
    monkeypatch.setattr("gc.freeze", lambda: None)
    with pytest.raises(SystemExit, match="130"):
        main()
