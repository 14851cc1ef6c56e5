"""`explain`."""

import asyncio
import os
from typing import Annotated

import msgspec
from pydantic import Field

from assay.audit import api, lookup
from assay.config import load_settings
from assay.mcp.project import Project
from assay.mcp.tools import Declaration, Reply
from assay.reports.escaping import inert
from assay.reports.explain import render
from assay.workspace import Workspace


def tools(project: Project) -> list[Declaration]:
    async def explain(
        file: Annotated[str, Field(description="Relative to `path`, as in a finding.")],
        line: Annotated[int, Field(ge=1)],
        path: Annotated[str, Field(description="The audited folder.")] = ".",
    ) -> Reply:
        """Say why the engine holds a line to be flawed, safe or unreviewed, as the code is now. Uses no model."""
        workspace = Workspace(project.inside(path))
        place = project.inside(str(workspace.root / file))
        name, _ = lookup.parse_location(workspace, f"{place if os.path.isfile(place) else project.inside(file)}:{line}")
        settings = load_settings(workspace, **{**project.flags, "model": "none"})
        result = await asyncio.to_thread(api.audit, workspace, settings)
        found = lookup.explained(workspace, result.report, result.candidates, name, line)
        note = "" if found else f"{name}:{line}: {lookup.why_nothing(result.report.coverage, name)}"
        return Reply({"candidates": msgspec.to_builtins(found), "note": note}, inert(note) or render(found))

    return [Declaration(explain, read_only=True)]
