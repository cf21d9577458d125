"""What a rating report needs of a member, and which event a fee was for."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("fide_id", "federation", "title", "sex", "birth_date", "paid_cell"):
        op.add_column("members", sa.Column(name, sa.Text(), nullable=True))
    op.add_column("members", sa.Column("paid_for", sa.String(16), nullable=True))
    op.add_column(
        "members",
        sa.Column("paid_by_hand", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    # Where a stored tick came from is not known, so an import must neither renew nor undo it.
    op.execute("UPDATE members SET paid_cell = 'yes', paid_by_hand = paid WHERE paid")
