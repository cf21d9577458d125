"""What games are played under: a tournament, or a challenge."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from arena.game.events import GameCreated, GameResult
from arena.tournament import ids
from arena.tournament.events import (
    Decision,
    Finished,
    NewRating,
    Paired,
    Pairing,
    Rerated,
    TournamentEvent,
)
from arena.tournament.records import GameRecord
from arena.tournament.steps import Board, Lobby, Step, Work


class Host(ABC):
    """State as a fold of a log. Only `apply` changes it; commands return facts or refuse."""

    #: Events that never change what a command or a decision should do, and so need no turn.
    unordered: tuple[type, ...] = (GameResult, Rerated)

    def __init__(self, id: str, creator: str, created_ms: int) -> None:
        self.id, self.creator, self.created_ms = id, creator, created_ms
        self.length = 1
        self.decisions = 0
        self.games: dict[str, GameRecord] = {}
        self.in_play: dict[str, GameRecord] = {}
        self.ended_games: list[GameRecord] = []
        self.finished: Finished | None = None
        self._serial = 0

    @abstractmethod
    def decide(self, lobby: Lobby) -> Sequence[Step] | Work:
        """What should happen now?"""

    @abstractmethod
    def game_for(self, board: Board, id: str, now_ms: int) -> GameCreated | None:
        """None if one of its players has just left."""

    def seated(self, game: GameCreated) -> tuple[str, ...]:
        """The players whom this game keeps from starting another."""
        return game.white.name, game.black.name

    @property
    def is_settled(self) -> bool:
        """Finished, and so is its last game."""
        return self.finished is not None and not self.in_play

    def pair(self, boards: Sequence[Board], now_ms: int) -> Paired:
        """The decision that starts these boards."""
        pairings: list[Pairing] = []
        for board in boards:
            id = ids.game_id(self.id, self._serial + len(pairings))
            if game := self.game_for(board, id, now_ms):
                pairings.append(Pairing(game, board.slot))
        return Paired(tuple(pairings))

    # The fold.

    def apply(self, event: TournamentEvent) -> None:
        """Take in the next event of the log. Never fails."""
        self.length += 1
        self.decisions += isinstance(event, Decision)
        match event:
            case GameResult() if record := self.in_play.pop(event.game, None):
                record.result = event
                self.ended_games.append(record)
                self._game_ended(record, event)
            case Paired():
                for pairing in event.pairings:
                    record, game = GameRecord(pairing.game, pairing.slot), pairing.game.id
                    self.games[game] = self.in_play[game] = record
                    self._serial = max(self._serial, ids.serial_of(game) + 1)
                    self._game_started(record)
            case Rerated() if not event.followed_to:
                for rating in event.ratings:
                    self._record_rating(rating)

    def _record_rating(self, new: NewRating) -> None:
        record = self.games.get(new.game)
        if record is None or record.rating_diff(record.color_of(new.name)) is not None:
            return
        record.set_rating_diff(new.name, new.diff)
        self._rerated(new)

    def _game_started(self, record: GameRecord) -> None:  # noqa: B027
        pass

    def _game_ended(self, record: GameRecord, result: GameResult) -> None:  # noqa: B027
        pass

    def _rerated(self, new: NewRating) -> None:  # noqa: B027
        pass
