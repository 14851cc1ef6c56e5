"""What `assay tasks next` gives a coding agent."""

from __future__ import annotations

import json

from assay.agents.host import Next
from assay.reports.escaping import inert
from assay.reports.terminal import page
from assay.store.tasks import Task


def as_json(found: Next) -> str:
    task, run = found.task, found.run
    given = task and {"id": task.id, "instructions": task.instructions, "prompt": task.prompt, "schema": task.schema}
    fields = {"run_id": run.id, "status": run.status, "done": found.done, "report_path": run.report_path, "task": given}
    return json.dumps(fields, indent=2) + "\n"


def as_text(found: Next, how_to_answer: str = "") -> str:
    task, run = found.task, found.run
    if task:
        lines = [
            f"TASK {task.id}",
            how_to_answer or f"Write the reply as JSON, then run: assay tasks submit {task.id} FILE",
            *(_what_is_new(task) if found.continues else _whole(task)),
            *("", f"===== END OF TASK {task.id} ====="),
        ]
    elif not found.done:
        lines = [f"WAIT: run {run.id} is working, or others hold its tasks. Ask again."]
    elif run.report_path:
        lines = [
            f"DONE: run {run.id} is {run.status}.",
            f"Its report is {run.report_path}, and `assay runs show {run.id}` prints it.",
        ]
    elif run.kind != "audit" and run.status in ("complete", "incomplete"):
        lines = [f"DONE: run {run.id} is {run.status}, and `assay runs show {run.id}` prints its result."]
    elif run.kind == "team":
        lines = [f"DONE: run {run.id} ended {run.status}. `assay team converge {run.id}` goes on with it."]
    else:
        lines = [f"DONE: run {run.id} ended {run.status}. Start it again: it keeps the answers that it had."]
    return page(inert(line.expandtabs(4)) for line in "\n".join(lines).split("\n"))


def _whole(task: Task) -> list[str]:
    return [
        *("", "===== INSTRUCTIONS =====", task.instructions),
        *("", "===== SCHEMA OF THE REPLY =====", json.dumps(task.schema, separators=(",", ":"))),
        *("", "===== PROMPT =====", task.prompt),
    ]


def _what_is_new(task: Task) -> list[str]:
    return [
        f"It goes on from task {task.follows}, with the same instructions, schema, code and numbered items.",
        f"For all of it: assay tasks show {task.id}",
        *("", "===== NEW SINCE YOUR REPLY =====", task.prompt[task.new_from :]),
    ]
