"""What a list says of how a tournament's games start. Every earlier one was standard chess."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for column in (
        sa.Column("variant", sa.String(16), nullable=False, server_default="standard"),
        sa.Column("openings", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("position", sa.Text()),
    ):
        op.add_column("tournaments", column)
