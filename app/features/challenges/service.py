"""Making and answering challenges. A challenge's public id is that of its game."""

import secrets
from collections.abc import Callable, Sequence

from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveChallenge
from app.engine.play.games import Games
from app.engine.tournament.hosted import LiveChallenges, until
from app.engine.tournament.hosts import Hosts
from app.features.accounts.service import Accounts
from app.features.community.service import Community
from app.features.entries.cards import player_of
from app.platform.errors import NotFound, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import PLAY_SCOPES
from app.platform.identity.user import User
from app.platform.limits import MAX_OPEN_CHALLENGES, Places
from app.platform.redis.resends import Attempt
from arena.challenge import Answer, Answered, Challenge, Challenged, Opened, Proposed
from arena.errors import Refused, bad
from arena.game.events import Player
from arena.game.perf_type import PerfType
from arena.game.start import USUAL_SETUP, Setup
from arena.tournament import ids
from arena.tournament.events import Fact, Finished, TournamentEvent
from clocks.color import WHITE, Color
from clocks.time_control import TimeControl

#: Longer than in an arena: the challenger may not be looking when the answer comes.
FIRST_MOVE_MS = 30_000
_DAY_MS = 24 * 3_600_000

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
        user, opponent = caller.user, await self.opponent(caller, opponent_name)
        if opponent.is_house:
            raise Refused("A house bot cannot be challenged by name", code="houseBot")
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

        return await self.propose(caller, control, rated, setup, [terms], attempt)

    def require_challenger(self, caller: Caller) -> None:
        caller.require(*_WRITE_SCOPES)
        self._community.require_challenges(caller)

    def require_free(self, *names: str) -> None:
        for name in names:
            if name in self._hosts.playing:
                raise Refused("{name} has a game in play", code="playing.challenge", name=name)

    async def opponent(self, caller: Caller, name: str) -> User:
        """Someone whom the caller may ask for a game."""
        self.require_challenger(caller)
        opponent = await self._accounts.get(name)
        if opponent.id == caller.user.id:
            raise Refused("You cannot challenge yourself", code="challengeSelf")
        self._accounts.require_active(opponent)
        if caller.is_kept_from(opponent.id):
            raise Refused("You cannot challenge {name}", code="blocked", name=opponent.name)
        return opponent

    async def propose(
        self,
        caller: Caller,
        control: TimeControl,
        rated: bool,
        setup: Setup,
        facts: Sequence[Fact],
        attempt: Attempt,
    ) -> Challenge:
        """Store a challenge that waits for an answer."""
        name = caller.user.name
        made = sum(c.creator == name and c.answer is None for c in self._challenges.listed())
        with self._creating.hold(name, besides=made):
            return (await self._store(name, control, rated, setup, facts, attempt)).state

    async def arrange(
        self,
        terms: Challenged,
        control: TimeControl,
        rated: bool,
        setup: Setup,
        more: Sequence[Fact] = (),
        attempt: Attempt | None = None,
    ) -> Challenge:
        """Start a game that both sides want already. It has none if one of them proves busy."""
        facts = [terms, *more, Answered(Answer.ACCEPTED, self._time.now_ms())]
        live = await self._store(terms.challenger.name, control, rated, setup, facts, attempt)
        await until(live, _is_decided)
        return live.state

    async def create_open(
        self,
        caller: Caller,
        control: TimeControl,
        attempt: Attempt,
        *,
        rated: bool,
        setup: Setup,
        users: Sequence[str],
        description: str,
        expires_ms: int | None,
    ) -> Challenge:
        self.require_challenger(caller)
        self._community.require_clean(name=description)
        now_ms = self._time.now_ms()
        if expires_ms is not None and not now_ms < expires_ms <= now_ms + 14 * _DAY_MS:
            raise bad("expiresAt", "choose a time in the next two weeks", code="badField.twoWeeks")
        named = tuple([(await self._accounts.get(name)).id for name in users])
        opened = Opened(expires_ms or now_ms + _DAY_MS, named, description)
        rated = rated and not setup.book
        return await self.propose(caller, control, rated, setup, [opened], attempt)

    async def get_open(self, id: str) -> Challenge:
        """Whoever has its link may see it."""
        live = await self._find(id)
        if not (live and live.state.opened):
            raise NotFound("No such challenge", code="noSuchChallenge")
        await self._challenges.catch_up(live)
        return live.state

    async def accept(self, caller: Caller, id: str, color: Color | None = None) -> None:
        """Returns once the game has begun, or the first player of an open challenge is seated."""
        caller.require(*_WRITE_SCOPES)
        if (live := await self._find(id)) and live.state.opened:
            await self._sit(caller, live, color)
            if not (challenge := live.state).terms:
                return
            await until(live, _is_decided)
        elif color:
            raise bad("color", "only an open challenge has a choice", code="badField.openColor")
        else:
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

    async def _store(
        self,
        name: str,
        control: TimeControl,
        rated: bool,
        setup: Setup,
        facts: Sequence[Fact],
        attempt: Attempt | None,
    ) -> LiveChallenge:
        def opening(id: str, now_ms: int) -> list[Fact]:
            return [Proposed(id, name, control, rated, FIRST_MOVE_MS, now_ms, setup), *facts]

        if live := await self._challenges.find(await self._hosts.create(opening, attempt)):
            return live
        raise Unavailable

    async def _sit(self, caller: Caller, live: LiveChallenge, color: Color | None) -> None:
        self.require_challenger(caller)
        await self._challenges.catch_up(live)
        proposed, first = live.state.proposed, live.state.first
        if first and first.player.name != caller.user.name:
            await self.opponent(caller, first.player.name)
        perf_type = PerfType.of(proposed.time_control, proposed.setup.variant)
        player = await player_of(self._accounts, caller.user, perf_type)

        def sit(challenge: Challenge, now_ms: int) -> list[Fact]:
            facts = challenge.sit(player, color, secrets.choice(list(Color)), now_ms)
            if facts and challenge.first:
                both: tuple[Player, Player] = (challenge.first.player, player)
                if caller.is_kept_from((name := both[0].name).lower()):
                    raise Refused("You cannot challenge {name}", code="blocked", name=name)
                self.require_free(*(each.name for each in both if not each.bot))
            return facts

        await self._challenges.submit(live, sit)

    async def _find(self, id: str) -> LiveChallenge | None:
        live = await self._challenges.find(ids.tournament_of(id))
        return live if live and live.state.game_id == id else None

    async def _own(self, caller: Caller, id: str) -> LiveChallenge:
        live, name = await self._find(id), caller.user.name
        if live and (name in live.state.players or (live.state.opened and not live.state.terms)):
            return live
        raise NotFound("No such challenge", code="noSuchChallenge")

    async def _reply(self, caller: Caller, id: str, answer: Answer, reason: str = "") -> Challenge:
        """Returns once the first answer, which may be another, has taken effect."""
        caller.require(*_WRITE_SCOPES)
        live = await self._own(caller, id)

        def reply(challenge: Challenge, now_ms: int) -> list[Fact]:
            facts = challenge.reply(caller.user.name, answer, now_ms, reason)
            if facts and answer is Answer.ACCEPTED:
                self.require_free(*challenge.people)
            return facts

        await self._challenges.submit(live, reply)
        await until(live, _is_decided)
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


def _is_decided(challenge: Challenge) -> bool:
    return bool(challenge.games or challenge.finished)
