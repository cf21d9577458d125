"""Runs the house bots' process, on the one node that holds the lease and only while needed.

Nothing is stored for this: who should be playing is read from the tournaments' own entrants.
"""

import asyncio
import logging
import os
import sys
from contextlib import suppress

import msgspec

from app.engine.cluster.lease import Lease
from app.engine.log.replica import LiveChallenge, LiveTournament
from app.engine.tournament.hosted import LiveChallenges, LiveTournaments
from app.features.accounts.service import Accounts
from app.features.house_bots.levels import level_of
from app.features.house_bots.player.bot_pool import Duty
from app.platform.errors import Unavailable
from app.platform.identity.scopes import BOT_SCOPES
from app.platform.redis.store import Store
from app.platform.settings import Settings
from app.platform.tasks import Duties, repeat
from arena.tournament.events import Joined, TournamentEvent

log = logging.getLogger(__name__)

_TICK_S = 0.2
_RESTART_S = 1


class BotProcess:
    def __init__(
        self,
        tournaments: LiveTournaments,
        challenges: LiveChallenges,
        accounts: Accounts,
        store: Store,
        settings: Settings,
        duties: Duties,
    ) -> None:
        self._tournaments, self._accounts = tournaments, accounts
        self._store, self._settings = store, settings
        #: By tournament, the bots who have entered under a name like a house bot's.
        self._entered: dict[str, set[str]] = {}
        self._is_house: dict[str, bool] = {}
        #: The challenges that have a player with such a name.
        self._sparring: set[str] = set()
        tournaments.on_follow.append(self._follow)
        challenges.on_follow.append(self._follow_challenge)
        self._challenges = challenges
        duties.spawn(repeat(self._compete, _TICK_S))

    async def engaged(self) -> dict[str, str]:
        """Each house bot that is in a live event, or still playing in one, and that event."""
        engaged: dict[str, str] = {}
        for tournament, names in list(self._entered.items()):
            live = self._tournaments.live.get(tournament)
            if live is None:
                self._entered.pop(tournament, None)
                continue
            for name in list(names):
                entrant = live.state.entrants.get(name)
                is_needed = entrant and (entrant.playing or not live.state.finished)
                if is_needed and await self._belongs_to_the_house(name):
                    engaged[name] = tournament
        return engaged

    async def _on_duty(self) -> dict[str, str | None]:
        """As `engaged`, with those who only have the games of challenges to play."""
        sparring: dict[str, str | None] = {}
        for id in list(self._sparring):
            if not (live := self._challenges.live.get(id)):
                self._sparring.discard(id)
                continue
            for name in live.state.players:
                if level_of(name) and await self._belongs_to_the_house(name):
                    sparring[name] = None
        return sparring | await self.engaged()

    def _follow_challenge(self, live: LiveChallenge) -> None:
        if any(map(level_of, live.state.players)):
            self._sparring.add(live.id)

    def _follow(self, live: LiveTournament) -> None:
        for entrant in live.state.entrants.values():
            self._note(live, entrant.name)
        live.listen(self._changed)

    def _changed(self, live: LiveTournament, event: TournamentEvent) -> None:
        if isinstance(event, Joined):
            self._note(live, event.player.name)

    def _note(self, live: LiveTournament, name: str) -> None:
        if level_of(name):
            self._entered.setdefault(live.id, set()).add(name)

    async def _belongs_to_the_house(self, name: str) -> bool:
        if name not in self._is_house:
            user = await self._accounts.find(name)
            self._is_house[name] = user is not None and user.is_house
        return self._is_house[name]

    async def _compete(self) -> None:
        if await self._on_duty():
            await Lease(self._store, "house").hold(self._run)

    async def _run(self) -> None:
        process = await _start_process(self._settings.local_url)
        assert process.stdin
        duties: dict[str, Duty] = {}
        try:
            while process.returncode is None:
                with suppress(Unavailable):
                    if not (engaged := await self._on_duty()):
                        return
                    if engaged != {name: duty.tournament for name, duty in duties.items()}:
                        duties = {
                            name: await self._duty(name, tournament, duties.get(name))
                            for name, tournament in engaged.items()
                        }
                        if not process.stdin.is_closing():
                            process.stdin.write(msgspec.json.encode([*duties.values()]) + b"\n")
                await asyncio.sleep(_TICK_S)
        finally:
            process.stdin.close()
        log.warning("The house bots stopped with status %s, and start again", process.returncode)
        await asyncio.sleep(_RESTART_S)

    async def _duty(self, name: str, tournament: str | None, earlier: Duty | None) -> Duty:
        if earlier:
            return msgspec.structs.replace(earlier, tournament=tournament)
        accounts, level = self._accounts, level_of(name)
        assert level
        token = await accounts.tokens.replace(await accounts.get(name), BOT_SCOPES)
        return Duty(name, level.number, token, tournament)


async def _start_process(url: str) -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.player", url),
        stdin=asyncio.subprocess.PIPE,
        # Our own import path, and not the working folder, which may hold another `app`.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
