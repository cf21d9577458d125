"""Reviews of events."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("tournament_id", sa.String(16), nullable=False),
        sa.Column("trusted", sa.Boolean(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("asked_ms", sa.BigInteger(), nullable=False),
        sa.Column("served_ms", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.PrimaryKeyConstraint("tournament_id", name="pk_reviews"),
    )
    op.create_index("ix_reviews_state", "reviews", ["state"])
    op.create_table(
        "reviewed_sides",
        sa.Column("game_id", sa.String(16), nullable=False),
        sa.Column("color", sa.String(5), nullable=False),
        sa.Column("tournament_id", sa.String(16), nullable=False),
        sa.Column("tally", sa.Text(), nullable=False),
        sa.Column("moves", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "color", name="pk_reviewed_sides"),
    )
    op.create_index("ix_reviewed_sides_tournament_id", "reviewed_sides", ["tournament_id"])
