"""Players who move in good time, resend what is unanswered, and change node when theirs fails."""

from functools import cache, partial
from random import Random

import chess

from app.platform.errors import Unavailable
from arena.errors import Refused
from clocks.color import WHITE

THINK_S = (0.1, 0.5)
_SILENCE_S = 2
_LOOK_S = 0.5
_RESEND_S = 0.1
_LONGEST_PLIES = 14


@cache
def _script(number):
    rng, board = Random(number), chess.Board()
    while board.ply() < _LONGEST_PLIES:
        board.push(rng.choice(list(board.legal_moves)))
        if board.is_game_over():
            board.pop()
    return [move.uci() for move in board.move_stack]


def plan(game):
    """The moves of a game, and what the side to move then does."""
    rng = Random(game)
    (ending,) = rng.choices(("resign", "draw", "walk away"), (30, 5, 1))
    return _script(rng.randrange(50))[: rng.randrange(2, _LONGEST_PLIES)], ending


class Link:
    """A connection. What crosses it takes a while, and arrives in order."""

    def __init__(self, world, player, node, delay_s):
        self._world, self._player, self.node, self._delay_s = world, player, node, delay_s
        self.games, self.is_open, self._visit = [], True, None
        node.links.append(self)
        self.up(self._arrive)

    def up(self, action, *arguments):
        def arrive():
            if not self.node.is_dead:
                action(*arguments)

        self._world.loop.call_later(self._delay_s, arrive, context=self.node.context.copy())

    def _down(self, action, *arguments):
        def arrive():
            if self._player.link is self:
                action(*arguments)

        if self.is_open:
            self._world.loop.call_later(self._delay_s, arrive, context=self._world.context)

    def close(self):
        if self.is_open:
            self._down(self._player.reconnect)
            self.is_open = False
            self.node.links.remove(self)
            self.up(self._leave)

    # On the node.

    def _arrive(self):
        self._visit = self.node.presence.enter(self._player.name, self)
        self.node.spawn(self.node.game_starts.welcome(self._visit))

    def _leave(self):
        self.node.presence.leave(self._visit)
        for live in self.games:
            live.unlisten(self._changed)

    def be_ready(self, tournament):
        self.node.presence.set_ready(self._visit, tournament)

    def game_started(self, live):
        self.games.append(live)
        live.listen(self._changed)
        self._changed(live)

    def _changed(self, live, event=None):
        game = live.state
        is_mine = game.color_of(self._player.name) is game.turn
        self._down(self._player.see, live.id, game.ply, is_mine, game.draw_offer, bool(game.ended))
        if game.ended:
            self.games.remove(live)

    def play(self, game, ply, command):
        self.node.spawn(self._play(game, ply, command, self.node.time.now_ms()))

    async def _play(self, game, ply, command, now_ms):
        try:
            await self.node.games.play(game, self._player.name, now_ms, partial(command, now_ms))
        except Unavailable:
            self._down(self._player.try_again, game, ply)
        except Refused as refusal:
            self._world.referee.note_refusal(self._player.name, game, refusal)
            if refusal.code.startswith(("gameOver", "noSuchGame", "notYourGame")):
                self._down(self._player.forget, game, ply)


class Player:
    def __init__(self, world, name):
        self._world, self.name, self._rng = world, name, world.random(name)
        self.link = None
        #: By game, the ply at which we are to move, and whether we have finished thinking.
        self._turns = {}
        self._playing, self._resends = set(), set()
        self._silent_s = 0
        self._later(self._rng.random(), self._look)

    def _later(self, seconds, action, *arguments):
        self._world.loop.call_later(seconds, action, *arguments, context=self._world.context)

    def _look(self):
        """As a ping would show."""
        self._silent_s = self._silent_s + _LOOK_S if self.link and self.link.node.is_frozen else 0
        if self.link is None or self._silent_s >= _SILENCE_S:
            self.reconnect()
        elif not self._playing and self._rng.random() < 0.3:
            self._be_ready()
        self._later(_LOOK_S, self._look)

    def reconnect(self):
        old, self.link, self._silent_s = self.link, None, 0
        if old:
            old.close()
        self._playing.clear()
        if nodes := [node for node in self._world.nodes if node.is_serving and not node.is_frozen]:
            delay_s = self._rng.uniform(0.002, 0.04)
            self.link = Link(self._world, self, self._rng.choice(nodes), delay_s)

    def _be_ready(self):
        if self._world.arenas:
            self.link.up(self.link.be_ready, self._rng.choice(self._world.arenas))

    def see(self, game, ply, is_mine, draw_offer, has_ended):
        is_new = game not in self._playing
        self._playing.add(game)
        if has_ended or not is_mine:
            self._turns.pop(game, None)
        if has_ended:
            self._playing.remove(game)
            self._be_ready()
        elif not is_mine:
            if draw_offer:
                self.link.up(self.link.play, game, ply, _accept)
        elif self._turns.get(game, (None,))[0] != ply:
            self._turns[game] = (ply, False)
            think_s = self._rng.uniform(*THINK_S)
            self._world.referee.note_thought(game, ply, think_s)
            self._later(think_s, self._send, game, ply, True)
        elif is_new:
            self._send(game, ply)

    def forget(self, game, ply):
        if self._turns.get(game) == (ply, True):
            del self._turns[game]

    def try_again(self, game, ply):
        if (game, ply) not in self._resends:
            self._resends.add((game, ply))
            self._later(_RESEND_S, self._send, game, ply)

    def _send(self, game, ply, has_just_decided=False):
        self._resends.discard((game, ply))
        if has_just_decided and self._turns.get(game) == (ply, False):
            self._turns[game] = (ply, True)
            if plan(game)[1] == "draw" and ply == len(plan(game)[0]):
                # An offer may go unanswered.
                self._later(3, self._give_up, game, ply)
        if self.link and self._turns.get(game) == (ply, True):
            moves, ending = plan(game)
            if ply < len(moves):
                self.link.up(self.link.play, game, ply, partial(_move, moves[ply], ply + 1))
            elif ending != "walk away":
                self.link.up(self.link.play, game, ply, _resign if ending == "resign" else _draw)

    def _give_up(self, game, ply):
        if self._turns.get(game) == (ply, True):
            if self.link:
                self.link.up(self.link.play, game, ply, _resign)
            self._later(1, self._give_up, game, ply)


def _move(uci, ply, now_ms, game, color):
    assert (color is WHITE) == bool(ply & 1)
    return game.move(color, uci, now_ms, ply=ply)


def _resign(now_ms, game, color):
    return game.resign(color, now_ms)


def _draw(now_ms, game, color):
    return game.draw(color, now_ms)


def _accept(now_ms, game, color):
    return game.draw(color, now_ms) if game.draw_offer is color.other else []
