"""The workers that are alive. Each renews a lease, and counts as dead once that has run out."""

from __future__ import annotations

from dataclasses import dataclass

from sqlalchemy import delete, select

from assay.store.database import Database
from assay.store.tables import workers


@dataclass(frozen=True)
class Worker:
    """`model` is the name of the model that it uses, if any."""

    id: str
    model: str | None


class Workers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def renew(self, worker: Worker, seconds: float) -> None:
        lease = {"alive_until": self._database.clock() + seconds}
        insert = self._database.insert(workers).values(id=worker.id, model=worker.model, **lease)
        with self._database.transaction() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=lease))

    def alive(self) -> list[Worker]:
        query = select(workers).where(workers.c.alive_until > self._database.clock()).order_by(workers.c.id)
        return [Worker(row.id, row.model) for row in self._database.read(query)]

    def leave(self, worker: Worker) -> None:
        """The dead are forgotten with it."""
        is_dead = workers.c.alive_until <= self._database.clock()
        self._database.write(delete(workers).where((workers.c.id == worker.id) | is_dead))
