"""Which accounts an admin trusts as arbiters."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "users", sa.Column("arbiter", sa.Boolean(), nullable=False, server_default=sa.false())
    )
