"""The tools with which a team's agents read the project."""

from __future__ import annotations

import threading

from assay.agents.files import FileTools
from assay.agents.flows import FlowTools
from assay.agents.graph import CallGraph
from assay.agents.tools import Tool
from assay.config import Settings, cache_folder
from assay.engine.facts import Facts
from assay.workspace import Workspace


def reading_tools(workspace: Workspace, settings: Settings) -> list[Tool]:
    """For one run. The engine analyses the project when an agent first asks it something, and only then."""
    files = FileTools(workspace)
    analysing = threading.Lock()
    known: list[tuple[Facts, CallGraph]] = []

    def analysis() -> tuple[Facts, CallGraph]:
        from assay.engine.intake.scan import scan
        from assay.engine.solver import solve

        with analysing:
            if not known:
                scanned = scan(workspace, settings, cache_folder() if settings.cache else None)
                facts = solve(scanned.modules, scanned.documents, settings.surface, outlined=True)
                files.analysed.update((module.path, module.source) for module in scanned.modules)
                known.append((facts, CallGraph(facts.outline)))
            return known[0]

    return [*files.tools, *FlowTools(analysis).tools]
