"""The project of a file that is audited alone."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from assay.config import Settings, project_table
from assay.workspace import Tree, Workspace


def within_project(workspace: Workspace, top: Path, tree_at: Callable[[Path], Tree]) -> Workspace:
    """The same file, seen from the nearest folder up to `top` that has settings or a baseline, if there is one."""
    if not workspace.only_file:
        return workspace
    file = workspace.root / workspace.only_file
    folders = (folder for folder in file.parents if folder.is_relative_to(top))
    project = Workspace(next((folder for folder in folders if _has_policy(tree_at(folder))), workspace.root))
    project.only_file, project.cache_key = file.relative_to(project.root).as_posix(), workspace.cache_key
    return project


def _has_policy(tree: Tree) -> bool:
    try:
        tree.read(Settings().baseline, 0)
    except OSError:
        return bool(project_table(tree)[1])
    return True
