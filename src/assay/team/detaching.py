"""A team for a command, whose process does not stay for the runs that it leaves in the background."""

from __future__ import annotations

from collections.abc import Callable

from assay.config import Settings
from assay.run_ids import new_run_id
from assay.store import Store
from assay.team import results
from assay.team.api import Team, Watcher
from assay.team.plans import Plan
from assay.team.registry import Record
from assay.team.results import Result
from assay.workspace import Workspace


class DetachingTeam(Team):
    """For a run in the background or on `host`, `detach(run_id)` must start a process that converges it."""

    def __init__(
        self, workspace: Workspace, settings: Settings, store: Store, on_change: Watcher, detach: Callable[[str], None]
    ) -> None:
        super().__init__(workspace, settings, store, on_change)
        self._detach = detach

    async def _start(self, plan: Plan, background: bool) -> Result:
        if not (background or plan.is_host):
            # Waiting apart from starting leaves the run resumable after Ctrl-C.
            return await self.converge(self._launch(plan))
        record = Record.new(plan, new_run_id())
        self._execution(record)  # A wrong model or a missing key is an error here, where the user sees it.
        self.registry.begin(record)
        self.registry.evict(self.settings.team.registry_capacity)
        self._detach(record.id)
        return results.read(self.registry, record.id)
