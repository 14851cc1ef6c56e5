"""The folder that the server is confined to, and what its tools share."""

from __future__ import annotations

import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assay.config import Settings, load_settings
from assay.errors import UsageError
from assay.mcp import progress
from assay.mcp.audits import Audits
from assay.store import Store
from assay.store.runs import Run
from assay.team.api import Team
from assay.team.plans import Plan
from assay.team.results import Result
from assay.workspace import Workspace, printable

_HOST_WAIT_SECONDS = 2.0


@dataclass(frozen=True)
class Project:
    workspace: Workspace
    flags: Mapping[str, Any]
    settings: Settings
    store: Store
    team: Team
    audits: Audits

    def inside(self, path: str) -> Path:
        """A client's path with its links resolved, unless that leads out of the folder."""
        if "\0" not in path:
            resolved = Path(os.path.realpath(self.workspace.root / path))
            if resolved.is_relative_to(self.workspace.root):
                return resolved
        raise UsageError(f"{path!r} is outside {self.workspace.root}, the folder that this server was started in")

    def holds(self, run: Run) -> bool:
        """An audit's subject is its folder. Any other run names its folder in its summary."""
        folder = run.subject if run.kind == "audit" else run.summary.get("root", "")
        return Path(folder).is_relative_to(printable(str(self.workspace.root)))

    def run(self, run_id: str) -> Run:
        """A run of another folder is as unknown as one that does not exist."""
        with suppress(UsageError):
            if self.holds(run := self.store.runs.get(run_id)):
                return run
        raise UsageError(f"there is no run {run_id!r} in {self.workspace.root}")

    def audit(self, run_id: str) -> Run | None:
        """None for one that this server started and that is not in the store, as it is not without a report."""
        try:
            run = self.run(run_id)
        except UsageError:
            if run_id in self.audits.started:
                return None
            raise
        if run.kind != "audit":
            raise UsageError(f"run {run_id} is not an audit")
        return run


class _ClientsTeam(Team):
    """With `host`, the client that would wait for a run is the one that must answer it, so no call waits long."""

    async def converge(self, run_id: str, *, wait: float | None = None) -> Result:
        is_host = self.registry.load(run_id).plan.is_host
        return await super().converge(run_id, wait=_HOST_WAIT_SECONDS if is_host else wait)

    async def _start(self, plan: Plan, background: bool) -> Result:
        return await super()._start(plan, background or plan.is_host)


@asynccontextmanager
async def open_project(path: str, flags: Mapping[str, Any]) -> AsyncIterator[Project]:
    workspace = Workspace(path)
    settings = load_settings(workspace, **flags)
    with Store() as store:
        async with _ClientsTeam(workspace, settings, store, _report) as team, Audits() as audits:
            yield Project(workspace, flags, settings, store, team, audits)


def _report(result: Result) -> None:
    progress.report(result.done_count, len(result.children), f"run {result.run_id}")
