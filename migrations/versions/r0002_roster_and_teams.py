"""The club's roster, and teams."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "members",
        sa.Column("user_id", sa.String(30), nullable=False),
        sa.Column("full_name", sa.Text(), nullable=False),
        sa.Column("number", sa.Text(), nullable=True),
        sa.Column("is_member", sa.Boolean(), nullable=False),
        sa.Column("paid", sa.Boolean(), nullable=False),
        sa.Column("club_rating", sa.Integer(), nullable=True),
        sa.Column("federation_rapid_rating", sa.Integer(), nullable=True),
        sa.Column("other_federation_rating", sa.Integer(), nullable=True),
        sa.Column("federation_slow_rating", sa.Integer(), nullable=True),
        sa.Column("assigned_rating", sa.Integer(), nullable=True),
        sa.Column("override_rating", sa.Integer(), nullable=True),
        sa.Column("override_by", sa.String(30), nullable=True),
        sa.Column("override_ms", sa.BigInteger(), nullable=True),
        sa.Column("override_reason", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_members_user_id"),
        sa.PrimaryKeyConstraint("user_id", name="pk_members"),
    )
    op.create_table(
        "teams",
        sa.Column("id", sa.String(60), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("created_by", sa.String(30), nullable=False),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["created_by"], ["users.id"], name="fk_teams_created_by"),
        sa.PrimaryKeyConstraint("id", name="pk_teams"),
    )
    op.create_index("ix_teams_created_by", "teams", ["created_by"])
    op.create_table(
        "team_users",
        sa.Column("team_id", sa.String(60), nullable=False),
        sa.Column("user_id", sa.String(30), nullable=False),
        sa.Column("role", sa.String(16), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("since_ms", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["team_id"], ["teams.id"], name="fk_team_users_team_id"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_team_users_user_id"),
        sa.PrimaryKeyConstraint("team_id", "user_id", name="pk_team_users"),
    )
    op.create_index("ix_team_users_user_id", "team_users", ["user_id"])
