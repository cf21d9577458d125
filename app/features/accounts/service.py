import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from app.engine.archive.games import count_games, load_progress
from app.engine.archive.ratings import Perf, load_perfs
from app.features.accounts.credentials import Kind, issue
from app.features.accounts.grants import Access
from app.features.accounts.passwords import hash_password
from app.features.accounts.sessions import SIGN_IN_PATH, Sessions
from app.features.accounts.tokens import Tokens
from app.features.accounts.users import (
    insert_users,
    load_bots,
    load_silenced,
    load_starting_with,
    load_users,
    no_such_user,
    update_user,
)
from app.platform.errors import NotFound, TooMany
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import BOT_SCOPES, MANAGE_ACCOUNT
from app.platform.identity.user import NewUser, User, is_username
from app.platform.limits import MAX_BOTS, SIGN_UPS_AN_HOUR
from app.platform.redis.store import Store
from app.platform.shared_limit import SharedLimit
from app.platform.sql.database import Database
from app.platform.sql.lookup import Lookup
from arena.errors import Refused
from arena.game.perf_type import PerfType
from arena.rating import Rating

RESERVED_NAMES = frozenset(
    {"admin", "administrator", "anonymous", "arbiter", "flambeau", "moderator"}
)
#: How the name starts that is left of a deleted account.
ANONYMOUS = "anonymous-"


def refuse_reserved(name: str) -> None:
    if name.lower() in RESERVED_NAMES or name.lower().startswith(ANONYMOUS):
        raise Refused("The username {name} is reserved", code="usernameTaken.reserved", name=name)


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
        store: Store | None = None,
        *,
        sign_ups_an_hour: int = SIGN_UPS_AN_HOUR,
        now_ms: Callable[[], int] = lambda: time.time_ns() // 1_000_000,
    ) -> None:
        self._database = database
        self._now_ms = now_ms
        self.access = Access(database, now_ms)
        self._users = Lookup(database, lambda c, ids: {u.id: u for u in load_users(c, ids)})
        self._perfs = Lookup(database, load_perfs)
        self._sign_ups = SharedLimit(
            "Too many sign-ups from this address; try again in {minutes} min",
            sign_ups_an_hour,
            3_600_000,
            now_ms,
            store,
            code="tooManyAttempts.signUp",
        )
        #: Each may refuse the caller a bot of that name.
        self.before_new_bot: list[Callable[[Caller, str], None]] = []
        self.tokens = Tokens(database, self.access, now_ms)
        self.sessions = Sessions(database, self.access, now_ms, store)

    async def find(self, name: str) -> User | None:
        return await self._users.get(name.lower()) if is_username(name) else None

    async def find_many(self, names: Sequence[str]) -> list[User]:
        return await self._database.read(partial(load_users, names=names))

    async def get(self, name: str) -> User:
        if user := await self.find(name):
            return user
        raise no_such_user(name)

    def require_active(self, user: User) -> None:
        """Before someone is entered, invited or challenged."""
        if user.is_barred(self._now_ms()):
            raise Refused("{name}'s account is closed", code="accountClosed", name=user.name)

    async def silenced(self, names: Collection[str]) -> set[str]:
        """The ids of those among them whom a moderator has muted, suspended or banned."""
        now_ms = self._now_ms()
        return await self._database.read(lambda c: load_silenced(c, names, now_ms))

    async def starting_with(self, prefix: str, *, limit: int) -> list[User]:
        if not is_username(prefix.ljust(2, "a")):
            return []
        return await self._database.read(lambda c: load_starting_with(c, prefix, limit))

    async def bots_of(self, owner: User) -> list[User]:
        return await self._database.read(lambda c: load_bots(c, owner.id))

    async def rating(self, name: str, perf_type: PerfType) -> Rating:
        """As of now. Someone unknown has a newcomer's."""
        return (await self.perf(name, perf_type)).rating_at(self._now_ms())

    async def perf(self, name: str, perf_type: PerfType) -> Perf:
        """As their last game left it."""
        perfs = await self._perfs.get(name.lower()) if is_username(name) else None
        return perfs[perf_type] if perfs else Perf(Rating())

    async def perfs(self, user_ids: Sequence[str]) -> dict[str, dict[PerfType, Perf]]:
        """Each user's record at each speed, with the deviation as of now."""
        stored = await self._database.read(partial(load_perfs, user_ids=user_ids))
        now_ms = self._now_ms()
        return {
            user_id: {s: Perf(perf.rating_at(now_ms), perf.games) for s, perf in perfs.items()}
            for user_id, perfs in stored.items()
        }

    async def progress(self, user_ids: Sequence[str]) -> dict[tuple[str, PerfType], int]:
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

    async def sign_up(
        self,
        name: str,
        password: str | None,
        *,
        address: str,
        then: Callable[[Connection, User], None] = lambda connection, user: None,
    ) -> tuple[User, str]:
        """A new account, and the secret of its first session. `then` may still refuse it."""
        await self._admit(name, address)
        new, hashed = NewUser(name), None if password is None else await hash_password(password)

        def work(connection: Connection) -> User:
            [user] = insert_users(connection, [new], self._now_ms(), hashed)
            then(connection, user)
            return user

        user = await self._database.write(work)
        return user, await self.sessions.open(user)

    async def create_bot(self, caller: Caller, name: str, *, address: str) -> tuple[User, str]:
        """A bot that the caller runs, and its token."""
        caller.require_all(BOT_SCOPES | {MANAGE_ACCOUNT})
        for check in self.before_new_bot:
            check(caller, name)
        await self._admit(name, address)
        owner = caller.user
        if owner.bot:
            raise Refused("A bot cannot own bots", code="botOwner")
        if len(await self.bots_of(owner)) >= MAX_BOTS and not owner.admin:
            raise TooMany("An account has at most {limit} bots", code="tooManyBots", limit=MAX_BOTS)
        bot = await self.create(name, bot=True, owner=owner.id)
        secret, _ = await self.tokens.create(Caller(bot), BOT_SCOPES)
        return bot, secret

    async def replace_bot_token(self, caller: Caller, name: str) -> tuple[User, str]:
        caller.require_all(BOT_SCOPES | {MANAGE_ACCOUNT})
        bot = await self.find(name)
        if bot is None or bot.owner != caller.user.id:
            raise NotFound("You have no bot of that name", code="notYourBot")
        return bot, await self.tokens.replace(bot, BOT_SCOPES)

    async def become_bot(self, caller: Caller) -> None:
        caller.require("bot:play")
        user = caller.user

        def work(connection: Connection) -> None:
            if count_games(connection, user.id, include_private=True).all:
                raise Refused(
                    "An account that has played a game cannot become a bot", code="hasPlayed"
                )
            update_user(connection, user.id, bot=True)

        if not user.bot:
            await self.access.change(user.id, work)

    async def sign_in_link(self, caller: Caller, name: str, *, reset: bool) -> tuple[User, str]:
        """The path of a one-time link. With `reset`, it is the only way in that the user keeps."""
        caller.require_admin()
        # The link signs in with every scope.
        caller.require_all()
        user = await self.get(name)
        return user, await (self.sessions.reset(user) if reset else self.sessions.link(user))

    async def first_admin_path(self) -> str | None:
        """A one-time link that signs in as the admin, while no admin has ever signed in."""
        return await self.sessions.first_admin_link()

    async def _admit(self, name: str, address: str) -> None:
        refuse_reserved(name)
        await self._sign_ups.count(address)
