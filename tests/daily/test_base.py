"""The base of a diff is analysed only when it has to be."""

import os

import pytest

from assay.audit.sifting import remembered
from assay.config import cache_folder
from assay.events import StageStarted
from tests.daily.project import FILES, GUARDED, OLD, UNGUARDED, audit, commit, places, repository
from tests.trees import git, needs_git, write_tree

pytestmark = needs_git


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return repository(tmp_path / "repo")


def analyses(repo, **options):
    """How many versions the engine read, and the report's new and fixed findings."""
    events = []
    report = audit(repo, on_event=events.append, **options)
    return events.count(StageStarted("parsing")), places(report.findings), places(report.diff.fixed)


def test_a_base_is_analysed_once(repo):
    write_tree(repo, UNGUARDED)
    assert analyses(repo, diff="HEAD") == (2, [GUARDED], [])
    write_tree(repo, {"views.py": FILES["views.py"].replace('archive(request.args["name"])', "pass")})
    assert analyses(repo, diff="HEAD") == (1, [GUARDED], [OLD])
    assert analyses(repo, diff="HEAD", cache=False) == (2, [GUARDED], [OLD])


def test_other_settings_or_specs_do_not_share_a_base(repo):
    spec = "library: A\nlanguage: python\nsanitizers: [{{names: {}, clears: command-injection}}]"
    commit(repo, UNGUARDED | {"own.yaml": spec.format("checks.other")})
    git(repo, "branch", "topic")
    write_tree(repo, {"new.py": "x = 1"})
    assert analyses(repo, diff="main", exclude=["views.py"]) == (2, [], [])
    assert analyses(repo, diff="main", specs=["own.yaml"]) == (2, [], [])
    commit(repo, {"own.yaml": spec.format("checks.clean")})
    git(repo, "switch", "-q", "topic")
    assert analyses(write_tree(repo, {"new.py": "x = 1"}), diff="main", specs=["own.yaml"]) == (2, [], [])


def test_what_was_staged_is_the_next_base(repo):
    git(write_tree(repo, UNGUARDED), "add", "-A")
    assert analyses(repo, staged=True) == (2, [GUARDED], [])
    commit(repo)
    git(write_tree(repo, FILES | {"new.py": "x = 1"}), "add", "-A")
    assert analyses(repo, staged=True) == (1, [], [GUARDED])


@pytest.mark.parametrize(
    ("files", "versions"),
    [({}, 1), ({"NOTES.md": "Text", "tests/test_store.py": "import pytest\n"}, 1), ({"package.json": "{}"}, 2)],
)
def test_a_change_that_the_engine_does_not_read_needs_no_base(repo, files, versions):
    assert analyses(write_tree(repo, files), diff="HEAD", cache=False) == (versions, [], [])


def test_a_change_that_git_is_told_to_overlook_is_still_new(repo):
    git(repo, "update-index", "--assume-unchanged", "checks.py")
    assert analyses(write_tree(repo, UNGUARDED), diff="HEAD") == (2, [GUARDED], [])


def test_a_damaged_cache_is_an_empty_one(repo):
    analyses(write_tree(repo, UNGUARDED), diff="HEAD")
    [file] = (cache_folder() / "versions").iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    assert analyses(repo, diff="HEAD") == (2, [GUARDED], [])


def test_the_oldest_versions_are_forgotten(repo, monkeypatch):
    analyses(repo, diff="HEAD")
    [old] = (cache_folder() / "versions").iterdir()
    os.utime(old, (0, 0))
    monkeypatch.setattr(remembered, "SIZE_LIMIT", old.stat().st_size + 10)
    commit(repo, {"README": "The findings are the same.\n"})
    analyses(repo, diff="HEAD")
    assert [file == old for file in old.parent.iterdir()] == [False]
