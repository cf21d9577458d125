"""What players, the arbiter and the passing of time can do to a game."""

from arena.errors import Refused
from arena.game.events import (
    Berserked,
    BoardLate,
    Credited,
    DrawDeclined,
    DrawOffered,
    Evaluated,
    GameEnded,
    GameEvent,
    Moved,
    Status,
    TakebackDeclined,
    TakebackOffered,
    TimeAdded,
    TookBack,
)
from arena.game.position import Ending, is_same_move
from arena.game.state import GameState
from clocks.clock import LONGEST_BOARD_REFUND_MS
from clocks.color import BLACK, WHITE, Color
from clocks.time_control import Speed

PLIES_BETWEEN_DRAW_OFFERS = 21

_CLAIM_WAIT_MS = {
    Speed.ULTRA_BULLET: 40_000,
    Speed.BULLET: 40_000,
    Speed.BLITZ: 40_000,
    Speed.RAPID: 80_000,
    Speed.CLASSICAL: 120_000,
}
_HOPELESS_DEFICIT_PAWNS = 4
_AGREED = Ending(Status.DRAW, reason="agreement")
_TOO_LATE = (Status.OUT_OF_TIME, Status.NO_START, Status.ABORTED)


def refuse_late_move(instead: GameEvent | None) -> None:
    """Tell the mover if time has ended the game, which is then stored `instead` of their move."""
    if isinstance(instead, GameEnded) and instead.status in _TOO_LATE:
        raise Refused("The move came too late, and the game is over", code="gameOver.lateMove")


class Game(GameState):
    """A command changes nothing: it returns the events to store and then `apply`.

    It returns none when the thing is already done, and raises `Refused` when it cannot be.
    `now_ms` may be a little earlier than the last event; new events never are.
    """

    def move(
        self,
        color: Color,
        uci: str,
        now_ms: int,
        *,
        ply: int | None = None,
        lag_ms: int = 0,
        ping_ms: int | None = None,
    ) -> list[GameEvent]:
        """Play a move. One that comes too late is not played, and ends the game instead.

        `ply` counts this move, so that a resend is recognised. `lag_ms` is the client's claim and
        `ping_ms` the round trip that the server measured.
        """
        if ply is not None and self._is_resend(color, uci, ply):
            return []
        if self.ended and color is self.turn:
            refuse_late_move(self.ended)
        self._require_in_play()
        if color is not self.turn:
            raise Refused("It is not your turn", code="notYourTurn")
        if ply is not None and ply != self.ply + 1:
            raise Refused(
                "The next move is ply {next}, not {ply}",
                code="wrongPly.notNext",
                next=self.ply + 1,
                ply=ply,
            )
        position = self._position.play(uci)
        ending = position.ending()
        punch = self._clock.punch(now_ms, lag_ms=lag_ms, ping_ms=ping_ms, is_last=bool(ending))
        if punch is None:
            return self._end(self._too_late(), now_ms)
        self._proposed = position
        at_ms = self._stamp(now_ms)
        moved = Moved(position.last_move, punch.time_ms, punch.quota_ms, at_ms)
        if ending is None:
            return [moved]
        clock = self._clock.moved(punch.time_ms, punch.quota_ms, at_ms)
        status, winner, reason = ending
        white_ms, black_ms = clock.white.time_ms, clock.black.time_ms
        return [moved, GameEnded(status, winner, white_ms, black_ms, at_ms, reason)]

    def resign(self, color: Color, now_ms: int) -> list[GameEvent]:
        return self._end(Ending(Status.RESIGN, color.other), now_ms)

    def draw(self, color: Color, now_ms: int) -> list[GameEvent]:
        """Offer a draw or accept one. A player who cannot be mated has it at once."""
        if self.draw_offer is color.other or self._has_ended_as(_AGREED):
            return self._end(_AGREED, now_ms)
        if not self._position.can_mate(color.other):
            return self._end(Ending(Status.INSUFFICIENT_MATERIAL_CLAIM), now_ms)
        self._require_in_play()
        if self.draw_offer is color:
            return []
        if not self._clock.is_running:
            raise Refused("A draw can be offered once both sides have moved", code="drawTooEarly")
        offered_at_ply = self._offered_at_ply.get(color)
        if offered_at_ply is not None and self.ply < offered_at_ply + PLIES_BETWEEN_DRAW_OFFERS:
            raise Refused("You offered a draw in the last ten moves", code="drawTooSoon")
        return [DrawOffered(color, self._stamp(now_ms))]

    def decline_draw(self, color: Color, now_ms: int) -> list[GameEvent]:
        if self.draw_offer is not color.other:
            return []
        return [DrawDeclined(color, self._stamp(now_ms))]

    def takeback(self, color: Color, now_ms: int) -> list[GameEvent]:
        """Ask to take back one's last move, or let the opponent take back theirs."""
        self._require_in_play()
        if not self.allows_takebacks:
            raise Refused("Only a casual game outside tournaments has takebacks", code="noTakeback")
        if self.takeback_offer is color.other:
            ply = self.ply - (2 if self.turn is color.other else 1)
            white_ms, black_ms = self._clock_after(ply, WHITE), self._clock_after(ply, BLACK)
            return [TookBack(ply, white_ms, black_ms, self._stamp(now_ms))]
        if self.takeback_offer is color:
            return []
        if not self.has_moved(color):
            raise Refused("You have no move to take back", code="noTakeback.noMove")
        if (color, self.ply) in self._takeback_asked:
            raise Refused("You have already asked for this takeback", code="noTakeback.asked")
        return [TakebackOffered(color, self._stamp(now_ms))]

    def decline_takeback(self, color: Color, now_ms: int) -> list[GameEvent]:
        """The one who asked withdraws the request in this way too."""
        return [TakebackDeclined(color, self._stamp(now_ms))] if self.takeback_offer else []

    def require_takebacks(self, known: int) -> None:
        """A takeback uses plies again, so a move made before it must not pass for a new one."""
        if known != self.takebacks:
            raise Refused("This move was made before a takeback", code="wrongPly.takenBack")

    def _clock_after(self, ply: int, color: Color) -> int:
        own = ply if self.mover_of(ply) is color else ply - 1
        return self.clocks_ms[own - 1] if own > 0 else self.created.time_control.starting_ms(color)

    def berserk(self, color: Color, now_ms: int) -> list[GameEvent]:
        if self.is_berserk(color):
            return []
        self._require_in_play()
        if not (self.created.berserkable and self.created.time_control.allows_berserk):
            raise Refused("This game does not allow berserk", code="noBerserk")
        if self._clock.is_running:
            raise Refused("It is too late to berserk: both sides have moved", code="berserkTooLate")
        return [Berserked(color, self._clock.berserk_ms(color), self._stamp(now_ms))]

    def abort(self, color: Color, now_ms: int) -> list[GameEvent]:
        if not self.ended and not self.created.abortable:
            raise Refused("This game cannot be aborted, only resigned", code="noAbort")
        if not self.ended and self._clock.is_running:
            raise Refused("It is too late to abort: both sides have moved", code="abortTooLate")
        return self.cancel(now_ms)

    def board_late(self, color: Color, late_ms: int, now_ms: int) -> list[GameEvent]:
        """Give back, once, the part of a first-move countdown spent waiting for the board."""
        if self.ended or self.has_moved(color) or color in self._board_was_late or late_ms <= 0:
            return []
        return [BoardLate(color, min(late_ms, LONGEST_BOARD_REFUND_MS), self._stamp(now_ms))]

    def evaluate(
        self, color: Color, now_ms: int, *, cp: int | None = None, mate: int | None = None
    ) -> list[GameEvent]:
        """A bot reports, once, on the move that it is about to play. A late report is dropped."""
        if not self.created.player(color).bot:
            raise Refused("Only a bot may report evaluations", code="notBot.evaluation")
        if (cp is None) == (mate is None):
            raise Refused("An evaluation has either cp or mate", code="badEvaluation")
        is_known = any(latest.ply > self.ply for latest in self.evaluations[-1:])
        if self.ended or color is not self.turn or is_known:
            return []
        return [Evaluated(self.ply + 1, cp, mate, self._stamp(now_ms))]

    def claim_wait_ms(self, absent: Color) -> int:
        """How long `absent` must be gone before the opponent may claim the game."""
        wait_ms = _CLAIM_WAIT_MS[self.created.time_control.speed]
        deficit = self._position.material(absent.other) - self._position.material(absent)
        return wait_ms // 3 if deficit >= _HOPELESS_DEFICIT_PAWNS else wait_ms

    def claim(
        self, color: Color, now_ms: int, *, absent_ms: int, draw: bool = False
    ) -> list[GameEvent]:
        """End a game whose opponent has been gone for `absent_ms`."""
        ending = Ending(Status.TIMEOUT) if draw else self._win_if_able(Status.TIMEOUT, color)
        if not self.ended:
            if not self._clock.is_running:
                raise Refused(
                    "A game can be claimed once both sides have moved", code="noClaim.tooEarly"
                )
            if color is self.turn:
                raise Refused(
                    "A game can be claimed only on the opponent's turn", code="noClaim.ownTurn"
                )
            if absent_ms < (wait_ms := self.claim_wait_ms(color.other)):
                raise Refused(
                    "Your opponent has not been gone for {seconds} seconds",
                    code="claimTooEarly",
                    seconds=wait_ms // 1000,
                )
        return self._end(ending, now_ms)

    def credit(self, since_ms: int, until_ms: int, now_ms: int) -> list[GameEvent]:
        """Excuse the side to move an outage. Its clock stands still until `until_ms`.

        Outages may come to light in any order. One with a credit inside it takes a call a part.
        """
        if not (owed := self.owed_within(min(since_ms, now_ms), until_ms)):
            return []
        since_ms, until_ms = owed
        return [Credited(until_ms - since_ms, until_ms, self._stamp(now_ms))]

    def add_time(
        self, color: Color, added_ms: int, now_ms: int, *, trusted: bool = True
    ) -> list[GameEvent]:
        self._require_in_play()
        if added_ms <= 0:
            raise Refused("The time to add must be more than zero", code="badTime")
        return [TimeAdded(color, added_ms, self._stamp(now_ms), self.is_rated and not trusted)]

    def adjudicate(
        self, winner: Color | None, now_ms: int, *, trusted: bool = True
    ) -> list[GameEvent]:
        """The arbiter rules a win or, with no winner, a draw. Only a trusted word is rated."""
        return self._end(Ending(Status.RULING, winner), now_ms, may_rate=trusted)

    def cancel(self, now_ms: int) -> list[GameEvent]:
        """The arbiter calls the game off, with no result."""
        return self._end(Ending(Status.ABORTED), now_ms, may_rate=False)

    def time_out(self, now_ms: int, *, ping_ms: int | None = None) -> list[GameEvent]:
        """End the game if the side to move, whose measured ping is `ping_ms`, is too late."""
        if self.ended or now_ms < self._clock.flag_at_ms(ping_ms):
            return []
        return self._end(self._too_late(), now_ms)

    def _is_resend(self, color: Color, uci: str, ply: int) -> bool:
        if not 1 <= ply <= self.ply:
            return False
        played = self.moves[ply - 1]
        if color is self.mover_of(ply) and is_same_move(uci, played):
            return True
        raise Refused(
            "Ply {ply} has already been played: it was {played}",
            code="wrongPly.played",
            ply=ply,
            played=played,
        )

    def _too_late(self) -> Ending:
        opponent = self.turn.other
        if not self._clock.is_running:
            if self.created.abortable:
                return Ending(Status.ABORTED)
            return Ending(Status.NO_START, opponent)
        return self._win_if_able(Status.OUT_OF_TIME, opponent)

    def _win_if_able(self, status: Status, color: Color) -> Ending:
        if self._position.can_mate(color):
            return Ending(status, color)
        return Ending(status, reason="insufficientMaterial")

    def _end(self, ending: Ending, now_ms: int, *, may_rate: bool = True) -> list[GameEvent]:
        if self._has_ended_as(ending):
            return []
        self._require_in_play()
        status, winner, reason = ending
        white_ms, black_ms = self.remaining_ms(WHITE, now_ms), self.remaining_ms(BLACK, now_ms)
        unrated = self.is_rated and not (may_rate and self._clock.is_running)
        at_ms = self._stamp(now_ms)
        return [GameEnded(status, winner, white_ms, black_ms, at_ms, reason, unrated)]

    def _has_ended_as(self, ending: Ending) -> bool:
        ended = self.ended
        return ended is not None and Ending(ended.status, ended.winner, ended.reason) == ending

    def _require_in_play(self) -> None:
        if self.ended:
            raise Refused("The game is over", code="gameOver")

    def _stamp(self, now_ms: int) -> int:
        return max(now_ms, self.last_event_ms)
