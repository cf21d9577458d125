"""A challenge: one game between two players, which starts if the second agrees."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from arena.errors import Refused
from arena.game.events import GameCreated, Player
from arena.game.start import USUAL_SETUP, Setup
from arena.host import Host
from arena.tournament import ids
from arena.tournament.events import Fact, Finished, TournamentEvent
from arena.tournament.steps import Board, Lobby, Step
from clocks.color import WHITE, Color
from clocks.time_control import TimeControl

OPEN_FOR_MS = 120_000


class Answer(StrEnum):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    CANCELED = "canceled"


@dataclass(frozen=True, slots=True)
class Proposed(Fact):
    """The first event of a challenge's log."""

    id: str
    creator: str
    time_control: TimeControl
    rated: bool
    first_move_ms: int
    at_ms: int
    setup: Setup = USUAL_SETUP


@dataclass(frozen=True, slots=True)
class Challenged(Fact):
    """Stored with `Proposed`. `color` is the challenger's, chosen or drawn `by_lot`."""

    challenger: Player
    opponent: Player
    color: Color
    by_lot: bool


@dataclass(frozen=True, slots=True)
class Answered(Fact):
    """Only the first answer holds."""

    answer: Answer
    at_ms: int
    reason: str = ""


class Challenge(Host):
    terms: Challenged

    def __init__(self, proposed: Proposed) -> None:
        super().__init__(proposed.id, proposed.creator, proposed.at_ms)
        self.proposed = proposed
        self.answered: Answered | None = None

    @property
    def game_id(self) -> str:
        """Also the challenge's public id: Lichess's clients expect the two to be the same."""
        return ids.game_id(self.id, 0)

    @property
    def expires_ms(self) -> int:
        return self.created_ms + OPEN_FOR_MS

    @property
    def answer(self) -> Answer | None:
        """None while it is open. One that expires, even as it is being accepted, is canceled."""
        answer = self.answered.answer if self.answered else None
        if self.finished and not self.games and answer is not Answer.DECLINED:
            return Answer.CANCELED
        return answer

    @property
    def players(self) -> dict[str, Player]:
        """By name, the challenger first."""
        return {player.name: player for player in (self.terms.challenger, self.terms.opponent)}

    @property
    def people(self) -> tuple[str, ...]:
        """A person plays one game at a time, and a bot as many as it likes."""
        return tuple(name for name, player in self.players.items() if not player.bot)

    def seated(self, game: GameCreated) -> tuple[str, ...]:
        return self.people

    # Decisions.

    def decide(self, lobby: Lobby) -> Sequence[Step]:
        is_open = self.answer is None and lobby.now_ms < self.expires_ms
        if self.finished or self.in_play or is_open:
            return ()
        if self.games or self.answer is not Answer.ACCEPTED or any(map(lobby.is_busy, self.people)):
            return [Finished(None, lobby.now_ms)]
        white, black = self.players if self.terms.color is WHITE else reversed(self.players)
        start = self.proposed.setup.draw(lobby.rng)
        return [Board(white, black, self.proposed.time_control, self.proposed.rated, start=start)]

    def game_for(self, board: Board, id: str, now_ms: int) -> GameCreated:
        white, black = self.players[board.white], self.players[board.black]
        control, first_move_ms = board.time_control, self.proposed.first_move_ms
        return GameCreated(
            id,
            white,
            black,
            control,
            first_move_ms,
            now_ms,
            board.rated,
            abortable=True,
            start=board.start,
        )

    # Commands.

    def reply(self, name: str, answer: Answer, now_ms: int, reason: str = "") -> list[Fact]:
        """The challenger may cancel, the opponent accept or decline. A late reply does nothing."""
        challenger, opponent = self.players
        if answer is Answer.CANCELED and name != challenger:
            raise Refused(
                "This challenge can be canceled only by {name}",
                code="notYours.cancel",
                name=challenger,
            )
        if answer is not Answer.CANCELED and name != opponent:
            raise Refused(
                "This challenge can be answered only by {name}",
                code="notYours.answer",
                name=opponent,
            )
        if self.answer is None and now_ms < self.expires_ms:
            return [Answered(answer, now_ms, reason)]
        return []

    def require_answer(self, answer: Answer) -> None:
        given = self.answer or Answer.CANCELED
        if given is answer:
            return
        if given is Answer.ACCEPTED:
            raise Refused("This challenge has been accepted", code="challengeClosed.accepted")
        if given is Answer.DECLINED:
            raise Refused("This challenge has been declined", code="challengeClosed.declined")
        raise Refused("This challenge has been canceled", code="challengeClosed.canceled")

    # The fold.

    def apply(self, event: TournamentEvent) -> None:
        super().apply(event)
        match event:
            case Challenged():
                self.terms = event
            case Answered() if self.answer is None:
                self.answered = event
            case Finished():
                self.finished = event
