import os

import pytest

from assay.atomic import write_atomically
from assay.errors import UsageError
from assay.workspace import Workspace, read_entry
from tests.trees import write_tree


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
