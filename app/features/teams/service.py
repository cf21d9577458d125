import asyncio
import re
from collections.abc import Callable, Sequence

from anyascii import anyascii
from sqlalchemy import Connection, and_, insert, select, true, update

from app.features.accounts.passwords import hash_password, is_password
from app.features.teams import membership
from app.features.teams.store import (
    Seat,
    Team,
    count_teams,
    load_roles,
    load_seats,
    load_teams,
    set_role,
)
from app.platform.errors import Forbidden, NotFound, TooMany
from app.platform.identity.caller import INSIDE, Role
from app.platform.identity.user import User, revise
from app.platform.rate_limit import RateLimit
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold
from app.platform.sql.lookup import Lookup
from app.platform.sql.tables import team_users, teams
from arena.errors import Refused

MAX_CREATED = 50
PAGE_SIZE = 15
_GUESSES, _GUESS_WINDOW_MS = 10, 5 * 60_000
_ID = re.compile(r"[a-z0-9-]{2,60}")
# These are paths under /api/team/ and /team/.
_RESERVED_IDS = frozenset({"all", "search", "of", "new", "me"})

Rule = Callable[[Team, Role | None], Role | None]


class Teams:
    def __init__(self, database: Database, now_ms: Callable[[], int]) -> None:
        self._database = database
        self._now_ms = now_ms
        self._roles = Lookup(database, load_roles)
        self._guesses = RateLimit(
            "Too many wrong codes for this team; try again in {minutes} min",
            _GUESSES,
            _GUESS_WINDOW_MS,
            now_ms,
            code="tooManyAttempts.teamPassword",
        )

    async def get(self, team_id: str) -> Team:
        return (await self.get_many([team_id]))[0]

    async def get_many(self, ids: Sequence[str]) -> list[Team]:
        return await self._database.read(lambda connection: _all_of(connection, ids))

    async def roles(self, user_id: str) -> dict[str, Role]:
        """By team id."""
        return await self._roles.get(user_id) or {}

    async def roles_of(self, user_ids: Sequence[str]) -> dict[str, dict[str, Role]]:
        """By user id, then by team id."""
        found = await asyncio.gather(*map(self.roles, user_ids))
        return dict(zip(user_ids, found, strict=True))

    async def of(self, user: User) -> list[Team]:
        theirs = select(team_users.c.team_id).where(
            team_users.c.user_id == user.id, team_users.c.role.in_(INSIDE)
        )
        return await self._database.read(lambda c: load_teams(c, teams.c.id.in_(theirs)))

    async def search(self, text: str, page: int) -> tuple[list[Team], int]:
        """A page of the teams whose name has every word of `text`, and how many there are."""
        matches = and_(true(), *(teams.c.id.contains(word) for word in _id_for(text).split("-")))
        offset = (page - 1) * PAGE_SIZE
        return await self._database.read(
            lambda c: (
                load_teams(c, matches, offset=offset, limit=PAGE_SIZE),
                count_teams(c, matches),
            )
        )

    async def seats(self, team: Team, *roles: Role) -> list[Seat]:
        conditions = team_users.c.team_id == team.id, team_users.c.role.in_(roles)
        return await self._database.read(lambda c: load_seats(c, *conditions))

    async def create(
        self, founder: User, name: str, *, description: str, password: str, open: bool
    ) -> Team:
        name, team_id = " ".join(name.split()), _id_for(name)
        if not name.isprintable() or not _ID.fullmatch(team_id):
            raise Refused("name: needs at least two letters or digits, on a line", code="badField")
        row = {"id": team_id, "name": name, "description": description, "open": open}
        password_hash, now_ms = await _hashed(team_id, password), self._now_ms()

        def work(connection: Connection) -> Team:
            hold(connection, Lock.TEAMS)
            if team_id in _RESERVED_IDS or connection.scalar(select(teams).filter_by(id=team_id)):
                raise Refused(f"The team name {name} is taken", code="teamNameTaken")
            founded = connection.execute(select(teams.c.id).filter_by(created_by=founder.id)).all()
            if len(founded) >= MAX_CREATED and not founder.admin:
                raise TooMany(f"An account creates at most {MAX_CREATED} teams")
            connection.execute(
                insert(teams).values(
                    **row, password_hash=password_hash, created_by=founder.id, created_ms=now_ms
                )
            )
            set_role(connection, team_id, founder.id, Role.LEADER, now_ms)
            revise(connection, founder.id)
            return _all_of(connection, [team_id])[0]

        return await self._database.write(work)

    async def edit(
        self, team: Team, *, description: str | None, password: str | None, open: bool | None
    ) -> Team:
        """None keeps a value, and an empty password removes it."""
        given = {"description": description, "open": open}
        values: dict[str, object] = {k: v for k, v in given.items() if v is not None}
        if password is not None:
            values["password_hash"] = await _hashed(team.id, password)
        if values:
            statement = update(teams).filter_by(id=team.id).values(values)
            await self._database.write(lambda connection: connection.execute(statement).close())
        return await self.get(team.id)

    async def join(self, team: Team, user: User, *, password: str, message: str) -> Role | None:
        if team.password_hash and team.id not in await self.roles(user.id):
            self._guesses.count((team.id, user.id))
            if not await is_password(_salted(team.id, password), team.password_hash):
                raise Refused("Wrong team password", code="wrongPassword")
            self._guesses.forget((team.id, user.id))
        return await self.change(team, user, membership.join, message)

    async def change(self, team: Team, user: User, rule: Rule, message: str = "") -> Role | None:
        """Apply one of the rules of `membership` to a user, and give their new role."""

        def work(connection: Connection) -> Role | None:
            hold(connection, Lock.TEAMS)
            before = load_roles(connection, [user.id])[user.id].get(team.id)
            after = rule(_all_of(connection, [team.id])[0], before)
            if after is not before:
                set_role(connection, team.id, user.id, after, self._now_ms(), message)
                revise(connection, user.id)
            return after

        return await self._database.write(work)


def require_leader(team: Team, user: User) -> None:
    if user.id not in team.leaders:
        raise Forbidden(f"Only a leader of {team.name} may do this", code="notTeamLeader")


def _all_of(connection: Connection, ids: Sequence[str]) -> list[Team]:
    valid = [team_id.lower() for team_id in ids if _ID.fullmatch(team_id.lower())]
    found = {team.id: team for team in load_teams(connection, teams.c.id.in_(valid))}
    for team_id in ids:
        if team_id.lower() not in found:
            raise NotFound(f"There is no team {team_id[:60]!r}", code="noSuchTeam")
    return [found[team_id.lower()] for team_id in ids]


def _id_for(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", anyascii(name).lower()))[:60].rstrip("-")


async def _hashed(team_id: str, password: str) -> str | None:
    return await hash_password(_salted(team_id, password)) if password else None


def _salted(team_id: str, password: str) -> str:
    """A team's password may be shorter than an account's."""
    return f"team {team_id} {password}"
