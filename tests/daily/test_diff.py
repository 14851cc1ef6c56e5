import json
import os
import shutil

import pytest

from assay import UsageError
from assay.cli.application import run
from tests.assisted.shop import Model, questions
from tests.daily.project import (
    ANOTHER_ROUTE,
    FILES,
    GUARDED,
    OLD,
    STORE,
    UNGUARDED,
    VIEWS,
    audit,
    commit,
    places,
    repository,
)  # fmt: skip
from tests.model_server import ModelServer
from tests.trees import git, needs_git, write_tree

pytestmark = needs_git


@pytest.fixture
def repo(tmp_path):
    return repository(tmp_path / "repo")


def test_removing_a_guard_in_another_file_is_new_and_putting_it_back_fixes_it(repo):
    commit(repo, UNGUARDED)
    report = audit(repo, diff="HEAD~")
    assert (places(report.findings), report.diff.unchanged, report.diff.fixed) == ([GUARDED], 1, ())
    report = audit(write_tree(repo, FILES), diff="HEAD")
    assert (report.findings, places(report.diff.fixed)) == ((), [GUARDED])


def test_a_new_route_to_an_old_sink_is_new_even_past_the_routes_that_are_shown(repo):
    many = VIEWS + "".join(ANOTHER_ROUTE.replace("again", f"a{number}") for number in range(12))
    commit(repo, {"views.py": many})
    [finding] = audit(write_tree(repo, {"views.py": many + ANOTHER_ROUTE.replace("again", "z")}), diff="main").findings
    assert places([finding]) == [OLD]
    assert finding.new_because.endswith("through GET /z.")


def test_a_second_input_into_a_known_sink_is_new(repo):
    views = VIEWS.replace("archive(request", 'archive(request.args["flags"], request')
    commit(repo, {"views.py": views, "store.py": STORE.replace("archive(name)", "archive(flags, name)")})
    assert audit(repo, diff="HEAD~").findings == ()
    store = STORE.replace("archive(name)", "archive(flags, name)").replace("+ name", "+ flags + name")
    [finding] = audit(write_tree(repo, {"store.py": store}), diff="HEAD").findings
    assert (places([finding]), finding.new_because) == ([OLD], "More of the request gets here than before.")


def test_renames_and_moves_are_not_new(repo):
    git(repo, "mv", "store.py", "shell.py")
    moved = "\n\n" + STORE.replace("archive", "pack").replace('"tar cf out.tar " + name', '\n"tar cf out.tar " + name,')
    views = VIEWS.replace("store", "shell").replace("archive", "pack")
    report = audit(write_tree(repo, {"shell.py": moved, "views.py": views}), diff="main")
    assert (report.findings, report.diff.fixed, report.diff.unchanged) == ((), (), 1)


def test_a_copy_of_a_flaw_in_an_untracked_file_is_new(repo):
    extra = VIEWS.replace("from store import archive, ping", STORE.partition("\n\n\ndef ping")[0])
    assert places(audit(write_tree(repo, {"extra.py": extra}), diff="main").findings) == [("extra.py", 8)]


def test_what_the_base_did_after_the_branch_left_it_is_no_part_of_the_change(repo):
    git(repo, "branch", "topic")
    commit(repo, {"store.py": STORE.replace('" + name', '"')})
    git(repo, "switch", "-q", "topic")
    report = audit(repo, diff="main")
    assert (report.findings, report.diff.unchanged) == ((), 1)


def test_a_change_cannot_switch_off_its_own_gate(repo):
    write_tree(repo, UNGUARDED)
    assert run(["baseline", str(repo)]) == 0
    commit(repo, {"assay.toml": 'exclude = ["store.py"]\nfail_on = "none"\nskip_classes = ["CWE-78"]\n'})
    assert run(["audit", str(repo), "--diff", "HEAD~", "--class", "CWE-78"]) == 1


def test_the_bases_policy_applies_in_a_subfolder(tmp_path):
    files = {f"api/{name}": text for name, text in FILES.items()}
    repo = repository(tmp_path, files | {"api/assay.toml": 'paths = ["elsewhere/"]', "api/elsewhere/a.py": "x = 1"})
    write_tree(repo / "api", UNGUARDED | {"assay.toml": ""})
    assert audit(repo / "api", diff="main").findings == ()
    assert places(audit(repo / "api", diff="main", paths=["*.py"]).findings) == [GUARDED]


def test_a_suppression_that_the_change_adds_is_listed(repo):
    old = STORE.replace("+ name)", "+ name)  # nosec")
    commit(repo, {"store.py": old})
    new = "\n" + old.replace("+ host)", "+ host)  # assay: ignore[CWE-78] trust me")
    report = audit(write_tree(repo, UNGUARDED | {"store.py": new}), diff="main")
    assert (report.findings, [(each.finding.line, each.by) for each in report.suppressed]) == ((), [(10, "inline")])
    assert [(each.line, each.text) for each in report.diff.suppressions_added] == [
        (10, "assay: ignore[CWE-78] trust me")
    ]


def test_a_file_that_is_no_longer_analysed_is_not_fixed(repo):
    report = audit(write_tree(repo, {"store.py": STORE + "#" * 2_000_000}), diff="main")
    assert ([file.reason for file in report.coverage.files_skipped], report.diff.fixed) == (["too-large"], ())


def test_a_model_is_asked_only_about_the_change(repo):
    with ModelServer(Model({}, {})) as server:
        report = audit(write_tree(repo, UNGUARDED), diff="main", model="m", base_url=server.base_url, tools="native")
    asked = " ".join(text for seen in server.requests for _, text in questions(seen))
    assert (places(report.findings), report.complete) == ([GUARDED], True)
    assert ("at store.py:9" in asked, "at store.py:5" in asked, "Entry point" in asked) == (True, False, False)


def test_a_submodules_old_flaws_are_not_new(tmp_path):
    repo = tmp_path / "outer"
    repo.mkdir()
    repository(repo / "inner")
    repository(repo, {"main.py": "x = 1\n"})
    report = audit(repo, diff="main")
    assert (report.findings, report.diff.unchanged) == ((), 1)


def test_staged_audits_the_index_and_not_the_work_tree(repo):
    write_tree(repo, UNGUARDED)
    assert audit(repo, staged=True).findings == ()
    git(repo, "add", "-A")
    report = audit(write_tree(repo, FILES), staged=True)
    assert (places(report.findings), report.run.root, report.diff.staged) == ([GUARDED], str(repo), True)


def test_staged_reads_the_index_that_git_gives_a_hook(repo, monkeypatch):
    shutil.copy(repo / ".git/index", repo / ".git/next-index")
    monkeypatch.setenv("GIT_INDEX_FILE", str(repo / ".git/next-index"))
    git(write_tree(repo, UNGUARDED), "add", "-A")
    assert places(audit(repo, staged=True).findings) == [GUARDED]


def test_before_the_first_commit_all_is_new(tmp_path, capsys):
    git(write_tree(tmp_path, FILES), "init", "-q")
    git(tmp_path, "add", "-A")
    assert run(["audit", str(tmp_path), "--staged", "--class", "CWE-78", "-f", "json"]) == 1
    assert [(each["file"], each["line"]) for each in json.loads(capsys.readouterr().out)["findings"]] == [OLD]


def test_errors_say_what_to_do(repo, tmp_path):
    commit(repo, UNGUARDED)
    git(tmp_path, "clone", "-q", "--depth=1", repo.as_uri(), "shallow")
    with pytest.raises(UsageError, match="shallow, so run `git fetch --unshallow"):
        audit(tmp_path / "shallow", diff="HEAD~")
    for base in ("--all", ""):
        with pytest.raises(UsageError, match="is not a commit"):
            audit(repo, diff=base)
    with pytest.raises(UsageError, match="need git, and a repository"):
        audit(tmp_path, staged=True)


def test_a_range_or_a_branch_of_the_remote_gets_the_name_to_use(repo, tmp_path):
    git(repo, "branch", "release")
    git(tmp_path, "clone", "-q", repo.as_uri(), "clone")
    for base, meant in (("main...HEAD", "main"), ("release", "origin/release")):
        with pytest.raises(UsageError, match=f"such as '{meant}'"):
            audit(tmp_path / "clone", diff=base)


def test_a_file_with_only_a_new_date_did_not_change(repo):
    commit(repo, {"task.rb": "puts 1\n"})
    os.utime(repo / "task.rb", (1, 1))
    index = (repo / ".git/index").read_bytes()
    assert audit(repo, diff="HEAD").incomplete_reasons == ()
    [reason] = audit(write_tree(repo, {"task.rb": "puts 2\n"}), diff="HEAD").incomplete_reasons
    assert (reason.startswith("task.rb changed"), (repo / ".git/index").read_bytes()) == (True, index)


def test_a_rename_that_git_was_not_told_of_adds_no_suppression(tmp_path):
    repo = repository(tmp_path, {"api/store.py": STORE.replace("+ name)", "+ name)  # nosec")})
    (repo / "api/store.py").rename(repo / "api/shell.py")
    assert audit(repo / "api", diff="HEAD").diff.suppressions_added == ()


def test_what_a_sparse_checkout_leaves_out_is_not_fixed(tmp_path):
    repo = repository(tmp_path, {f"{folder}/{name}": text for folder in "ab" for name, text in FILES.items()})
    git(repo, "sparse-checkout", "set", "a")
    report = audit(write_tree(repo / "a", UNGUARDED).parent, diff="HEAD")
    assert (places(report.findings), report.diff.fixed) == ([("a/store.py", 9)], ())


def test_a_partial_clone_that_lacks_the_base_is_told_what_to_do(repo, tmp_path):
    commit(repo, UNGUARDED)
    git(repo, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "-q", "--filter=blob:none", repo.as_uri(), "partial")
    with pytest.raises(UsageError, match="clone without --filter"):
        audit(tmp_path / "partial", diff="HEAD~")
