"""What is mounted for an interpreter, wherever the tree's links point."""

import shutil
import sys
from pathlib import Path

import pytest

from assay.audit.proof import interpreters
from assay.audit.proof.sandbox import Sandbox, Unverifiable, tree_view
from tests.proof import needs
from tests.trees import write_tree

pytestmark = needs.sandbox

_REAL = Path(sys.executable).resolve()


def project(folder, target, home=_REAL.parent):
    root = write_tree(folder / "project", {".venv/pyvenv.cfg": f"home = {home}\n", ".venv/bin/activate": ""})
    (root / ".venv/bin/python").symlink_to(target)
    return root


def test_the_projects_own_environment_is_the_default(tmp_path):
    alias = tmp_path / "installed"
    alias.symlink_to(_REAL.parent.parent)
    root = project(tmp_path, alias / "bin" / _REAL.name, alias / "bin")
    packages = f".venv/lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"
    write_tree(root, {f"{packages}/only_here.py": "print('imported')"})
    python = interpreters.python(root, None)
    ran = Sandbox().run([str(python.program), "-c", "import only_here"], tree_view(root) | python.view)
    assert ran.output == "imported\n"


def test_pyvenv_cfg_mounts_nothing(tmp_path, isolated_user):
    mounts = interpreters.python(project(tmp_path, _REAL, isolated_user), None).view.mounts
    assert all(path.parent == _REAL.parent.parent for path in mounts.values())


@pytest.mark.parametrize("place", ["home", "no library", "script"])
def test_a_link_to_anything_but_an_installation_is_refused(tmp_path, isolated_user, place):
    prefix = isolated_user if place == "home" else tmp_path / "elsewhere"
    write_tree(prefix, {"bin/python3": f"#!/bin/sh\ntouch {tmp_path}/ran\n"})
    if place != "no library":
        write_tree(prefix, {"lib/python3.11/os.py": ""})
    if place != "script":
        shutil.copyfile(shutil.which("true"), prefix / "bin/python3")
    (prefix / "bin/python3").chmod(0o755)
    with pytest.raises(Unverifiable, match="does not lead to an"):
        interpreters.python(project(tmp_path, prefix / "bin/python3"), None)
    assert not (tmp_path / "ran").exists()


def test_a_linked_environment_is_not_followed(tmp_path):
    (tmp_path / ".venv").symlink_to(sys.prefix)
    with pytest.raises(Unverifiable, match="--python"):
        interpreters.python(tmp_path, None)
