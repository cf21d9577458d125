"""What waits for a member who is away, and the site's webhook."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "messages",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("sender_id", sa.String(30), nullable=False, index=True),
        sa.Column("tournament_id", sa.Text(), index=True),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "unread_messages",
        sa.Column("user_id", sa.String(30), primary_key=True),
        sa.Column("message_id", sa.String(32), primary_key=True),
        sa.Column("at_ms", sa.BigInteger(), nullable=False, index=True),
    )
    op.create_table(
        "webhook",
        sa.Column("id", sa.String(8), primary_key=True),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("language", sa.String(2), nullable=False),
        sa.Column("every_event", sa.Boolean(), nullable=False),
    )
