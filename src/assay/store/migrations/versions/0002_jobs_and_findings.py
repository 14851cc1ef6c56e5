"""The queue's jobs, and findings with their triage. Audits that are already stored are indexed when first shown."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, LargeBinary, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "jobs",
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
    op.create_table(
        "job_events",
        Column("run_id", Text, ForeignKey("jobs.run_id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("event", JSON, nullable=False),
    )
    op.create_table(
        "uploads",
        Column("run_id", Text, ForeignKey("jobs.run_id", ondelete="CASCADE"), primary_key=True),
        Column("size", Integer, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "workers",
        Column("id", Text, primary_key=True),
        Column("model", Text),
        Column("alive_until", Double, nullable=False),
    )
    op.create_table(
        "projects",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
    )
    op.create_table(
        "audits",
        Column("number", Integer, primary_key=True),
        Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, unique=True),
        Column("project_id", Text, ForeignKey("projects.id"), nullable=False),
        Column("started", Double, nullable=False),
        Column("is_whole", Boolean, nullable=False),
        Column("digest", JSON, nullable=False),
        Column("outline", Text, nullable=False),
        Index("ix_audits_history", "project_id", "is_whole", "started", "number"),
    )
    op.create_table(
        "flaws",
        Column("project_id", Text, ForeignKey("projects.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("mark", Text, nullable=False),
        Column("triage", Text),
    )
    op.create_table(
        "findings",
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
    op.create_table(
        "finding_details",
        Column("audit", Integer, ForeignKey("audits.number", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("note", JSON, nullable=False),
        Column("content", Text, nullable=False),
    )
    op.create_table(
        "tallies",
        Column("audit", Integer, ForeignKey("audits.number", ondelete="CASCADE"), primary_key=True),
        Column("severity", Integer, primary_key=True),
        Column("triage", Text, primary_key=True),
        Column("rule", Text, primary_key=True),
        Column("total", Integer, nullable=False),
    )
