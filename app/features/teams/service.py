import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence

from anyascii import anyascii
from sqlalchemy import Connection

from app.features.accounts.passwords import hash_password, is_password
from app.features.accounts.users import load_users, no_such_user, revise
from app.features.teams import membership, store
from app.features.teams.team import Seat, Team
from app.platform.errors import Forbidden, NotFound, TooMany
from app.platform.excerpt import excerpt
from app.platform.identity.caller import INSIDE, Caller, Role
from app.platform.identity.powers import Power
from app.platform.identity.user import User
from app.platform.redis.store import Store
from app.platform.shared_limit import SharedLimit
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold
from app.platform.sql.lookup import Lookup
from arena.errors import Refused, bad

MAX_CREATED = 50
PAGE_SIZE = 15
_GUESSES, _GUESS_WINDOW_MS = 10, 5 * 60_000
_ID = re.compile(r"[a-z0-9-]{2,60}")
# These are paths under /api/team/ and /team/.
_RESERVED_IDS = frozenset({"all", "search", "of", "new", "me"})

Rule = Callable[[Team, Role | None], Role | None]


class Teams:
    def __init__(
        self, database: Database, now_ms: Callable[[], int], redis: Store | None = None
    ) -> None:
        self._database = database
        self._now_ms = now_ms
        self._roles = Lookup(database, store.load_roles)
        self._guesses = SharedLimit(
            "Too many wrong codes for this team; try again in {minutes} min",
            _GUESSES,
            _GUESS_WINDOW_MS,
            now_ms,
            redis,
            code="tooManyAttempts.teamPassword",
        )
        #: Each is awaited after someone's role changes, so that the next read shows what follows.
        self.after_change: list[Callable[[], Awaitable[None]]] = []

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
        return await self._database.read(lambda c: store.load_teams_of(c, user.id))

    async def search(self, text: str, page: int) -> tuple[list[Team], int]:
        """A page of the teams whose name has every word of `text`, and how many there are."""
        words, offset = _id_for(text).split("-"), (page - 1) * PAGE_SIZE
        return await self._database.read(
            lambda c: store.search_teams(c, words, offset=offset, limit=PAGE_SIZE)
        )

    async def members(self, id: str) -> list[Seat]:
        """The oldest first."""
        team = await self.get(id)
        return await self._database.read(lambda c: store.load_seats(c, team.id, INSIDE))

    async def requests(self, caller: Caller, id: str, *, declined: bool) -> list[Seat]:
        team, role = (
            await self._led(caller, id, "team:read"),
            Role.BARRED if declined else Role.ASKING,
        )
        return await self._database.read(lambda c: store.load_seats(c, team.id, [role]))

    async def create(
        self, caller: Caller, name: str, *, description: str, password: str, open: bool
    ) -> Team:
        caller.require("team:write")
        founder, name, team_id = caller.user, " ".join(name.split()), _id_for(name)
        if not name.isprintable() or not _ID.fullmatch(team_id):
            raise bad(
                "name", "needs at least two letters or digits, on a line", code="badField.teamName"
            )
        row = {"id": team_id, "name": name, "description": description, "open": open}
        password_hash, now_ms = await _hashed(team_id, password), self._now_ms()

        def work(connection: Connection) -> Team:
            hold(connection, Lock.TEAMS)
            if team_id in _RESERVED_IDS or store.is_taken(connection, team_id):
                raise Refused("The team name {name} is taken", code="teamNameTaken", name=name)
            if store.count_founded(connection, founder.id) >= MAX_CREATED and not founder.admin:
                raise TooMany(
                    "An account creates at most {limit} teams",
                    code="tooManyTeams",
                    limit=MAX_CREATED,
                )
            store.insert_team(
                connection,
                **row,
                password_hash=password_hash,
                created_by=founder.id,
                created_ms=now_ms,
            )
            store.set_role(connection, team_id, founder.id, Role.LEADER, now_ms)
            revise(connection, founder.id)
            return _all_of(connection, [team_id])[0]

        team = await self._database.write(work)
        await self._follow_up()
        return team

    async def edit(
        self,
        caller: Caller,
        id: str,
        *,
        description: str | None,
        password: str | None,
        open: bool | None,
    ) -> Team:
        """None keeps a value, and an empty password removes it."""
        team, given = await self._led(caller, id), {"description": description, "open": open}
        values: dict[str, object] = {k: v for k, v in given.items() if v is not None}
        if password is not None:
            values["password_hash"] = await _hashed(team.id, password)
        if values:
            await self._database.write(lambda c: store.update_team(c, team.id, values))
        return await self.get(team.id)

    async def join(self, caller: Caller, id: str, *, password: str, message: str) -> Role | None:
        caller.require("team:write")
        team, user = await self.get(id), caller.user
        if team.password_hash and team.id not in await self.roles(user.id):
            await self._guesses.count((team.id, user.id))
            if not await _opens(team.id, password, team.password_hash):
                raise Refused("Wrong team password", code="wrongPassword.team")
            await self._guesses.forget((team.id, user.id))
        return await self._apply(membership.join, id, user.name, message)

    async def leave(self, caller: Caller, id: str) -> None:
        caller.require("team:write")
        await self._apply(membership.leave, id, caller.user.name)

    async def change_role(self, caller: Caller, id: str, name: str, rule: Rule) -> None:
        """A leader applies one of the rules of `membership` to a user."""
        await self._led(caller, id)
        await self._apply(rule, id, name)

    async def _led(self, caller: Caller, id: str, *other_scopes: str) -> Team:
        caller.require(*other_scopes, "team:lead")
        team = await self.get(id)
        if not caller.is_admin:
            require_leader(team, caller.user)
        caller.use(Power.TEAM_LEADER if caller.user.id in team.leaders else Power.ADMIN)
        return team

    async def _apply(self, rule: Rule, id: str, name: str, message: str = "") -> Role | None:
        def work(connection: Connection) -> Role | None:
            hold(connection, Lock.TEAMS)
            [team] = _all_of(connection, [id])
            if not (found := load_users(connection, [name])):
                raise no_such_user(name)
            user_id = found[0].id
            before = store.load_roles(connection, [user_id])[user_id].get(team.id)
            if (after := rule(team, before)) is not before:
                store.set_role(connection, team.id, user_id, after, self._now_ms(), message)
                revise(connection, user_id)
            return after

        role = await self._database.write(work)
        await self._follow_up()
        return role

    async def _follow_up(self) -> None:
        for follow in self.after_change:
            await follow()


def require_leader(team: Team, user: User) -> None:
    if user.id not in team.leaders:
        raise Forbidden("Only a leader of {team} may do this", code="notTeamLeader", team=team.name)


def _all_of(connection: Connection, ids: Sequence[str]) -> list[Team]:
    valid = [team_id.lower() for team_id in ids if _ID.fullmatch(team_id.lower())]
    found = store.load_teams(connection, valid)
    for team_id in ids:
        if team_id.lower() not in found:
            raise NotFound("There is no team '{team}'", code="noSuchTeam", team=excerpt(team_id))
    return [found[team_id.lower()] for team_id in ids]


def _id_for(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", anyascii(name).lower()))[:60].rstrip("-")


async def _hashed(team_id: str, password: str) -> str | None:
    password = password.strip()
    return await hash_password(_salted(team_id, password)) if password else None


async def _opens(team_id: str, typed: str, password_hash: str) -> bool:
    # A stored hash may be of a password with spaces around it, and cannot be trimmed.
    for password in dict.fromkeys((typed.strip(), typed)):
        if await is_password(_salted(team_id, password), password_hash):
            return True
    return False


def _salted(team_id: str, password: str) -> str:
    """A team's password may be shorter than an account's."""
    return f"team {team_id} {password}"
