"""Making and answering challenges. A challenge's public id is that of its game."""

import secrets
from collections.abc import Callable

from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveChallenge
from app.engine.play.games import Games
from app.engine.tournament.hosted import LiveChallenges, until
from app.engine.tournament.hosts import Hosts
from app.features.accounts.service import Accounts
from app.features.community.service import Community
from app.features.entries.cards import player_of
from app.platform.errors import NotFound
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import PLAY_SCOPES
from app.platform.limits import MAX_OPEN_CHALLENGES, Places
from app.platform.redis.resends import Attempt
from arena.challenge import Answer, Challenge, Challenged, Proposed
from arena.errors import Refused
from arena.game.perf_type import PerfType
from arena.game.start import USUAL_SETUP, Setup
from arena.tournament import ids
from arena.tournament.events import Fact, Finished, TournamentEvent
from clocks.color import WHITE, Color
from clocks.time_control import TimeControl

#: Longer than in an arena: the challenger may not be looking when the answer comes.
FIRST_MOVE_MS = 30_000

_WRITE_SCOPES = ("challenge:write", *PLAY_SCOPES)
_READ_SCOPES = ("challenge:read", *_WRITE_SCOPES)


class Challenges:
    def __init__(
        self,
        challenges: LiveChallenges,
        hosts: Hosts,
        games: Games,
        accounts: Accounts,
        time: ServerTime,
        community: Community,
    ) -> None:
        self._community = community
        self._challenges, self._hosts, self._games = challenges, hosts, games
        self._accounts, self._time = accounts, time
        self._creating = Places(
            MAX_OPEN_CHALLENGES,
            "You have {limit} challenges open already",
            code="tooManyChallenges",
        )
        #: Each is called when one is made, declined or canceled. An accepted one's game starts.
        self.listeners: list[Callable[[Challenge], None]] = []
        challenges.on_follow.append(self._follow)

    def open_for(self, name: str) -> list[Challenge]:
        """Those that `name` has made or been sent, oldest first."""
        listed = self._challenges.listed()
        return [each for each in listed if each.answer is None and name in each.players]

    def listed(self, caller: Caller) -> list[Challenge]:
        caller.require(*_READ_SCOPES)
        return self.open_for(caller.user.name)

    async def get(self, caller: Caller, id: str) -> Challenge:
        caller.require(*_READ_SCOPES)
        live = await self._own(caller, id)
        await self._challenges.catch_up(live)
        return live.state

    async def create(
        self,
        caller: Caller,
        opponent_name: str,
        control: TimeControl,
        attempt: Attempt,
        *,
        color: Color | None,
        rated: bool,
        setup: Setup = USUAL_SETUP,
        opponent_control: TimeControl | None = None,
    ) -> Challenge:
        """`control` and `color` are the challenger's. With no colour, it is drawn by lot."""
        caller.require(*_WRITE_SCOPES)
        self._community.require_challenges(caller)
        user, opponent = caller.user, await self._accounts.get(opponent_name)
        if opponent.id == user.id:
            raise Refused("You cannot challenge yourself", code="challengeSelf")
        self._accounts.require_active(opponent)
        if caller.is_kept_from(opponent.id):
            raise Refused("You cannot challenge {name}", code="blocked", name=opponent.name)
        if opponent.is_house:
            raise Refused("A house bot plays only in tournaments", code="houseBot")
        own_color, theirs = color or secrets.choice(list(Color)), opponent_control or control
        control = TimeControl.at_odds(
            *(control, theirs) if own_color is WHITE else (theirs, control)
        )
        rated = rated and not (setup.book or control.black_odds)
        perf_type = PerfType.of(control, setup.variant)
        terms = Challenged(
            await player_of(self._accounts, user, perf_type),
            await player_of(self._accounts, opponent, perf_type),
            own_color,
            by_lot=color is None,
        )

        def opening(id: str, now_ms: int) -> list[Fact]:
            return [Proposed(id, user.name, control, rated, FIRST_MOVE_MS, now_ms, setup), terms]

        made = sum(each.creator == user.name for each in self.open_for(user.name))
        with self._creating.hold(user.name, besides=made):
            id = await self._hosts.create(opening, attempt)
        return (await self._own(caller, ids.game_id(id, 0))).state

    async def accept(self, caller: Caller, id: str) -> None:
        """Returns once the game has begun."""
        challenge = await self._reply(caller, id, Answer.ACCEPTED)
        challenge.require_answer(Answer.ACCEPTED)
        if challenge.ended_games:
            raise Refused("This challenge's game is over", code="challengeClosed.gameOver")

    async def decline(self, caller: Caller, id: str, reason: str) -> None:
        (await self._reply(caller, id, Answer.DECLINED, reason)).require_answer(Answer.DECLINED)

    async def cancel(self, caller: Caller, id: str) -> None:
        """If it has been accepted, this aborts its game while the rules still allow."""
        challenge = await self._reply(caller, id, Answer.CANCELED)
        if challenge.games:
            name, now_ms = caller.user.name, self._time.now_ms()
            await self._games.play(id, name, now_ms, lambda game, color: game.abort(color, now_ms))
        else:
            challenge.require_answer(Answer.CANCELED)

    async def _own(self, caller: Caller, id: str) -> LiveChallenge:
        live = await self._challenges.find(ids.tournament_of(id))
        if live and live.state.game_id == id and caller.user.name in live.state.players:
            return live
        raise NotFound("No such challenge", code="noSuchChallenge")

    async def _reply(self, caller: Caller, id: str, answer: Answer, reason: str = "") -> Challenge:
        """Returns once the first answer, which may be another, has taken effect."""
        caller.require(*_WRITE_SCOPES)
        live = await self._own(caller, id)

        def reply(challenge: Challenge, now_ms: int) -> list[Fact]:
            facts = challenge.reply(caller.user.name, answer, now_ms, reason)
            busy = [person for person in challenge.people if person in self._hosts.playing]
            if facts and busy and answer is Answer.ACCEPTED:
                raise Refused(
                    "{name} has a game in play; accept once it is over",
                    code="playing.challenge",
                    name=busy[0],
                )
            return facts

        await self._challenges.submit(live, reply)
        await until(live, lambda challenge: bool(challenge.games or challenge.finished))
        return live.state

    def _follow(self, live: LiveChallenge) -> None:
        live.listen(self._changed)
        if live.state.answer is None:
            self._announce(live.state)

    def _changed(self, live: LiveChallenge, event: TournamentEvent) -> None:
        if isinstance(event, Finished) and not live.state.games:
            self._announce(live.state)

    def _announce(self, challenge: Challenge) -> None:
        for listener in self.listeners:
            listener(challenge)
