"""A node's tournaments, and its challenges, each apart from the other."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, Generic

from app.engine.log.replica import LiveHost, LiveTournament, Replica
from app.engine.tournament.hosts import Command, H, Hosts
from app.platform.errors import NotFound, Unavailable
from app.platform.redis.resends import Attempt
from arena.challenge import Challenge
from arena.tournament.events import Created, Fact
from arena.tournament.settings import TournamentSettings
from arena.tournament.tournament import Tournament

_DIRECTOR_PATIENCE_S = 8


class Hosted(Generic[H]):
    def __init__(self, hosts: Hosts, kind: type[H]) -> None:
        self._hosts, self._kind = hosts, kind
        self.live: dict[str, Replica[H]] = {}
        #: Each is called with every one that this node starts to follow.
        self.on_follow: list[Callable[[Replica[H]], object]] = []
        hosts.on_follow.append(self._follow)
        hosts.on_retire.append(lambda live: self.live.pop(live.id, None))

    async def find(self, id: str) -> Replica[H] | None:
        live: Any = await self._hosts.find(id)
        return live if live and isinstance(live.state, self._kind) else None

    def listed(self) -> list[H]:
        """The live ones. Take them before you ask the archive, for which one may be leaving."""
        return [live.state for live in self.live.values()]

    async def submit(
        self, live: Replica[H], command: Command[H], attempt: Attempt | None = None
    ) -> None:
        await self._hosts.submit(live, command, attempt)

    async def is_done(self, live: Replica[H], attempt: Attempt | None) -> bool:
        return await self._hosts.is_done(live, attempt)

    async def catch_up(self, live: Replica[H]) -> None:
        await self._hosts.catch_up(live)

    def _follow(self, host: LiveHost) -> None:
        live: Any = host
        if isinstance(live.state, self._kind):
            self.live[live.id] = live
            for listener in self.on_follow:
                listener(live)


class LiveChallenges(Hosted[Challenge]):
    def __init__(self, hosts: Hosts) -> None:
        super().__init__(hosts, Challenge)


class LiveTournaments(Hosted[Tournament]):
    def __init__(self, hosts: Hosts) -> None:
        super().__init__(hosts, Tournament)

    async def get(self, id: str) -> LiveTournament:
        if live := await self.find(id):
            return live
        raise NotFound("No such tournament", code="noSuchTournament")

    async def create(
        self,
        creator: str,
        settings: TournamentSettings,
        facts: Sequence[Fact] = (),
        attempt: Attempt | None = None,
    ) -> LiveTournament:
        def opening(id: str, now_ms: int) -> list[Fact]:
            return [Created(id, creator, settings, now_ms), *facts]

        return await self.get(await self._hosts.create(opening, attempt))


async def until(live: Replica[H], is_done: Callable[[H], bool]) -> None:
    """Wait for the director to act on a fact, so that the caller's next read shows it."""
    try:
        async with asyncio.timeout(_DIRECTOR_PATIENCE_S):
            while not is_done(live.state):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    except TimeoutError:
        raise Unavailable("This is recorded, and will take effect in a moment") from None
