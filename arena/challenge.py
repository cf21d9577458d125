"""A challenge: one game between two players, which starts if the second agrees."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from arena.errors import Refused
from arena.game.events import GameCreated, Player
from arena.game.start import USUAL_SETUP, Setup, Start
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
    pooled: bool = False


@dataclass(frozen=True, slots=True)
class Opened(Fact):
    """Stored with `Proposed` in place of `Challenged`: the first two who accept it play."""

    expires_ms: int
    #: The ids of the only two who may, if they are named.
    allow_list: tuple[str, ...] = ()
    description: str = ""


@dataclass(frozen=True, slots=True)
class SatDown(Fact):
    """The first to accept an open challenge. The second brings `Challenged` and `Answered`."""

    player: Player
    color: Color | None


@dataclass(frozen=True, slots=True)
class Rematched(Fact):
    """Stored with `Challenged`. A Chess960 position that was drawn is played again as `start`."""

    game: str
    start: Start | None = None


@dataclass(frozen=True, slots=True)
class Answered(Fact):
    """Only the first answer holds."""

    answer: Answer
    at_ms: int
    reason: str = ""


class Challenge(Host):
    #: None until an open challenge has both its players.
    terms: Challenged | None = None
    opened: Opened | None = None
    first: SatDown | None = None
    rematched: Rematched | None = None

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
        return self.opened.expires_ms if self.opened else self.created_ms + OPEN_FOR_MS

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
        both = (self.terms.challenger, self.terms.opponent) if self.terms else ()
        return {player.name: player for player in both}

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
        assert self.terms
        white, black = self.players if self.terms.color is WHITE else reversed(self.players)
        start = (self.rematched and self.rematched.start) or self.proposed.setup.draw(lobby.rng)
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
            pooled=bool(self.terms and self.terms.pooled),
        )

    # Commands.

    def reply(self, name: str, answer: Answer, now_ms: int, reason: str = "") -> list[Fact]:
        """The challenger may cancel, the opponent accept or decline. A late reply does nothing."""
        if self.opened and not self.terms:
            return self._call_off(name, answer, now_ms)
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

    def sit(self, player: Player, color: Color | None, lot: Color, now_ms: int) -> list[Fact]:
        """Accept an open challenge. `lot` is the first player's colour if neither has a wish."""
        first, named = self.first, self.opened.allow_list if self.opened else ()
        if player.name in self.players:
            return []
        if self.answer is Answer.ACCEPTED:
            raise Refused("This challenge has been accepted", code="challengeClosed.accepted")
        if self.answer or now_ms >= self.expires_ms:
            raise Refused("This challenge has been canceled", code="challengeClosed.canceled")
        if named and player.name.lower() not in named:
            raise Refused("This challenge is for two other players", code="notYours.open")
        if first is None or first.player.name == player.name:
            return [] if first else [SatDown(player, color)]
        if color and color is first.color:
            raise Refused("{name} has taken that colour", code="colorTaken", name=first.player.name)
        wished = first.color or (color and color.other)
        terms = Challenged(first.player, player, wished or lot, by_lot=not wished)
        return [terms, Answered(Answer.ACCEPTED, now_ms)]

    def leave(self, name: str, now_ms: int) -> list[Fact]:
        """End it for someone whose account is closed, if they have a part in it."""
        if self.terms and name in self.players:
            is_challenger = name == self.terms.challenger.name
            answer = Answer.CANCELED if is_challenger else Answer.DECLINED
            return self.reply(name, answer, now_ms, "generic")
        if not self.terms and name in self._holders:
            return self._call_off(name, Answer.CANCELED, now_ms)
        return []

    @property
    def _holders(self) -> tuple[str, ...]:
        """An open challenge's maker, and the player who waits in it."""
        return (self.creator, self.first.player.name) if self.first else (self.creator,)

    def _call_off(self, name: str, answer: Answer, now_ms: int) -> list[Fact]:
        if answer is not Answer.CANCELED or name not in self._holders:
            raise Refused(
                "This challenge can be canceled only by {name}",
                code="notYours.cancel",
                name=self.creator,
            )
        return [] if self.answer else [Answered(answer, now_ms)]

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
            case Opened():
                self.opened = event
            case SatDown():
                self.first = event
            case Rematched():
                self.rematched = event
            case Answered() if self.answer is None:
                self.answered = event
            case Finished():
                self.finished = event
