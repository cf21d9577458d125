from sqlalchemy import BigInteger, Boolean, Column, Integer, String, Table, Text

from app.platform.sql.tables import metadata

# See `app.features.series.series` for both.
series = Table(
    "series",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("creator_id", String(30), nullable=False, index=True),
    Column("scopes", Text, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    Column("fields", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("repeat", Text, nullable=False),
    Column("first_start", Text, nullable=False),
    Column("best_of", Integer, nullable=False),
    Column("place_points", Text, nullable=False),
    Column("trophy", Text, nullable=False),
    Column("finished_ms", BigInteger),
    Column("due_ms", BigInteger, index=True),
    Column("problem", Text),
)

series_dates = Table(
    "series_dates",
    metadata,
    Column("series_id", String(16), primary_key=True),
    Column("name", String(19), primary_key=True),
    Column("starts_ms", BigInteger, nullable=False),
    Column("skipped", Boolean, nullable=False),
    Column("seed", String(32)),
)
