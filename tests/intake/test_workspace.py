import os

import pytest

from assay.workspace import Workspace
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
