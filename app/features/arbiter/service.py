"""An arbiter's rulings. Each is one write, and only a trusted arbiter's word moves a rating."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from app.engine.cluster.time import ServerTime
from app.engine.log.logs import Logs, Note
from app.engine.log.replica import LiveTournament
from app.engine.play.games import Games
from app.engine.tournament.hosted import LiveTournaments, until
from app.engine.tournament.reopening import Reopening
from app.features.accounts.service import Accounts
from app.features.arbiter import views
from app.features.arbiter.schemas import BoardMoves, Rulings
from app.features.tournaments import policy
from app.features.tournaments.documents import document
from app.features.tournaments.service import Finder, spelling
from app.features.tournaments.sight import Sight
from app.platform.errors import Forbidden, NotFound, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.redis.resends import Attempt
from app.transport.steps import Steps, gathered
from app.transport.wire import text
from arena.tournament import control
from arena.tournament.events import Fact, Ruled, TimeGranted
from arena.tournament.fixtures import hall
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict
from clocks.color import Color

_RATING_PATIENCE_S = 2


class Arbiter:
    def __init__(
        self,
        finder: Finder,
        tournaments: LiveTournaments,
        reopening: Reopening,
        games: Games,
        logs: Logs,
        accounts: Accounts,
        time: ServerTime,
    ) -> None:
        self._finder, self._tournaments, self._reopening = finder, tournaments, reopening
        self._games, self._logs, self._accounts, self._time = games, logs, accounts, time

    async def rulings(self, caller: Caller | None, id: str) -> bytes:
        tournament = (await self._finder.visible(caller, id)).state

        def make() -> Steps[str]:
            found = yield from gathered(views.ruling(tournament, f) for f in tournament.rulings[:])
            return text(Rulings(found))

        return await document(tournament, Sight(), "rulings", make)

    async def rule(
        self,
        caller: Caller,
        id: str,
        target: str,
        verdict: Verdict,
        reason: str,
        attempt: Attempt,
        *,
        pgn: str = "",
    ) -> None:
        """`target` is a game's id or a board's slot."""
        live, own = await self._finder.organised(caller, id), await self.own_accounts(caller)

        def command(tournament: Tournament, now_ms: int) -> list[Fact]:
            ruled = control.rule(
                tournament, target, verdict, now_ms, by=caller.user.name, reason=reason
            )
            moves = (
                hall.attach(tournament, target, pgn, verdict, now_ms, by=ruled.by) if pgn else []
            )
            if pgn and ruled.was is verdict:
                return moves
            # In a hall nobody else could enter the organiser's own result.
            if not (tournament.settings.over_the_board and ruled.was is None):
                refuse_own_game(caller, own, (ruled.white, ruled.black))
            return [replace(ruled, trusted=caller.is_trusted), *moves]

        await until_rated(await self._reopening.overrule(live, command, attempt))

    async def clear(
        self, caller: Caller, id: str, slot: str, reason: str, attempt: Attempt
    ) -> None:
        live, own = await self._finder.organised(caller, id), await self.own_accounts(caller)

        def command(tournament: Tournament, now_ms: int) -> list[Fact]:
            seats = hall.board(tournament, slot).slot
            refuse_own_game(caller, own, (seats.white, seats.black))
            return hall.clear(tournament, slot, now_ms, by=caller.user.name, reason=reason)

        await until_rated(await self._reopening.overrule(live, command, attempt))

    async def attach(self, caller: Caller, id: str, slot: str, pgn: str, attempt: Attempt) -> None:
        live, by = await self._finder.organised(caller, id), caller.user.name
        await self._reopening.overrule(
            live, lambda t, now_ms: hall.attach(t, slot, pgn, None, now_ms, by=by), attempt
        )

    async def moves(self, caller: Caller | None, id: str, slot: str) -> BoardMoves:
        fixture = hall.board((await self._finder.visible(caller, id)).state, slot)
        return views.moves(fixture)

    async def remove(
        self, caller: Caller, id: str, name: str, reason: str, attempt: Attempt
    ) -> None:
        live, own = await self._finder.organised(caller, id), await self.own_accounts(caller)

        def command(tournament: Tournament, now_ms: int) -> list[Fact]:
            player, by, trusted = spelling(tournament, name), caller.user.name, caller.is_trusted
            refuse_own_game(caller, own, affected_by_removal(tournament, player))
            return control.remove(tournament, player, now_ms, by=by, reason=reason, trusted=trusted)

        await self._reopening.overrule(live, command, attempt)

    async def add_time(
        self,
        caller: Caller,
        id: str,
        game: str,
        color: Color,
        added_ms: int,
        reason: str,
        attempt: Attempt,
    ) -> None:
        live = await self._finder.organised(caller, id)
        if (record := live.state.games.get(game)) is None:
            raise NotFound("This tournament has no such game", code="noSuchGame.inTournament")
        players = (record.created.white.name, record.created.black.name)
        refuse_own_game(caller, await self.own_accounts(caller), players)
        played = await self._games.get(game)
        if await self._tournaments.is_done(live, attempt):
            await self._logs.catch_up(played)
            return
        now_ms = self._time.now_ms()
        await self._games.submit(
            played,
            now_ms,
            lambda state: state.add_time(color, added_ms, now_ms, trusted=caller.is_trusted),
            Note(attempt.id, TimeGranted(game, color, added_ms, caller.user.name, reason, now_ms)),
        )

    async def own_accounts(self, caller: Caller) -> dict[str, User]:
        """By name. A trusted arbiter's do not matter, so their rulings need no database."""
        bots = [] if caller.is_trusted else await self._accounts.bots_of(caller.user)
        return {user.name: user for user in (caller.user, *bots)}


async def until_rated(live: LiveTournament) -> None:
    """So that the caller's next read shows the ratings. If SQL is away they follow later."""
    with suppress(TimeoutError, Unavailable):
        await asyncio.wait_for(until(live, lambda t: not t.rated.is_due), _RATING_PATIENCE_S)


def affected_by_removal(tournament: Tournament, name: str) -> set[str]:
    """The player's opponents so far. After the finish, everyone whose place it could change."""
    if tournament.first_finished_ms is not None:
        return tournament.entrants.keys() - {name}
    entrant = tournament.entrants.get(name) or tournament.former[name]
    games = entrant.games
    boards = [(r.white, r.black) for r in tournament.rulings if isinstance(r, Ruled)]
    playing = {name} if entrant.playing else set()
    met = {each for board in boards if name in board for each in board} - {name}
    return playing | met | {record.opponent_of(name).name for record in games}


def refuse_own_game(caller: Caller, own: dict[str, User], players: Iterable[str]) -> None:
    if not policy.may_rule_on(caller, [own[name] for name in players if name in own]):
        raise Forbidden("This is your own game, so only an admin can rule on it", code="ownGame")
