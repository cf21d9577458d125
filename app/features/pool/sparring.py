"""A casual game against a house bot, for when nobody comes."""

import secrets
from itertools import chain, count

from app.engine.tournament.hosted import LiveChallenges
from app.features.accounts.service import Accounts
from app.features.challenges.service import Challenges
from app.features.entries.cards import player_of
from app.features.house_bots.accounts import house_account
from app.features.house_bots.levels import LEVELS, Level, level_of
from app.features.house_bots.service import MOST_AT_ONCE
from app.features.pool.service import Pool
from app.platform.errors import TooMany
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.redis.resends import Attempt
from arena.challenge import Answer, Challenged
from arena.game.perf_type import PerfType
from arena.game.start import Setup
from clocks.color import Color
from clocks.time_control import TimeControl


class Sparring:
    def __init__(
        self, pool: Pool, challenges: Challenges, live: LiveChallenges, accounts: Accounts
    ) -> None:
        self._pool, self._challenges, self._live, self._accounts = pool, challenges, live, accounts

    async def start(
        self,
        caller: Caller,
        control: TimeControl,
        setup: Setup,
        attempt: Attempt,
        *,
        color: Color | None,
        level: Level | None,
    ) -> str:
        """Gives the game's id. With no level, it is the one nearest to the caller's rating."""
        self._pool.require_person(caller)
        self.require_room()
        perf_type = PerfType.of(control, setup.variant)
        player = await player_of(self._accounts, caller.user, perf_type)
        level = level or min(LEVELS, key=lambda each: abs(each.rating - player.rating))
        bot = await player_of(self._accounts, await self._bot(level), perf_type)
        terms = Challenged(player, bot, color or secrets.choice(list(Color)), by_lot=not color)
        challenge = await self._challenges.arrange(terms, control, False, setup, attempt=attempt)
        challenge.require_answer(Answer.ACCEPTED)
        return challenge.game_id

    def require_room(self) -> None:
        in_play = [each for each in self._live.listed() if each.in_play]
        if sum(any(map(level_of, each.players)) for each in in_play) >= MOST_AT_ONCE:
            raise TooMany("The house bots are all busy; try again later", code="houseBotsBusy")

    async def _bot(self, level: Level) -> User:
        """Number 0 is never hired for a tournament, and plays any number of games at once."""
        for serial in chain([0], count(1000)):
            if bot := await house_account(self._accounts, level.name(serial), level.rating):
                return bot
        raise AssertionError
