from sqlalchemy import BigInteger, Boolean, Column, Integer, String, Table, Text

from app.platform.sql.tables import metadata

# `games` had ended when it was last asked for. Reviews take turns by `served_ms`.
reviews = Table(
    "reviews",
    metadata,
    Column("tournament_id", String(16), primary_key=True),
    Column("trusted", Boolean, nullable=False),
    Column("games", Integer, nullable=False),
    Column("asked_ms", BigInteger, nullable=False),
    Column("served_ms", BigInteger, nullable=False),
    Column("state", String(16), nullable=False, index=True),
)

# JSON of a `Tally`, and of the `Judged` moves that it sums. Nobody is named.
reviewed_sides = Table(
    "reviewed_sides",
    metadata,
    Column("game_id", String(16), primary_key=True),
    Column("color", String(5), primary_key=True),
    Column("tournament_id", String(16), nullable=False, index=True),
    Column("tally", Text, nullable=False),
    Column("moves", Text, nullable=False),
)
