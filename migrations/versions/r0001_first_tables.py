"""Accounts, ratings, finished games and tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.String(16), nullable=False),
        sa.Column("tournament_id", sa.String(16), nullable=True),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("white_id", sa.String(30), nullable=False),
        sa.Column("black_id", sa.String(30), nullable=False),
        sa.Column("speed", sa.String(16), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("winner", sa.String(5), nullable=True),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        sa.Column("ended_ms", sa.BigInteger(), nullable=False),
        sa.Column("white_rating", sa.Integer(), nullable=False),
        sa.Column("white_provisional", sa.Boolean(), nullable=False),
        sa.Column("white_diff", sa.Integer(), nullable=True),
        sa.Column("black_rating", sa.Integer(), nullable=False),
        sa.Column("black_provisional", sa.Boolean(), nullable=False),
        sa.Column("black_diff", sa.Integer(), nullable=True),
        sa.Column("log", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
    )
    op.create_index("ix_games_black_id", "games", ["black_id", "created_ms", "id"])
    op.create_index("ix_games_tournament_id", "games", ["tournament_id"])
    op.create_index("ix_games_white_id", "games", ["white_id", "created_ms", "id"])
    op.create_table(
        "ratings",
        sa.Column("user_id", sa.String(30), nullable=False),
        sa.Column("speed", sa.String(16), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("volatility", sa.Double(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("played_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "speed", name="pk_ratings"),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(16), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("system", sa.String(16), nullable=False),
        sa.Column("creator", sa.String(30), nullable=False),
        sa.Column("creator_id", sa.String(30), nullable=False),
        sa.Column("starts_ms", sa.BigInteger(), nullable=False),
        sa.Column("finished_ms", sa.BigInteger(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("winner", sa.Text(), nullable=True),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("listing", sa.Text(), nullable=False),
        sa.Column("log", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
    )
    op.create_index("ix_tournaments_creator_id", "tournaments", ["creator_id"])
    op.create_index("ix_tournaments_finished_ms", "tournaments", ["finished_ms"])
    op.create_table(
        "users",
        sa.Column("id", sa.String(30), nullable=False),
        sa.Column("name", sa.String(30), nullable=False),
        sa.Column("display_name", sa.Text(), nullable=True),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("admin", sa.Boolean(), nullable=False),
        sa.Column("owner", sa.String(30), nullable=True),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("start_rating", sa.Integer(), nullable=True),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        sa.Column("signed_in_ms", sa.BigInteger(), nullable=True),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["owner"], ["users.id"], name="fk_users_owner"),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
    )
    op.create_index("ix_users_owner", "users", ["owner"])
    op.create_index("ix_users_revision", "users", ["revision"])
    op.create_table(
        "credentials",
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("user_id", sa.String(30), nullable=True),
        sa.Column("scopes", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        sa.Column("expires_ms", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_credentials_user_id"),
        sa.PrimaryKeyConstraint("digest", name="pk_credentials"),
    )
    op.create_index("ix_credentials_user_id", "credentials", ["user_id"])
