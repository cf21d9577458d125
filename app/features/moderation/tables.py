from sqlalchemy import BigInteger, Column, String, Table, Text

from app.platform.sql.tables import metadata

# `place` is a tournament or a game, and `said` the subject's latest lines in its chat.
reports = Table(
    "reports",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("at_ms", BigInteger, nullable=False),
    Column("reporter_id", String(30), nullable=False, index=True),
    Column("subject_id", String(30), nullable=False, index=True),
    Column("kind", String(16), nullable=False),
    Column("text", Text, nullable=False),
    Column("place", String(16)),
    Column("said", Text, nullable=False),
    Column("closed_ms", BigInteger, index=True),
    Column("closer_id", String(30)),
)
