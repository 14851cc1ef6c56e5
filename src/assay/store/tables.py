"""The schema as it is today. A change needs a file in migrations/versions, whose revision goes into `REVISION`.

Times are seconds since the epoch. Text from models and audited code is kept as JSON, which can hold any character.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "0002"

metadata = MetaData()


def plain(text: str) -> str:
    """`text` as a column that is not JSON can hold it."""
    return text.encode(errors="replace").decode().replace("\0", "?")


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

jobs = Table(
    "jobs",
    metadata,
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("state", Text, nullable=False, index=True),
    Column("attempt", Integer, nullable=False),
    Column("setbacks", Integer, nullable=False),
    Column("events", Integer, nullable=False),
    Column("spent_tokens", BigInteger, nullable=False),
    Column("spent_cost", Double, nullable=False),
    Column("worker", Text, nullable=False),
    Column("fleet", Text, index=True),
    Column("error", JSON, nullable=False),
    Column("request", JSON, nullable=False),
)

job_events = Table(
    "job_events",
    metadata,
    Column("run_id", Text, ForeignKey("jobs.run_id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("event", JSON, nullable=False),
)

uploads = Table(
    "uploads",
    metadata,
    Column("run_id", Text, ForeignKey("jobs.run_id", ondelete="CASCADE"), primary_key=True),
    Column("size", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("model", Text),
    Column("alive_until", Double, nullable=False),
)

projects = Table(
    "projects",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
)

# The reports that have been indexed. One that `is_whole` is not of a change or one file alone.
audits = Table(
    "audits",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("project_id", Text, ForeignKey("projects.id"), nullable=False),
    Column("started", Double, nullable=False),
    Column("is_whole", Boolean, nullable=False),
    Column("digest", JSON, nullable=False),
    Column("outline", Text, nullable=False),
    Index("ix_audits_history", "project_id", "is_whole", "started", "number"),
)

# What the findings of a project's audits have in common: each flaw as it was last seen, and its triage.
flaws = Table(
    "flaws",
    metadata,
    Column("project_id", Text, ForeignKey("projects.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("mark", Text, nullable=False),
    Column("triage", Text),
)

# Only what lists filter and sort by, so that a scan of them stays short. `severity` counts from 0 for low.
findings = Table(
    "findings",
    metadata,
    Column("audit", Integer, ForeignKey("audits.number", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False),
    Column("flaw", Integer, nullable=False),
    Column("severity", Integer, nullable=False),
    Column("rule", Text, nullable=False),
    Column("triage", Text, nullable=False),
    Column("is_uncertain", Boolean, nullable=False),
    Column("words", Text, nullable=False),
    Index("ix_findings_facets", "audit", "severity", "triage", "rule"),
    Index("ix_findings_flaw", "audit", "flaw"),
    Index("ix_findings_id", "audit", "id"),
)

finding_details = Table(
    "finding_details",
    metadata,
    Column("audit", Integer, ForeignKey("audits.number", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("note", JSON, nullable=False),
    Column("content", Text, nullable=False),
)

# The findings of each audit, counted ahead for the many pages that show only counts.
tallies = Table(
    "tallies",
    metadata,
    Column("audit", Integer, ForeignKey("audits.number", ondelete="CASCADE"), primary_key=True),
    Column("severity", Integer, primary_key=True),
    Column("triage", Text, primary_key=True),
    Column("rule", Text, primary_key=True),
    Column("total", Integer, nullable=False),
)
