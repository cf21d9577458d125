"""What is said to one player."""

from typing import Annotated

from app.features.tournaments.schemas import Worth
from app.transport.frames import Frame
from app.transport.wire import Wire, doc


class WaitingFrame(Frame, tag="waiting"):
    """Why you have no game."""

    tournament: str
    reason: Annotated[
        str,
        doc(
            "notStarted, paused, playing, pairingsClosed, alone, oddOneOut, closerRating, "
            "noRematch, colorRun, onlyTeammates or teamTurn"
        ),
    ]
    text: Annotated[str, doc("The reason, in English")]


class ScoreFrame(Worth, Frame, tag="score", kw_only=True):
    """What your game was worth, and why."""

    tournament: str
    game: str


class RatingFrame(Frame, tag="rating"):
    """Your game has been rated."""

    game: str
    rating: int
    rating_diff: int


class WinnerName(Wire):
    name: str


class TournamentEndFrame(Frame, tag="tournamentEnd"):
    """To each entrant, when the tournament is over."""

    tournament: str
    winner: WinnerName | None = None


class OpponentGoneFrame(Frame, tag="opponentGone"):
    """Every 5 s while the opponent, whose turn it is, is away. Once more when they are back."""

    game: str
    gone: bool
    claim_win_in_seconds: int | None = None
