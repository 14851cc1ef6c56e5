"""Requests that wait for the user's coding agent. A lease keeps two answerers from taking the same one."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, delete, literal, select, update

from assay.store.database import Database
from assay.store.tables import runs, tasks


@dataclass(frozen=True, kw_only=True)
class Task:
    """All that is needed to answer: the reply is JSON that matches `schema`.

    A task that `follows` another goes on with its conversation, and its prompt is new from the offset `new_from` on.
    """

    id: str
    run_id: str
    instructions: str
    prompt: str
    schema: dict[str, Any]
    follows: str = ""
    new_from: int = 0
    reply: str | None = None


class Tasks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def post(
        self, run_id: str, instructions: str, prompt: str, schema: dict[str, Any], follows: str = "", new_from: int = 0
    ) -> str:
        """The new task's id. Nothing is posted if the run has been deleted."""
        task_id = secrets.token_hex(6)
        fields = {"instructions": instructions, "prompt": prompt, "schema": schema}
        content = literal(fields | {"follows": follows, "new_from": new_from}, tasks.c.content.type)
        row = select(literal(task_id), runs.c.id, content, literal(0.0)).where(runs.c.id == run_id)
        self._database.write(tasks.insert().from_select(["id", "run_id", "content", "leased_until"], row))
        return task_id

    def get(self, task_id: str) -> Task | None:
        rows = self._database.read(select(tasks).where(tasks.c.id == task_id))
        return _task(rows[0]) if rows else None

    def lease(self, run_id: str, seconds: float, after: str = "") -> Task | None:
        """Of the unanswered tasks that no one holds, the one that follows `after`, or else the oldest."""
        now = time.time()
        free = select(tasks).where(tasks.c.run_id == run_id, tasks.c.reply.is_(None), tasks.c.leased_until <= now)
        if after:
            free = free.order_by(tasks.c.content["follows"].as_string() != after)
        with self._database.transaction() as connection:
            row = connection.execute(free.order_by(tasks.c.number).limit(1).with_for_update(skip_locked=True)).first()
            if row is None:
                return None
            connection.execute(update(tasks).where(tasks.c.id == row.id).values(leased_until=now + seconds))
            return _task(row)

    def answer(self, task_id: str, reply: str) -> bool:
        """The first answer counts, whoever holds the lease. False if this one does not."""
        unanswered = update(tasks).where(tasks.c.id == task_id, tasks.c.reply.is_(None))
        return self._database.write(unanswered.values(reply=reply)) == 1

    def withdraw(self, run_id: str) -> int:
        """Remove a run's unanswered tasks, which ends it, and give their number."""
        return self._database.write(delete(tasks).where(tasks.c.run_id == run_id, tasks.c.reply.is_(None)))

    def remove(self, task_id: str) -> None:
        self._database.write(delete(tasks).where(tasks.c.id == task_id))


def _task(row: Row[*tuple[Any, ...]]) -> Task:
    return Task(id=row.id, run_id=row.run_id, reply=row.reply, **row.content)
