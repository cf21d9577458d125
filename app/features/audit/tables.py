from sqlalchemy import BigInteger, Column, String, Table, Text

from app.platform.sql.tables import metadata

# `actor_id` is null for the command line. `details` is a JSON object.
audit_lines = Table(
    "audit_lines",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("at_ms", BigInteger, nullable=False, index=True),
    Column("actor_id", String(30), index=True),
    Column("power", String(16), nullable=False),
    Column("action", Text, nullable=False),
    Column("subject_id", String(30), index=True),
    Column("target", Text, index=True),
    Column("reason", Text, nullable=False),
    Column("details", Text, nullable=False),
)
