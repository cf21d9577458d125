"""Teams as they are stored. One whose last leader has left is closed, and is found no more."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import (
    ColumnElement,
    Connection,
    and_,
    delete,
    exists,
    func,
    insert,
    select,
    true,
    update,
)

from app.features.teams.team import Seat, Team
from app.platform.identity.caller import INSIDE, Role
from app.platform.sql.dialects import upsert
from app.platform.sql.tables import team_users, teams

_OF_TEAM = team_users.c.team_id == teams.c.id
_SIZE = select(func.count()).where(_OF_TEAM, team_users.c.role.in_(INSIDE)).scalar_subquery()
_IS_LED = exists().where(_OF_TEAM, team_users.c.role == Role.LEADER)


def load_teams(connection: Connection, ids: Sequence[str]) -> dict[str, Team]:
    return {team.id: team for team in _load_teams(connection, teams.c.id.in_(ids))}


def load_teams_of(connection: Connection, user_id: str) -> list[Team]:
    theirs = select(team_users.c.team_id).where(
        team_users.c.user_id == user_id, team_users.c.role.in_(INSIDE)
    )
    return _load_teams(connection, teams.c.id.in_(theirs))


def search_teams(
    connection: Connection, words: Sequence[str], *, offset: int, limit: int
) -> tuple[list[Team], int]:
    """Some of those whose id has every word, and how many there are."""
    matches = and_(true(), *(teams.c.id.contains(word) for word in words))
    total = connection.execute(select(func.count()).select_from(teams).where(matches, _IS_LED))
    count = total.scalar_one()
    return _load_teams(connection, matches, offset=offset, limit=limit), count


def is_taken(connection: Connection, team_id: str) -> bool:
    """A closed team keeps its id."""
    return connection.scalar(select(teams.c.id).filter_by(id=team_id)) is not None


def count_founded(connection: Connection, user_id: str) -> int:
    return connection.execute(
        select(func.count()).where(teams.c.created_by == user_id)
    ).scalar_one()


def insert_team(connection: Connection, **columns: object) -> None:
    connection.execute(insert(teams).values(columns))


def update_team(connection: Connection, team_id: str, columns: Mapping[str, object]) -> None:
    connection.execute(update(teams).filter_by(id=team_id).values(**columns))


def _load_teams(
    connection: Connection, condition: ColumnElement[bool], *, offset: int = 0, limit: int = 1_000
) -> list[Team]:
    """The largest first."""
    query = select(teams, _SIZE.label("size")).where(condition, _IS_LED)
    rows = connection.execute(
        query.order_by(_SIZE.desc(), teams.c.id).offset(offset).limit(limit)
    ).all()
    leaders = defaultdict(list)
    is_theirs = team_users.c.team_id.in_([row.id for row in rows])
    for seat in _load_seats(connection, is_theirs, team_users.c.role == Role.LEADER):
        leaders[seat.team_id].append(seat.user_id)
    return [
        Team(r.id, r.name, r.description, r.open, r.password_hash, r.size, tuple(leaders[r.id]))
        for r in rows
        if leaders[r.id]
    ]


def load_seats(connection: Connection, team_id: str, roles: Sequence[Role]) -> list[Seat]:
    return _load_seats(connection, team_users.c.team_id == team_id, team_users.c.role.in_(roles))


def _load_seats(connection: Connection, *conditions: ColumnElement[bool]) -> list[Seat]:
    """The oldest first."""
    query = select(team_users).where(*conditions).order_by(*team_users.c["since_ms", "user_id"])
    return [
        Seat(row.team_id, row.user_id, Role(row.role), row.message, row.since_ms)
        for row in connection.execute(query)
    ]


def load_roles(connection: Connection, user_ids: Sequence[str]) -> dict[str, dict[str, Role]]:
    """By user, then by team."""
    roles: dict[str, dict[str, Role]] = defaultdict(dict)
    for seat in _load_seats(connection, team_users.c.user_id.in_(user_ids)):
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
