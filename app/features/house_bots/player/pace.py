"""How a house bot behaves at the board: its pace, berserk, resignation and draws."""

import asyncio
import time
from random import Random

import chess

from app.client import GameView, Strategy
from app.features.house_bots.levels import LEVELS, Level
from app.features.house_bots.player.search import Choice, search

_BERSERK_CHANCE = 0.12
_BERSERK_FROM_MS = 30_000
_LONGEST_PAUSE_MS = 8_000
_LONGEST_SEARCH_S = 1.0
_OPENING_PLIES = 10
#: Nobody is kept waiting for the show of it when the opponent is a program too.
_PACE_AGAINST_BOTS = 0.15
#: A person gets the chance to give mate; a bot is trusted to.
_HOPELESS_AGAINST_BOTS_CP, _HOPELESS_AGAINST_PEOPLE_CP = -600, -1_500
_HOPELESS_MOVES = 3
_WORSE_CP, _LEVEL_CP = -150, 40
_DRAWS_FROM_PLY = 60


def pause_ms(game: GameView, rng: Random) -> int:
    """A share of the clock: less in the opening and for a forced move, and never enough to flag."""
    remaining_ms = game.remaining_ms(game.color)
    usual_ms = min(remaining_ms / 90 + 0.3 * game.increment_ms(game.color), _LONGEST_PAUSE_MS)
    if game.board.ply() < _OPENING_PLIES or game.board.legal_moves.count() == 1:
        usual_ms *= 0.4
    if _is_against_a_bot(game):
        usual_ms *= _PACE_AGAINST_BOTS
    limit_ms = remaining_ms / 15 if game.countdown_ms is None else game.countdown_ms / 4
    return round(min(usual_ms * rng.lognormvariate(-0.1, 0.5), limit_ms))


class HouseBot(Strategy):
    def __init__(self, level: Level, rng: Random) -> None:
        self._level, self._rng = level, rng
        self._hopeless_moves = 0

    def wants_berserk(self, game: GameView) -> bool:
        has_time = game.remaining_ms(game.color) >= _BERSERK_FROM_MS
        return has_time and self._rng.random() < _BERSERK_CHANCE

    async def choose_move(self, game: GameView) -> chess.Move | None:
        pause_s = pause_ms(game, self._rng) / 1000
        choice, _ = await asyncio.gather(
            self._search(game.board, self._level, min(pause_s, _LONGEST_SEARCH_S)),
            asyncio.sleep(pause_s),
        )
        return None if self._gives_up(game, choice.score_cp) else choice.move

    async def accepts_draw(self, game: GameView) -> bool:
        """When worse, or when a long game is level. In Armageddon a draw is Black's win."""
        if "blackInitial" in game.start["clock"]:
            return game.color == "black"
        if not any(game.board.legal_moves):
            return False
        ply, sign = game.board.ply(), 1 if game.is_my_turn else -1
        # Even the weakest counts the pieces properly before it answers.
        score_cp = sign * (await self._search(game.board, LEVELS[-1], 0)).score_cp
        return score_cp <= (_LEVEL_CP if ply >= _DRAWS_FROM_PLY else _WORSE_CP)

    def _gives_up(self, game: GameView, score_cp: int) -> bool:
        against_bot = _is_against_a_bot(game)
        limit_cp = _HOPELESS_AGAINST_BOTS_CP if against_bot else _HOPELESS_AGAINST_PEOPLE_CP
        self._hopeless_moves = self._hopeless_moves + 1 if score_cp <= limit_cp else 0
        return self._hopeless_moves >= _HOPELESS_MOVES

    async def _search(self, board: chess.Board, level: Level, seconds: float) -> Choice:
        until_s = time.monotonic() + seconds
        return await asyncio.to_thread(
            search, board.copy(), level, self._rng, lambda: time.monotonic() >= until_s
        )


def _is_against_a_bot(game: GameView) -> bool:
    return bool(game.start[game.opponent_color].get("title") == "BOT")
