"""Who is about, and what they seek."""

from collections import Counter
from typing import Annotated

from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.features.accounts.service import Accounts
from app.features.games import views
from app.features.games.schemas import Clock
from app.features.pool.service import Pool
from app.features.profiles.service import Profiles
from app.platform.identity.caller import Caller
from app.transport.wire import Wire, doc

_LOOKED_AT = 100
_NAMED = 30
_FRESH_MS = 2_000


class Sought(Wire):
    clock: Clock
    rated: bool
    chess960: bool
    players: int


class Person(Wire):
    name: str
    playing: Annotated[bool, doc("In a game that you may see")]


class LobbyPage(Wire):
    nb_online: Annotated[int, doc("People. Above 100 connected accounts, bots may be counted")]
    online: Annotated[list[Person], doc("Up to 30 others, free ones first. None for a visitor")]
    pools: Annotated[list[Sought], doc("Those in which somebody else is waiting")]


class Lobby:
    def __init__(
        self,
        pool: Pool,
        presence: Presence,
        accounts: Accounts,
        profiles: Profiles,
        time: ServerTime,
    ) -> None:
        self._pool, self._presence, self._accounts = pool, presence, accounts
        self._profiles, self._time = profiles, time
        self._looked_ms, self._count = 0, 0
        self._people: list[str] = []

    async def page(self, caller: Caller | None) -> LobbyPage:
        def is_other(name: str) -> bool:
            return not caller or not (name == caller.user.name or caller.is_kept_from(name.lower()))

        await self._look()
        waiting = {(seek.terms, seek.player.name) for seek in self._pool.seeks()}
        sizes = Counter(terms for terms, name in waiting if is_other(name))
        people = [
            Person(name, bool(self._profiles.games_in_view(caller, name)))
            for name in filter(is_other, self._people)
        ]
        return LobbyPage(
            self._count,
            sorted(people, key=lambda each: each.playing)[:_NAMED] if caller else [],
            [
                Sought(views.clock(t.control), t.rated, t.chess960, n)
                for t, n in sizes.most_common(20)
            ],
        )

    async def _look(self) -> None:
        if (now_ms := self._time.now_ms()) >= self._looked_ms + _FRESH_MS:
            self._looked_ms, online = now_ms, list(self._presence.online())
            users = await self._accounts.find_many(online[:_LOOKED_AT])
            self._people = sorted((user.name for user in users if not user.bot), key=str.lower)
            self._count = len(online) - sum(user.bot for user in users)
