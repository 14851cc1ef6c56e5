"""The teams that Assay's own agents start: a root, and its children where `max_depth` allows."""

import hashlib
import inspect
import json
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import wraps
from typing import Any

import msgspec

from assay.agents.tools import Tool, ToolFailure
from assay.errors import UsageError
from assay.team.api import Team
from assay.team.execution import Execution, Halt
from assay.team.operations import Operations, Runs, as_data
from assay.team.plans import Plan
from assay.team.results import Result


class NestedTeam(Team):
    """It has its agent's model and budget, and knows only its own runs."""

    def __init__(self, team: Team, outer: Execution, index: int) -> None:
        super().__init__(team.workspace, outer.settings, team.registry.store)
        self._outer = self._starter = outer
        self._index = index
        self._own: list[str] = []

    def _launch(self, plan: Plan) -> str:
        if plan.model["model"] != self.settings.model:
            raise UsageError("only the user can choose a model; leave `model` out")
        # A resumed agent repeats its calls. The same id then finds the run that it had started, with its results.
        call = hashlib.sha256(msgspec.json.encode([self._index, len(self._own), plan])).hexdigest()[:8]
        run_id, record = f"{self._starter.record.id}-{call}", self._starter.record
        if self.registry.find(run_id):
            self._resume(run_id)
        else:
            self._create(plan, run_id)
        self._own.insert(0, run_id)
        if run_id not in record.teams:
            record.teams.append(run_id)
            self._starter.save()
        return run_id

    def _ending(self, usual: Halt) -> Halt:
        return self._starter.halted or "stopped"

    def _ids(self) -> list[str]:
        return self._own

    def _require(self, run_id: str) -> str:
        if run_id not in self._own:
            raise UsageError(f"you started no run {run_id!r}")
        return run_id


def agent_tools(team: Team) -> list[Tool]:
    operations = Operations(team)

    def declare(operation: Callable[..., Awaitable[Result | Runs]]) -> Tool:
        @wraps(operation)
        async def call(**arguments: Any) -> str:
            try:
                data = as_data(await operation(**arguments))
            except UsageError as error:
                raise ToolFailure("bad_input", str(error)) from None
            # A line for each value, since a result that is too long is cut between lines.
            return json.dumps(data, indent=0, ensure_ascii=False)

        call.__annotations__ = call.__annotations__ | {"return": str}
        call.__signature__ = inspect.signature(operation).replace(return_annotation=str)  # type: ignore[attr-defined]
        tool = Tool(call, timeout=None)
        # Providers' strict schemas cannot express `templateArgs`, and limit the number of optional parameters.
        tool.definition = replace(tool.definition, strict=False, description=operations.description(operation))
        return tool

    return [declare(operation) for operation in operations.all]
