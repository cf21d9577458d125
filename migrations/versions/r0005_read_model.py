"""Archived logs in a table of their own, and a read model in place of stored listings.

The new tables are filled by the rebuild that this asks for, in steps, before a server serves.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_ID, _USER, _TEAM = sa.String(16), sa.String(30), sa.String(60)


def upgrade() -> None:
    _table("archived_logs", {"id": _ID}, {"revision": sa.Integer(), "log": sa.LargeBinary()})
    op.execute("INSERT INTO archived_logs (id, revision, log) SELECT id, 0, log FROM tournaments")
    op.drop_table("tournaments")
    _tournaments()
    _people()
    _games()
    _table("rebuilds", {"stage": sa.String(16)}, {"done_to": _USER})
    for stage in ("logs", "players"):
        op.execute(
            f"INSERT INTO rebuilds (stage, done_to) SELECT '{stage}', ''"
            " WHERE EXISTS (SELECT 1 FROM archived_logs) OR EXISTS (SELECT 1 FROM games)"
        )


def _tournaments() -> None:
    marks = (
        "rated over_the_board private hidden cancelled public publish_names counts ended_early"
        " won_by_lot"
    )
    _table(
        "tournaments",
        {"id": _ID},
        {"system": sa.String(16), "creator": _USER, "creator_id": _USER, "players": sa.Integer()}
        | _each("name folded_name time_zone trophy format_fields particulars", sa.Text())
        | _each("starts_ms finished_ms initial_ms increment_ms", sa.BigInteger())
        | _each(marks, sa.Boolean()),
        optional={"black_initial_ms": sa.BigInteger(), "team": _TEAM, "winner": _USER},
    )
    _index("tournaments", "trophy", "trophy")
    _index("tournaments", "finished", "finished_ms id")
    _index("tournaments", "public", "public finished_ms id")
    _index("tournaments", "creator_started", "creator_id starts_ms id")
    _index("tournaments", "creator_finished", "creator_id finished_ms id")
    _table(
        "tournament_teams", {"tournament_id": _ID, "team_id": _TEAM}, {"starts_ms": sa.BigInteger()}
    )
    _index("tournament_teams", "team_id", "team_id starts_ms tournament_id")


def _people() -> None:
    _table(
        "entries",
        {"tournament_id": _ID, "user_id": _USER},
        {"name": _USER, "score": sa.Double(), "format_fields": sa.Text()}
        | _each("bot provisional withdrawn", sa.Boolean())
        | _each("rank games", sa.Integer()),
        optional={
            "rating": sa.Integer(),
            "team": _TEAM,
            "last_game_ms": sa.BigInteger(),
            "desk_fields": sa.Text(),
        },
    )
    _index("entries", "user_id", "user_id last_game_ms tournament_id")
    _table(
        "tournament_viewers",
        {"tournament_id": _ID, "viewer": sa.Text()},
        {"finished_ms": sa.BigInteger()},
    )
    _index("tournament_viewers", "viewer", "viewer finished_ms tournament_id")
    _table(
        "game_counts",
        {"user_id": _USER, "private": sa.Boolean()},
        _each("played rated won drawn lost", sa.Integer()),
    )
    _table("rating_changes", {"user_id": _USER, "speed": sa.String(16)}, {"latest": sa.Text()})


def _games() -> None:
    op.add_column("games", sa.Column("ruling", sa.String(8)))
    op.add_column("games", sa.Column("counted", sa.Boolean()))
    op.add_column("games", sa.Column("white_points", sa.Double()))
    op.add_column("games", sa.Column("black_points", sa.Double()))
    op.add_column("games", sa.Column("format_fields", sa.Text()))
    _index("games", "white_kind", "white_id speed rated created_ms id")
    _index("games", "black_kind", "black_id speed rated created_ms id")
    _index("games", "meeting", "white_id black_id created_ms id")


def _each(names: str, kind: Any) -> dict[str, Any]:
    return dict.fromkeys(names.split(), kind)


def _table(
    name: str, key: dict[str, Any], required: dict[str, Any], optional: dict[str, Any] | None = None
) -> None:
    op.create_table(
        name,
        *(sa.Column(column, kind, nullable=False) for column, kind in (key | required).items()),
        *(sa.Column(column, kind) for column, kind in (optional or {}).items()),
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
    )


def _index(table: str, name: str, columns: str) -> None:
    op.create_index(f"ix_{table}_{name}", table, columns.split())
