"""What models have answered, as JSON under a hash of the question."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, select

from assay.store.database import Database
from assay.store.tables import answers


class Answers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str) -> Any | None:
        rows = self._database.read(select(answers.c.value).where(answers.c.key == key))
        return rows[0].value if rows else None

    def put(self, key: str, value: object) -> None:
        fields = {"value": value, "created": time.time()}
        insert = self._database.insert(answers).values(key=key, **fields)
        self._database.write(insert.on_conflict_do_update(index_elements=["key"], set_=fields))

    def forget(self, keys: Sequence[str]) -> None:
        self._database.write(delete(answers).where(answers.c.key.in_(keys)))
