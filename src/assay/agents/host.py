"""`--model host`: requests wait in the store as tasks, and the user's coding agent answers them."""

from __future__ import annotations

import asyncio
import json
import time
from dataclasses import dataclass
from typing import Any

from assay.agents.deadlines import paused
from assay.agents.failures import FatalFault
from assay.agents.messages import Reply
from assay.agents.request import Request, digest
from assay.errors import UsageError
from assay.store import Store
from assay.store.runs import Run
from assay.store.tasks import Task

LEASE_SECONDS = 600
POLL_SECONDS = 0.2
SEQUEL_SECONDS = 3 * POLL_SECONDS
"""A run needs a moment to read a reply and post what follows."""
PATIENCE_SECONDS = 24 * 3600
"""A run that nobody answers ends, so that its process does not stay for ever."""


@dataclass(frozen=True)
class Next:
    """A task to answer. Without one, `run` is either over (see its `report_path`), or busy: ask again.

    A task that `continues` the caller's last one need be shown only from its `new_from` on.
    """

    task: Task | None
    run: Run
    continues: bool = False

    @property
    def done(self) -> bool:
        return self.run.status != "running"


def next_task(store: Store, run_id: str, wait: float = 0, lease: float = LEASE_SECONDS, after: str = "") -> Next:
    """Take the oldest free task of a run, blocking for up to `wait` seconds. It is free again after `lease` seconds.

    `after` is the task that the caller answered last. One that follows it is taken first.
    """
    give_up = time.monotonic() + wait
    if after:
        time.sleep(min(wait, SEQUEL_SECONDS))
    while True:
        run = store.runs.get(run_id)
        task = store.tasks.lease(run.id, lease, after) if run.status == "running" else None
        found = Next(task, run, continues=bool(task and after and task.follows == after))
        if found.task or found.done or time.monotonic() >= give_up:
            return found
        time.sleep(POLL_SECONDS)


def submit(store: Store, task_id: str, reply: str) -> Task:
    """Answer a task with JSON. A reply that breaks its schema is a UsageError, and the task stays open."""
    task = store.tasks.get(task_id)
    if task is not None:
        try:
            value = json.loads(reply)
        except (ValueError, RecursionError) as error:
            raise UsageError(f"the reply is not JSON: {error}") from None
        if problems := _problems(task.schema, value):
            raise UsageError(f"the reply does not match the task's schema: {problems}")
    if task is None or not store.tasks.answer(task_id, reply):
        raise UsageError(f"no task {task_id!r} is waiting: it was answered already, or its run is over")
    return task


def _problems(schema: dict[str, Any], value: object) -> str:
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    # Checking only the kind of reply that was meant gives errors that name a field.
    kinds = schema.get("anyOf", [schema])
    meant = next((kind for kind in kinds if isinstance(value, dict) and kind["required"][0] in value), kinds[0])
    errors = Draft202012Validator(meant | {"$defs": schema.get("$defs", {})}).iter_errors(value)
    return "; ".join([f"{error.json_path}: {error.message[-200:]}" for error in (best_match([e]) for e in errors)][:10])


class Relay:
    """The run's side: a provider that posts each request as a task and waits for its answer."""

    endpoint = "host"
    calls_tools = False

    def __init__(self, store: Store, run_id: str) -> None:
        self._store = store
        self._run_id = run_id
        self._answered: dict[str, str] = {}

    async def open(self) -> None:
        """There is no connection."""

    async def close(self) -> None:
        """There is no connection."""

    async def send(self, request: Request) -> Reply:
        prompt, *later = ("\n".join(message.texts()) for message in request.messages)
        parts = [prompt, *(text if index % 2 else f"You replied:\n{text}" for index, text in enumerate(later))]
        whole, tasks = "\n\n".join(parts), self._store.tasks
        follows = self._answered.pop(digest(request.instructions, parts[:-2]), "")
        schema = request.reply_schema or {}
        task_id = tasks.post(self._run_id, request.instructions, whole, schema, follows, len(whole) - len(parts[-1]))
        give_up = time.monotonic() + PATIENCE_SECONDS
        try:
            with paused():
                while (task := tasks.get(task_id)) and task.reply is None and time.monotonic() < give_up:
                    await asyncio.sleep(POLL_SECONDS)
        finally:
            tasks.remove(task_id)
        if task is None or task.reply is None:
            raise FatalFault(f"run {self._run_id} was ended while it waited for an answer")
        self._answered[digest(request.instructions, parts)] = task_id
        return Reply(text=task.reply)
