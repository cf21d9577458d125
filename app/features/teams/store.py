"""Teams as they are stored. One whose last leader has left is closed, and is found no more."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select

from app.platform.identity.caller import INSIDE, Role
from app.platform.sql.dialects import upsert
from app.platform.sql.tables import team_users, teams


@dataclass(frozen=True, slots=True)
class Team:
    """Anyone may join an `open` team; another takes requests. `leaders` are ids, oldest first."""

    id: str
    name: str
    description: str
    open: bool
    password_hash: str | None
    size: int
    leaders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Seat:
    """Where a user stands with a team."""

    team_id: str
    user_id: str
    role: Role
    message: str
    since_ms: int


_OF_TEAM = team_users.c.team_id == teams.c.id
_SIZE = select(func.count()).where(_OF_TEAM, team_users.c.role.in_(INSIDE)).scalar_subquery()
_IS_LED = exists().where(_OF_TEAM, team_users.c.role == Role.LEADER)


def load_teams(
    connection: Connection, condition: ColumnElement[bool], *, offset: int = 0, limit: int = 1_000
) -> list[Team]:
    """The largest first."""
    query = select(teams, _SIZE.label("size")).where(condition, _IS_LED)
    rows = connection.execute(
        query.order_by(_SIZE.desc(), teams.c.id).offset(offset).limit(limit)
    ).all()
    leaders = defaultdict(list)
    is_theirs = team_users.c.team_id.in_([row.id for row in rows])
    for seat in load_seats(connection, is_theirs, team_users.c.role == Role.LEADER):
        leaders[seat.team_id].append(seat.user_id)
    return [
        Team(r.id, r.name, r.description, r.open, r.password_hash, r.size, tuple(leaders[r.id]))
        for r in rows
        if leaders[r.id]
    ]


def count_teams(connection: Connection, condition: ColumnElement[bool]) -> int:
    query = select(func.count()).select_from(teams).where(condition, _IS_LED)
    return connection.execute(query).scalar_one()


def load_seats(connection: Connection, *conditions: ColumnElement[bool]) -> list[Seat]:
    """The oldest first."""
    query = select(team_users).where(*conditions).order_by(*team_users.c["since_ms", "user_id"])
    return [
        Seat(row.team_id, row.user_id, Role(row.role), row.message, row.since_ms)
        for row in connection.execute(query)
    ]


def load_roles(connection: Connection, user_ids: Sequence[str]) -> dict[str, dict[str, Role]]:
    """By user, then by team."""
    roles: dict[str, dict[str, Role]] = defaultdict(dict)
    for seat in load_seats(connection, team_users.c.user_id.in_(user_ids)):
        roles[seat.user_id][seat.team_id] = seat.role
    return roles


def set_role(
    connection: Connection,
    team_id: str,
    user_id: str,
    role: Role | None,
    now_ms: int,
    message: str = "",
) -> None:
    key = {"team_id": team_id, "user_id": user_id}
    if role is None:
        connection.execute(delete(team_users).filter_by(**key))
    else:
        row = {"role": role.value, "message": message, "since_ms": now_ms}
        upsert(connection, team_users, [{**key, **row}])
