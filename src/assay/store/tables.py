"""The schema as it is today. A change needs a file in migrations/versions, whose revision goes into `REVISION`.

Times are seconds since the epoch. Text from models and audited code is kept as JSON, which can hold any character.
"""

from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, MetaData, Table, Text

REVISION = "0001"

metadata = MetaData()

runs = Table(
    "runs",
    metadata,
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

answers = Table(
    "answers",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", JSON, nullable=False),
    Column("created", Double, nullable=False),
)

tasks = Table(
    "tasks",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("content", JSON, nullable=False),
    Column("leased_until", Double, nullable=False),
    Column("reply", JSON(none_as_null=True)),
)
