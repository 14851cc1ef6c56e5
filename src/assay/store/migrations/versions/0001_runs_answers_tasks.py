"""Runs, remembered answers and host tasks."""

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "runs",
        Column("id", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("subject", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("started", Double, nullable=False, index=True),
        Column("updated", Double, nullable=False),
        Column("summary", JSON, nullable=False),
        Column("result", JSON),
        Column("report_path", Text),
    )
    op.create_table(
        "answers",
        Column("key", Text, primary_key=True),
        Column("value", JSON, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "tasks",
        Column("number", Integer, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("content", JSON, nullable=False),
        Column("leased_until", Double, nullable=False),
        Column("reply", JSON),
    )
