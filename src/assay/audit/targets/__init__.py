"""What is audited, and whose policy applies to it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from assay import commits
from assay.audit.targets import remote, revisions
from assay.audit.targets.change import Change, change_since
from assay.audit.targets.project import within_project
from assay.audit.targets.snapshot import snapshot
from assay.commits import Commit
from assay.errors import UsageError
from assay.workspace import Tree, Workspace, is_inner_path, printable


class Terms(NamedTuple):
    """`policy` holds the settings, the specs and the baseline. It is None for code that has no say in its audit.

    `imports` are other scanners' SARIF files.
    """

    policy: Tree | None
    change: Change | None = None
    imports: Sequence[str | os.PathLike[str]] = ()


_Opened = tuple[Workspace, Terms]


@contextmanager
def open_target(
    target: str | os.PathLike[str],
    *,
    diff: str | None = None,
    staged: bool = False,
    source: bytes | None = None,
    imports: Sequence[str | os.PathLike[str]] = (),
    within: Path | None = None,
) -> Iterator[_Opened]:
    """A folder, a file, a zip or a git URL; or `source`, under the file name `target`.

    `within` is a folder that holds the target. A file's policy and earlier version are not looked for above it.
    """
    with _opener(os.fspath(target), diff, staged, source, within) as (workspace, terms):
        yield workspace, terms._replace(imports=imports)


def is_foreign(target: str) -> bool:
    return remote.is_url(target) or (target.lower().endswith(".zip") and os.path.isfile(target))


def _opener(
    target: str, diff: str | None, staged: bool, source: bytes | None, within: Path | None
) -> AbstractContextManager[_Opened]:
    if source is None and not is_foreign(target):
        return _local(Workspace(target), diff, staged, within)
    if diff is not None or staged:
        raise UsageError("--diff and --staged need a folder or a file in a git repository")
    return _foreign(target) if source is None else _given(target, source)


@contextmanager
def _local(workspace: Workspace, diff: str | None, staged: bool, within: Path | None) -> Iterator[_Opened]:
    """A change cannot switch off its own gate, so its policy is the base's."""
    if diff is None and not staged:
        if workspace.only_file:
            workspace = within_project(workspace, _top(workspace, within) or within or Path.cwd(), Workspace)
        yield workspace, Terms(workspace)
        return
    if not (top := _top(workspace, within)):
        problem = f"--diff and --staged need git, and a repository that git accepts at {workspace.name}"
        raise UsageError(f"{problem}{commits.complaint(workspace.root)}")
    index, base = commits.index_variables(top) if staged else None, "HEAD" if diff is None else diff
    policy: Tree
    if diff is None and not commits.commit_id(top, base):
        policy = workspace = within_project(workspace, top, Workspace)
        change = Change(base)
    else:
        tip = commits.tip(top, base).id
        workspace = within_project(workspace, top, lambda folder: Commit(folder, tip))
        policy, change = Commit(workspace.root, tip), change_since(workspace, top, base, index)
    if index is None:
        yield workspace, Terms(policy, change)
        return
    files = revisions.in_index(workspace.root, index, workspace.only_file)
    with snapshot(workspace.name, workspace) as copy:
        revisions.copy(files, copy)
        yield copy, Terms(policy, replace(change, after=files))


def _top(workspace: Workspace, within: Path | None) -> Path | None:
    """The root of the workspace's repository, or `within` if that lies deeper."""
    top = commits.repository_root(workspace.root)
    return within if top and within and within.is_relative_to(top) else top


@contextmanager
def _foreign(target: str) -> Iterator[_Opened]:
    from assay.audit.targets.archive import unpack

    is_url = remote.is_url(target)
    with snapshot(printable(remote.without_credentials(target) if is_url else os.path.abspath(target))) as copy:
        (remote.fetch if is_url else unpack)(target, copy)
        yield copy, Terms(None)


@contextmanager
def _given(name: str, source: bytes) -> Iterator[_Opened]:
    """As an editor's unsaved file, it falls under the current folder's policy."""
    here = Workspace(".")
    path = os.path.relpath(name or ".").replace(os.sep, "/")
    with snapshot(here.name) as copy:
        copy.only_file = path if is_inner_path(path) else os.path.basename(path)
        copy.add(copy.only_file, source)
        yield copy, Terms(here)
