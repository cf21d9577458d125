"""The rating ledger, series and seasons."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_ID, _USER = sa.String(16), sa.String(30)


def upgrade() -> None:
    _ledger()
    _enter_past_games()
    _series()


def _ledger() -> None:
    op.add_column("ratings", sa.Column("basis", _ID, nullable=False, server_default="import"))
    op.create_index("ix_ratings_speed", "ratings", ["speed", "value"])
    op.create_table(
        "rating_entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", _USER, nullable=False),
        sa.Column("speed", _ID, nullable=False),
        sa.Column("cause", _ID, nullable=False),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("game", sa.String(24)),
        sa.Column("tournament_id", _ID),
        sa.Column("opponent_id", _USER),
        sa.Column("in_hall", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("score", sa.Double()),
        *(sa.Column(name, sa.Integer()) for name in ("if_lost", "if_drawn", "if_won")),
        sa.Column("by_id", _USER),
        sa.Column("reason", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_rating_entries"),
    )
    op.create_index("ix_rating_entries_game", "rating_entries", ["game"])
    op.create_index("ix_rating_entries_user_id", "rating_entries", ["user_id", "speed", "id"])


def _enter_past_games() -> None:
    """Each rating opens at whatever makes its games add up to it, so that none changes."""
    seats = " UNION ALL ".join(
        f"SELECT {own}_id AS user_id, speed, ended_ms, {own}_diff AS diff, {own}_rating AS rating,"
        f" id, tournament_id, {other}_id AS opponent_id FROM games WHERE {own}_diff IS NOT NULL"
        for own, other in (("white", "black"), ("black", "white"))
    )
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    start = ("CAST(value AS INTEGER)" if is_sqlite else "FLOOR(value)") + " - COALESCE(total, 0)"
    columns = "user_id, speed, cause, at_ms, change, rating"
    op.execute(
        f"INSERT INTO rating_entries ({columns})"
        f" SELECT user_id, speed, 'opening', COALESCE(first_ms, played_ms), {start}, {start}"
        " FROM ratings LEFT JOIN ("
        f"SELECT user_id, speed, SUM(diff) AS total, MIN(ended_ms) AS first_ms FROM ({seats}) seats"
        " GROUP BY user_id, speed) sums USING (user_id, speed)"
    )
    op.execute(
        f"INSERT INTO rating_entries ({columns}, game, tournament_id, opponent_id)"
        " SELECT user_id, speed, 'game', ended_ms, diff, rating, id, tournament_id, opponent_id"
        f" FROM ({seats}) seats ORDER BY ended_ms, id"
    )


def _series() -> None:
    op.add_column("tournaments", sa.Column("series", _ID))
    op.create_index("ix_tournaments_series", "tournaments", ["series"])
    texts = ("scopes", "fields", "repeat", "first_start", "place_points", "trophy")
    op.create_table(
        "series",
        sa.Column("id", _ID, nullable=False),
        sa.Column("creator_id", _USER, nullable=False),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("finished_ms", sa.BigInteger()),
        sa.Column("due_ms", sa.BigInteger()),
        sa.Column("problem", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_series"),
    )
    op.create_index("ix_series_creator_id", "series", ["creator_id"])
    op.create_index("ix_series_due_ms", "series", ["due_ms"])
    op.create_table(
        "series_dates",
        sa.Column("series_id", _ID, nullable=False),
        sa.Column("name", sa.String(19), nullable=False),
        sa.Column("starts_ms", sa.BigInteger(), nullable=False),
        sa.Column("skipped", sa.Boolean(), nullable=False),
        sa.Column("seed", sa.String(32)),
        sa.PrimaryKeyConstraint("series_id", "name", name="pk_series_dates"),
    )
