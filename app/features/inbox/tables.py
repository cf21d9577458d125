from sqlalchemy import BigInteger, Column, String, Table, Text

from app.platform.sql.tables import metadata

# An organiser's announcement, or a challenge that was missed. `title` is the tournament's name.
messages = Table(
    "messages",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("sender_id", String(30), nullable=False, index=True),
    Column("tournament_id", Text, index=True),
    Column("title", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("at_ms", BigInteger, nullable=False),
)

unread_messages = Table(
    "unread_messages",
    metadata,
    Column("user_id", String(30), primary_key=True),
    Column("message_id", String(32), primary_key=True),
    Column("at_ms", BigInteger, nullable=False, index=True),
)
