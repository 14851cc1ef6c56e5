"""The six `orchestrate_*` tools, which Assay's own root agent has too."""

from assay.mcp.project import Project
from assay.mcp.tools import Declaration, Reply
from assay.reports.team import render, render_states
from assay.team.operations import Operations, Runs, as_data
from assay.team.results import Result


def tools(project: Project) -> list[Declaration]:
    operations = Operations(project.team)
    return [
        Declaration(each, each == operations.orchestrate_status, operations.description(each), _reply)
        for each in operations.all
    ]


def _reply(value: Result | Runs) -> Reply:
    text = render_states(value.results, "There are none.") if isinstance(value, Runs) else render(value)
    return Reply(as_data(value), text)
