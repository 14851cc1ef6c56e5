"""The six `orchestrate_*` tools, which Assay's own root agent has too."""

from assay.mcp.project import Project
from assay.mcp.tools import Declaration, Reply
from assay.reports.team import render, render_states
from assay.team.operations import Operations, Runs, as_data
from assay.team.results import Result


def tools(project: Project) -> list[Declaration]:
    operations = Operations(project.team)
    return [
        Declaration(
            each,
            read_only=each == operations.orchestrate_status,
            description=operations.description(each),
            reply=_reply,
            can_stop_a_run=each == operations.orchestrate_stop,
        )
        for each in operations.all
    ]


def _reply(value: Result | Runs) -> Reply:
    text = render_states(value.results, "There are none.") if isinstance(value, Runs) else render(value)
    return Reply(as_data(value), text)
