import os

import pytest

from assay import commits, workspace
from assay.atomic import write_atomically
from assay.errors import UsageError
from assay.workspace import Workspace, read_entry
from tests.trees import git, needs_git, write_tree


@pytest.mark.parametrize("path", ["../root-2/secret", "link", "pipe", "folder"])
def test_only_regular_files_inside_the_root_are_read(tmp_path, path):
    write_tree(tmp_path, {"root-2/secret": "s", "root/folder/a": "abc"})
    (tmp_path / "root/link").symlink_to("../root-2/secret")
    os.mkfifo(tmp_path / "root/pipe")
    workspace = Workspace(tmp_path / "root")
    assert workspace.read("folder/a", 2) == b"ab"
    with pytest.raises(OSError, match=r"outside|regular|directory"):
        workspace.read(path, 10)


def test_a_file_that_becomes_a_link_after_it_was_listed_is_not_read(tmp_path):
    write_tree(tmp_path, {"secret": "s", "root/a": "abc"})
    [entry] = Workspace(tmp_path / "root").entries("")
    assert read_entry(entry, 10) == b"abc"
    os.remove(entry)
    os.symlink("../secret", entry)
    with pytest.raises(OSError, match="link"):
        read_entry(entry, 10)


def test_a_current_folder_that_is_gone_is_a_usage_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    with pytest.raises(UsageError, match=r"cannot audit '\.': No such file"):
        Workspace(".")


def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    file = tmp_path / "report.json"
    file.touch(0o600)
    write_atomically(file, b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)


@needs_git
@pytest.mark.parametrize("folder", [".", "shop/web"], ids=["above", "below"])
def test_a_gitignore_that_is_a_pipe_is_empty_and_the_others_hold(tmp_path, monkeypatch, folder):
    monkeypatch.setattr(workspace, "_USUAL_WALK_SECONDS", 0.1)
    git(write_tree(tmp_path, {"shop/.gitignore": "own.py\n", "shop/own.py": "", "shop/web/app.py": ""}), "init", "-q")
    os.mkfifo(tmp_path / folder / ".gitignore")
    assert Workspace(tmp_path / "shop").ignored() == {"own.py"}
    assert commits.untracked(tmp_path / "shop") == [".gitignore", "web/app.py"]
