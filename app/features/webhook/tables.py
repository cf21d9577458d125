from sqlalchemy import Boolean, Column, String, Table, Text

from app.platform.sql.tables import metadata

# One row at most. Whoever has the `url` can write in the channel, so it is never shown again.
webhook = Table(
    "webhook",
    metadata,
    Column("id", String(8), primary_key=True),
    Column("url", Text, nullable=False),
    Column("language", String(2), nullable=False),
    Column("every_event", Boolean, nullable=False),
)
