"""Starting a review, and reading what it has found so far."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import msgspec

from app.engine.archive.archive import Archive
from app.engine.cluster.time import ServerTime
from app.engine.log import codec
from app.features.review import schemas, store
from app.features.review.reviewer import Reviewer
from app.features.tournaments import policy
from app.features.tournaments.service import Finder
from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from app.platform.sql.database import Database
from arena.errors import Refused
from arena.game.game import Game
from arena.review.moves import Judged, Tally
from arena.review.unusual import Figure, evidence
from arena.tournament.tournament import Tournament
from clocks.color import Color

#: Of one player, the latest.
_MOST_GAMES = 100


class Reviews:
    def __init__(
        self,
        finder: Finder,
        database: Database,
        archive: Archive,
        reviewer: Reviewer,
        time: ServerTime,
    ) -> None:
        self._finder, self._database, self._archive = finder, database, archive
        self._reviewer, self._time = reviewer, time

    async def start(self, caller: Caller, id: str) -> schemas.Review:
        tournament = await self._open(caller, id)
        if policy.may_organise(caller, tournament):
            await self._finder.organised(caller, id)
        else:
            caller.require_moderator()
        if not self._reviewer.engine:
            raise Refused(
                "This server has no Stockfish. Its operator can install it (on Debian or Ubuntu:"
                " sudo apt install stockfish), or name its file in FLAMBEAU_STOCKFISH",
                code="noEngine",
            )
        trusted, now_ms = caller.is_trusted or caller.is_moderator, self._time.now_ms()
        ended = len(tournament.ended_games)
        await self._database.write(
            lambda c: store.ask(c, id, ended, trusted=trusted, now_ms=now_ms)
        )
        self._reviewer.wake()
        return await self.get(caller, id)

    async def get(self, caller: Caller, id: str) -> schemas.Review:
        tournament = await self._open(caller, id)
        # In this order, so that one that is done has all its games.
        review = await self._database.read(partial(store.find, id=id))
        rows = await self._database.read(partial(store.tallies, id=id))
        return schemas.Review(
            is_started=review is not None,
            is_done=bool(review and review.state == store.State.DONE),
            has_failed=bool(review and review.state == store.State.FAILED),
            nb_games=len(tournament.ended_games),
            nb_reviewed=len(rows) // 2,
            players=await asyncio.to_thread(_players, tournament, rows),
        )

    async def games(self, caller: Caller, id: str, name: str) -> schemas.ReviewedGames:
        tournament = await self._open(caller, id)
        colors = {
            record.created.id: color
            for record in tournament.ended_games
            for color in Color
            if record.created.player(color).name.lower() == name.lower()
        }
        ids = list(colors)[-_MOST_GAMES:]
        sides = await self._database.read(partial(store.sides_of, ids=ids))
        found = [
            await asyncio.to_thread(_game, stored.log, colors[stored.id], side.moves)
            for stored in await self._archive.games(ids)
            if (side := sides.get((stored.id, colors[stored.id])))
        ]
        return schemas.ReviewedGames(found)

    async def _open(self, caller: Caller, id: str) -> Tournament:
        tournament = (await self._finder.visible(caller, id)).state
        if not (policy.may_see_desk(caller, tournament) or policy.may_moderate(caller)):
            raise Forbidden("Only the organiser may do this", code="notOrganiser")
        return tournament


def _players(
    tournament: Tournament, rows: Sequence[tuple[str, str, str]]
) -> list[schemas.ReviewedPlayer]:
    """A cheat's rating soars, so each is held to the one that they came with."""
    ratings: dict[str, int] = {}
    games: dict[str, list[Tally]] = defaultdict(list)
    for game, color, tally in rows:
        if record := tournament.games.get(game):
            player = record.created.player(Color(color))
            ratings.setdefault(player.name, player.rating)
            games[player.name].append(msgspec.json.decode(tally, type=Tally))
    players = [
        schemas.ReviewedPlayer(
            name,
            ratings[name],
            len(games[name]),
            round(found.unusualness, 2),
            name in tournament.cheats.found,
            *map(_figure, (found.accuracy, found.agreement, found.time_spread, found.left_tab)),
        )
        for name, found in evidence({name: (ratings[name], games[name]) for name in games}).items()
    ]
    return sorted(players, key=lambda player: (-player.unusualness, player.name))


def _figure(figure: Figure | None) -> schemas.ReviewFigure | None:
    if figure is None:
        return None
    value, expected, excess = (round(x, 2) for x in (figure.value, figure.expected, figure.excess))
    return schemas.ReviewFigure(value, expected, figure.moves, excess)


def _game(log: bytes, color: Color, stored: str) -> schemas.ReviewedGame:
    game = Game.replay(map(codec.decode, codec.unpack(log)))
    judged = {move.ply: move for move in msgspec.json.decode(stored, type=list[Judged])}
    board, moves = game.created.start.board(), []
    for ply, uci in enumerate(game.moves, 1):
        played = board.parse_uci(uci)
        if own := judged.get(ply):
            label = f"{board.fullmove_number}{'.' if board.turn else '…'} {board.san(played)}"
            best = board.san(board.parse_uci(own.best)) if own.best else ""
            figures = own.accuracy, own.agrees, own.think_ms, own.left_tab
            moves.append(schemas.ReviewedMove(ply, label, best, *figures))
        board.push(played)
    opponent = game.created.player(color.other).name
    return schemas.ReviewedGame(game.created.id, color, opponent, moves)
