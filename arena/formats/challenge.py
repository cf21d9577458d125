"""A challenge: a tournament of two players and one game, which starts if the second agrees."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from arena.errors import Refused
from arena.game.events import GameCreated, GameResult, Player
from arena.tournament import ids
from arena.tournament.events import Created, Fact, Finished, Started, TournamentEvent
from arena.tournament.records import Entrant, GameRecord
from arena.tournament.steps import Board, Lobby, Step
from arena.tournament.tournament import Tournament
from clocks.color import WHITE, Color

OPEN_FOR_MS = 120_000


class Answer(StrEnum):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    CANCELED = "canceled"


@dataclass(frozen=True, slots=True)
class Challenged(Fact):
    """Stored with `Created`. `color` is the challenger's, chosen or drawn `by_lot`."""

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


class Challenge(Tournament):
    is_listed = False

    terms: Challenged

    def __init__(self, created: Created) -> None:
        super().__init__(created)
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
    def is_seeding(self) -> bool:
        return False

    @property
    def people(self) -> tuple[str, ...]:
        """A person plays one game at a time, and a bot as many as it likes."""
        return tuple(name for name, entrant in self.entrants.items() if not entrant.player.bot)

    def seated(self, game: GameCreated) -> tuple[str, ...]:
        return self.people

    def ranked(self, start: int, stop: int) -> list[str]:
        return sorted(self.entrants, key=self.score, reverse=True)[start:stop]

    def rank(self, name: str) -> int:
        return self.ranked(0, 2).index(name) + 1

    def score(self, name: str) -> float:
        return sum(
            record.result is not None and record.result.winner is record.color_of(name)
            for record in self.ended_games
        )

    # Decisions.

    def decide(self, lobby: Lobby) -> Sequence[Step]:
        if self.finished or (self.answer is None and lobby.now_ms < self.expires_ms):
            return ()
        if self.answer is not Answer.ACCEPTED:
            return [Finished(None, lobby.now_ms)]
        return [*([Started(lobby.now_ms)] if self.started_ms is None else ()), *self.direct(lobby)]

    def direct(self, lobby: Lobby) -> Sequence[Step]:
        if self.games:
            return () if self.in_play else [Finished(None, lobby.now_ms)]
        if any(map(lobby.is_busy, self.people)):
            return [Finished(None, lobby.now_ms)]
        terms, settings = self.terms, self.settings
        names = (terms.challenger.name, terms.opponent.name)
        white, black = names if terms.color is WHITE else reversed(names)
        return [Board(white, black, settings.time_control, settings.rated, abortable=True)]

    # Commands.

    def reply(self, name: str, answer: Answer, now_ms: int, reason: str = "") -> list[Fact]:
        """The challenger may cancel, the opponent accept or decline. A late reply does nothing."""
        terms = self.terms
        whose = terms.challenger if answer is Answer.CANCELED else terms.opponent
        if name != whose.name:
            raise Refused(f"This challenge can be {answer} only by {whose.name}", code="notYours")
        if self.answer is None and now_ms < self.expires_ms:
            return [Answered(answer, now_ms, reason)]
        return []

    def require_answer(self, answer: Answer) -> None:
        if (given := self.answer or Answer.CANCELED) is not answer:
            raise Refused(f"This challenge has been {given}", code="challengeClosed")

    # The fold.

    def apply(self, event: TournamentEvent) -> None:
        super().apply(event)
        match event:
            case Challenged():
                self.terms = event
                for number, player in enumerate((event.challenger, event.opponent), 1):
                    self.entrants[player.name] = Entrant(player, number, self.created_ms)
            case Answered() if self.answer is None:
                self.answered = event

    def on_result(self, record: GameRecord, result: GameResult) -> None:
        record.counted = True
