"""Opens SQLite or PostgreSQL, and brings its schema up to date."""

from __future__ import annotations

import importlib
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, TypeAlias

from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Double,
    Engine,
    Executable,
    Row,
    Table,
    create_engine,
    event,
    inspect,
    literal,
    literal_column,
    make_url,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError

from assay.errors import UsageError
from assay.store.tables import REVISION

Lock: TypeAlias = Literal["migration", "admission"]

_BUSY_SECONDS = 60
_LOCKS: dict[Lock, int] = {"migration": 0x61737361, "admission": 0x61737362}


class Database:
    def __init__(self, location: str | Path) -> None:
        url = _url(location)
        self.is_sqlite = url.drivername == "sqlite"
        try:
            self.engine = _open_sqlite(url) if self.is_sqlite else create_engine(url, pool_pre_ping=True)
            with self.engine.connect() as connection:
                current = _revision(connection)
            if current != REVISION:
                self._migrate()
        except (DBAPIError, OSError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            where = url.database if self.is_sqlite else url.set(query={}).render_as_string(hide_password=True)
            raise UsageError(f"cannot open the store at {where}: {cause}") from None

    def read(self, statement: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        with self.engine.connect() as connection:
            return connection.execute(statement).all()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """For writing. SQLite takes its lock at once, since it cannot wait for one in the middle of a transaction."""
        with self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def write(self, statement: Executable) -> int:
        """Commit an update or a delete, and give the number of rows that it changed."""
        with self.transaction() as connection:
            return connection.execute(statement).rowcount

    def insert(self, table: Table) -> Any:
        """An insert with the `on_conflict_*` methods, which both dialects spell alike."""
        return importlib.import_module(f"sqlalchemy.dialects.{self.engine.dialect.name}").insert(table)

    def clock(self) -> ColumnElement[float]:
        """The time on the database's own machine, which all who share it agree on."""
        if self.is_sqlite:
            return literal(time.time(), Double)
        return literal_column("CAST(EXTRACT(EPOCH FROM clock_timestamp()) AS double precision)", Double)

    def lock(self, connection: Connection, name: Lock) -> None:
        """Until the end of this transaction. On SQLite, a transaction already excludes all others."""
        if not self.is_sqlite:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _LOCKS[name]})

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        config.set_main_option("script_location", "assay.store:migrations")
        with self.transaction() as connection:
            self.lock(connection, "migration")
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise UsageError("the store was written by a newer version of Assay; upgrade Assay") from None


def _url(location: str | Path) -> URL:
    if isinstance(location, Path):
        return URL.create("sqlite", database=str(location))
    wrong = UsageError("ASSAY_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH")
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise wrong from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise wrong
    return url


def _open_sqlite(url: URL) -> Engine:
    path = Path(str(url.database))
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # It holds the user's code. Closing any descriptor of an open database would drop this process's locks on it.
    if not path.exists():
        path.touch(mode=0o600)
    engine = create_engine(url, connect_args={"timeout": _BUSY_SECONDS})
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # Processes that create the file together race for this switch, and SQLite does not make the loser wait.
    give_up = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = NORMAL")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
