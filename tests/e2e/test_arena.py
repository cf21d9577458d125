"""A whole arena on real processes, from the first pairing to a recount and a restart."""

import asyncio
import json
from random import Random

import chess

from app.client import Connection, Player, Strategy
from app.client.scoreboard import Scoreboard
from tests.support.club import Club
from tests.support.servers import flambeau, wait_until
from tests.unit.arena.game.table import quiet_moves

QUIET = quiet_moves(40)


class Hasty(Strategy):
    """Plays some moves of a quiet game, then resigns or agrees a draw."""

    def __init__(self, seed):
        self.rng, self.frames = Random(seed), []

    def wants_berserk(self, game):
        return self.rng.random() < 0.25

    async def choose_move(self, game):
        await asyncio.sleep(0.03)
        ply = game.board.ply()
        if ply == len(QUIET) or (ply > 4 and self.rng.random() < 0.08):
            return None
        return chess.Move.from_uci(QUIET[ply])

    def hear(self, frame):
        self.frames.append(frame)

    def heard(self, type):
        return [frame for frame in self.frames if frame["type"] == type]


class Latecomer(Hasty):
    """Misses the first game."""

    async def choose_move(self, game):
        if not self.heard("gameEnd"):
            await asyncio.Future()
        return await super().choose_move(game)


class Dawdler(Hasty):
    """Sits on a move until the arena is over."""

    def __init__(self, seed):
        super().__init__(seed)
        self.is_over = asyncio.Event()

    async def choose_move(self, game):
        if game.board.ply() >= 2:
            await self.is_over.wait()
        return await super().choose_move(game)

    def hear(self, frame):
        super().hear(frame)
        if frame["type"] == "tournamentEnd":
            self.is_over.set()


async def spectate(board):
    return [[(row["name"], row["score"]) for row in board.players] async for _ in board.changes()]


def results(person, tournament):
    lines = person.http.get(f"/api/tournament/{tournament}/results?sheet=true").text.splitlines()
    return [json.loads(line) for line in lines]


def placings(rows):
    return [(r["rank"], r["username"], r["score"], r["sheet"], r.get("performance")) for r in rows]


async def test_twenty_players_finish_an_arena_whose_standings_survive_a_recount_and_a_restart(
    own_server, tmp_path
):
    server = own_server
    # Neighbours by rating meet first, so the two odd players do not meet each other.
    tokens = server.add_users("Latecomer", rating=1000) | server.add_users("Dawdler", rating=2000)
    tokens |= server.add_users(*(f"Player{n:02}" for n in range(18)))
    latecomer, dawdler = Latecomer(0), Dawdler(1)
    strategies = dict(zip(tokens, [latecomer, dawdler, *map(Hasty, range(2, 20))], strict=True))

    with Club(server) as club:
        organiser = club.person(admin=True)
        tournament = organiser.create(minutes=0.25, waitMinutes=5, firstMoveSeconds=3)
        board = Scoreboard(Connection(server.url), tournament, "")
        playing = asyncio.gather(
            spectate(board),
            *(Player(server.url, tokens[n], tournament, s).run() for n, s in strategies.items()),
        )
        await asyncio.to_thread(
            wait_until, lambda: all(s.heard("waiting") for s in strategies.values()), "entries"
        )
        await asyncio.to_thread(organiser.post, f"/api/tournament/{tournament}/start")
        seen, *winners = await playing

        # A game is exported once its result has reached the tournament.
        page = f"/api/tournament/{tournament}"
        wait_until(lambda: organiser.get(page)["nbPlaying"] == 0, "the last result")
        final, pgn = results(organiser, tournament), organiser.http.get(f"{page}/games").text

    assert len(final) == 20
    assert set(winners) == {final[0]["username"]}
    assert seen[-1] == [(row["username"], row["score"]) for row in final]
    assert len({tuple(standings) for standings in seen if any(s for _, s in standings)}) > 3

    missed, *later = latecomer.heard("gameEnd")
    assert missed["status"] == "noStart"
    assert missed["winner"] != latecomer.heard("gameStart")[0]["color"]
    assert later, "The player who missed a game was not paired again"
    assert dawdler.heard("gameEnd")[-1]["status"] == "resign"
    assert next(row for row in final if row["username"] == "Dawdler")["score"] == 0
    assert '[Counted "0"]' in next(game for game in pgn.split("[Event ") if '"Dawdler"' in game)
    assert 'Berserk "1"]' in pgn

    (tmp_path / "games.pgn").write_text(pgn)
    recount = flambeau("score", tmp_path / "games.pgn", "--json").stdout.splitlines()
    assert placings(map(json.loads, recount)) == placings(final)

    server.restart()
    with Club(server) as club:
        visitor = club.visitor()
        assert placings(results(visitor, tournament)) == placings(final)
        assert visitor.get(page)["winner"]["name"] == winners[0]
        assert visitor.http.get(f"{page}/games").text.count("[Event ") == pgn.count("[Event ")
