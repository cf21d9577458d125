"""What the followers of a game or a tournament are sent."""

from typing import Annotated

from msgspec import field

from app.features.games.schemas import Clock, InitialFen, Player
from app.features.tournaments.schemas import Head, Standing
from app.transport.frames import Frame
from app.transport.wire import Instant, doc
from arena.game.events import Status
from arena.game.start import Variant
from clocks.color import Color
from clocks.time_control import Speed

GameStatus = Annotated[Status, doc("`timeout` is a claimed game, and `unknownFinish` a ruling")]
GameWinner = Annotated[Color, doc("Absent for a draw, but `black` for a drawn Armageddon")]
DrawReason = Annotated[
    str, doc("Of a draw: agreement, repetition, fiftyMoves, insufficientMaterial or tooLong")
]
Rated = Annotated[bool, doc("False if it ended before both sides moved, or by an untrusted ruling")]


class GameEventFrame(Frame, kw_only=True):
    game: str
    seq: Annotated[int, doc("The number of the game's last event")]
    wtime: Annotated[int, doc("White's clock, in milliseconds")]
    btime: Annotated[int, doc("Black's clock, in milliseconds")]
    countdown: Annotated[int, doc("Milliseconds left for a first move")] | None = None


class MoveFrame(GameEventFrame, tag="move", kw_only=True):
    """A move was played. It ends any draw offer of the other side."""

    uci: str
    ply: Annotated[int, doc("From 1, whoever moves first")]


class BerserkFrame(GameEventFrame, tag="berserk", kw_only=True):
    """This side went berserk."""

    color: Color


class DrawOfferFrame(GameEventFrame, tag="drawOffer", kw_only=True):
    """This side offers a draw."""

    color: Color


class DrawDeclineFrame(GameEventFrame, tag="drawDecline", kw_only=True):
    """This side declined a draw."""

    color: Color


class TakebackOfferFrame(GameEventFrame, tag="takebackOffer", kw_only=True):
    """This side asks to take back its last move. Any move ends the request."""

    color: Color


class TakebackDeclineFrame(GameEventFrame, tag="takebackDecline", kw_only=True):
    """This side declined a takeback, or withdrew its own request."""

    color: Color


class TakebackFrame(GameEventFrame, tag="takeback", kw_only=True):
    """Both sides agreed to a takeback. It ends any draw offer."""

    ply: Annotated[int, doc("How many moves still stand")]
    takebacks: Annotated[int, doc("How many there have been. Send it with each move")]


class ClockFrame(GameEventFrame, tag="clock", kw_only=True):
    """Time was given back or added. It also ends the events sent for `since`."""


class GameEndFrame(GameEventFrame, tag="gameEnd", kw_only=True):
    """The game is over."""

    rated: Rated
    status: GameStatus
    winner: GameWinner | None = None
    reason: DrawReason | None = None


class SeatedPlayer(Player, kw_only=True):
    berserk: bool


class Snapshot(GameEventFrame, kw_only=True):
    tournament: Annotated[str, doc("Absent for the game of a challenge")] | None = None
    white: SeatedPlayer
    black: SeatedPlayer
    clock: Clock
    speed: Speed
    rated: Rated
    berserkable: bool
    abortable: bool
    variant: Annotated[Variant, doc("Absent for `standard`")] = Variant.STANDARD
    initial_fen: InitialFen | None = None
    opening: Annotated[str, doc("The name of a given start")] = ""
    moves: Annotated[list[str], doc("In UCI. In Chess960 the king castles by taking its rook")]
    status: GameStatus
    winner: GameWinner | None = None
    reason: DrawReason | None = None
    draw_offer: Annotated[Color, doc("The side whose offer stands")] | None = None
    takebacks: Annotated[int, doc("How many so far. Absent if none is allowed")] | None = None
    takeback_offer: Annotated[Color, doc("The side that asks for one")] | None = None


class GameFrame(Snapshot, tag="game", kw_only=True):
    """The answer to `watch`: the game so far. Its events follow."""


class TournamentFrame(Head, Frame, tag="tournament", kw_only=True):
    """The part of a tournament's page that is the same for all. On `watch`, then on change."""

    tournament_id: str = field(name="tournament")


class StandingsFrame(Standing, Frame, tag="standings", kw_only=True):
    """The page that you watch. On `watch`, then on change, a few times a second at most."""

    tournament: str
    nb_players: int
    is_finished: bool


class MeFrame(Frame, tag="me", kw_only=True):
    """Where a signed-in watcher stands. An entrant always has `rank`, `score` and `withdraw`."""

    tournament: str
    entered: bool
    rank: int | None = None
    score: float | None = None
    team: str | None = None
    withdraw: Annotated[bool, doc("Paused or withdrawn")] | None = None
    unpaid: bool = False
    may_resume_at: Instant | None = None
    game_id: Annotated[str, doc("Your game in play")] | None = None
    invited: Annotated[bool, doc("You have an invitation to answer")] = False
