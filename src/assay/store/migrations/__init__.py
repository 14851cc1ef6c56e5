"""Alembic migrations. They are imported only when the database is behind."""
