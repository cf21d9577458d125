import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import ColumnElement, Connection, select, update

from app.engine.archive.games import count_games, load_progress
from app.engine.archive.ratings import Perf, load_perfs
from app.features.accounts.credentials import Kind, issue
from app.features.accounts.grants import Access
from app.features.accounts.passwords import hash_password
from app.features.accounts.sessions import SIGN_IN_PATH, Sessions
from app.features.accounts.tokens import Tokens
from app.features.roster.member import Member, load_members
from app.platform.errors import NotFound, TooMany
from app.platform.identity.scopes import BOT_SCOPES
from app.platform.identity.user import (
    USER_COLUMNS,
    NewUser,
    User,
    insert_users,
    is_username,
    load_users,
    user_from,
)
from app.platform.limits import MAX_BOTS, SIGN_UPS_AN_HOUR
from app.platform.rate_limit import RateLimit
from app.platform.sql.database import Database
from app.platform.sql.lookup import Lookup
from app.platform.sql.tables import users
from arena.errors import Refused
from arena.rating import Rating
from clocks.time_control import Speed

RESERVED_NAMES = frozenset({"admin", "administrator", "anonymous", "arbiter", "flambeau"})


@dataclass(frozen=True, slots=True)
class Enrolled:
    """A new account, with a token of every scope and a one-time link."""

    user: User
    token: str
    sign_in_path: str


class Accounts:
    """Users and their ratings. How they prove who they are is in `tokens` and `sessions`."""

    def __init__(
        self,
        database: Database,
        *,
        sign_ups_an_hour: int = SIGN_UPS_AN_HOUR,
        now_ms: Callable[[], int] = lambda: time.time_ns() // 1_000_000,
    ) -> None:
        self._database = database
        self._now_ms = now_ms
        self.access = Access(database, now_ms)
        self._users = Lookup(database, lambda c, ids: {u.id: u for u in load_users(c, ids)})
        self._perfs = Lookup(database, load_perfs)
        self._members = Lookup(database, load_members)
        self._sign_ups = RateLimit(
            "Too many sign-ups from this address; try again in {minutes} min",
            sign_ups_an_hour,
            3_600_000,
            now_ms,
            code="tooManyAttempts.signUp",
        )
        self.tokens = Tokens(database, self.access, now_ms)
        self.sessions = Sessions(database, self.access, now_ms)

    async def find(self, name: str) -> User | None:
        return await self._users.get(name.lower()) if is_username(name) else None

    async def find_many(self, names: Sequence[str]) -> list[User]:
        return await self._database.read(partial(load_users, names=names))

    async def get(self, name: str) -> User:
        if user := await self.find(name):
            return user
        raise NotFound(f"There is no user named {name[:40]!r}")

    async def starting_with(self, prefix: str, *, limit: int) -> list[User]:
        if not is_username(prefix.ljust(2, "a")):
            return []
        return await self._where(users.c.id.startswith(prefix.lower(), autoescape=True), limit)

    async def bots_of(self, owner: User) -> list[User]:
        return await self._where(users.c.owner == owner.id, None)

    async def member(self, user: User) -> Member | None:
        """Their line on the club's roster."""
        return await self._members.get(user.id)

    async def members(self) -> list[Member]:
        return list((await self._database.read(load_members)).values())

    async def rating(self, name: str, speed: Speed) -> Rating:
        """As of now. Someone unknown has a newcomer's."""
        perfs = await self._perfs.get(name.lower()) if is_username(name) else None
        return perfs[speed].rating_at(self._now_ms()) if perfs else Rating()

    async def perfs(self, user_ids: Sequence[str]) -> dict[str, dict[Speed, Perf]]:
        """Each user's record at each speed, with the deviation as of now."""
        stored = await self._database.read(partial(load_perfs, user_ids=user_ids))
        now_ms = self._now_ms()
        return {
            user_id: {s: Perf(perf.rating_at(now_ms), perf.games) for s, perf in perfs.items()}
            for user_id, perfs in stored.items()
        }

    async def progress(self, user_ids: Sequence[str]) -> dict[tuple[str, Speed], int]:
        """The recent change in each rating that a game has moved, by user and speed."""
        return await self._database.read(partial(load_progress, user_ids=user_ids))

    async def create(
        self,
        name: str,
        *,
        password: str | None = None,
        bot: bool = False,
        admin: bool = False,
        rating: int | None = None,
        owner: str | None = None,
        display_name: str | None = None,
    ) -> User:
        new = NewUser(name, bot, admin, rating, owner, display_name)
        hashed = None if password is None else await hash_password(password)
        made = await self._database.write(lambda c: insert_users(c, [new], self._now_ms(), hashed))
        return made[0]

    async def enrol(self, new: Sequence[NewUser]) -> list[Enrolled]:
        """Make all of these accounts, or none."""

        def work(connection: Connection) -> list[Enrolled]:
            now_ms = self._now_ms()
            made = insert_users(connection, new, now_ms)
            ids = [user.id for user in made]
            tokens = issue(connection, Kind.TOKEN, ids, now_ms, description="First token")
            paths = [SIGN_IN_PATH + secret for secret in issue(connection, Kind.LINK, ids, now_ms)]
            return [Enrolled(*parts) for parts in zip(made, tokens, paths, strict=True)]

        return await self._database.write(work)

    async def sign_up(self, name: str, password: str, *, address: str) -> User:
        self._admit(name, address)
        return await self.create(name, password=password)

    async def create_bot(self, name: str, owner: User, *, address: str) -> tuple[User, str]:
        """A bot that `owner` runs, and its token."""
        self._admit(name, address)
        if owner.bot:
            raise Refused("A bot cannot own bots")
        if len(await self.bots_of(owner)) >= MAX_BOTS and not owner.admin:
            raise TooMany(f"An account has at most {MAX_BOTS} bots")
        bot = await self.create(name, bot=True, owner=owner.id)
        secret, _ = await self.tokens.create(bot, BOT_SCOPES)
        return bot, secret

    async def become_bot(self, user: User) -> None:
        def work(connection: Connection) -> None:
            if count_games(connection, user.id, include_private=True).all:
                raise Refused("An account that has played a game cannot become a bot")
            connection.execute(update(users).where(users.c.id == user.id).values(bot=True))

        if not user.bot:
            await self.access.change(user.id, work)

    async def trust(self, user: User, *, trusted: bool) -> None:
        if trusted and user.bot:
            raise Refused("A bot cannot be an arbiter", code="botArbiter")
        statement = update(users).where(users.c.id == user.id).values(arbiter=trusted)
        await self.access.change(user.id, lambda connection: connection.execute(statement).close())

    async def first_admin_path(self) -> str | None:
        """A one-time link that signs in as the admin, while no admin has ever signed in."""
        return await self.sessions.first_admin_link()

    def _admit(self, name: str, address: str) -> None:
        if name.lower() in RESERVED_NAMES:
            raise Refused(f"The username {name} is reserved", code="usernameTaken")
        self._sign_ups.count(address)

    async def _where(self, condition: ColumnElement[bool], limit: int | None) -> list[User]:
        query = select(*USER_COLUMNS).where(condition).order_by(users.c.id).limit(limit)
        return await self._database.read(lambda c: [user_from(row) for row in c.execute(query)])
