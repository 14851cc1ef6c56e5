"""An empty database for a test. Those on PostgreSQL are made on the server that ASSAY_TEST_DATABASE_URL names."""

import os
import secrets
from contextlib import contextmanager

import pytest
from sqlalchemy import create_engine, make_url, text

# Read on import, since each test's environment is cleared of ASSAY_* variables.
SERVER = os.environ.get("ASSAY_TEST_DATABASE_URL")


@contextmanager
def postgresql():
    if not SERVER:
        pytest.skip("needs PostgreSQL: set ASSAY_TEST_DATABASE_URL, or run the tests through .ci/postgres")
    url, name = make_url(SERVER), f"assay_test_{secrets.token_hex(6)}"
    engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    engine.dispose()


@contextmanager
def chosen(kind, monkeypatch):
    """Points `Store()`, here and in child processes, at an empty database of this kind."""
    if kind == "sqlite":
        yield
        return
    with postgresql() as url:
        monkeypatch.setenv("ASSAY_DATABASE_URL", url)
        yield
