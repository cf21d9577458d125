"""What the arbiter's word asks of the rating ledger.

The fold says which result each ruled game should be rated at. The archiver brings the ledger
into line with that, and logs what it has done.
"""

from dataclasses import dataclass, replace

from arena.game.events import Player, Status
from arena.game.perf_type import PerfType
from arena.tournament.cheats import Cheats
from arena.tournament.events import NewRating, Reinstated, Removed, Ruled
from arena.tournament.records import GameRecord
from arena.tournament.verdict import Verdict
from clocks.color import Color


@dataclass(frozen=True, slots=True)
class RatedResult:
    """`score` is White's, or None if the game is to move no rating.

    `played` is how a game on the server ended. One in a hall has none.
    """

    game: str
    white: Player
    black: Player
    perf_type: PerfType
    score: float | None
    at_ms: int
    played: float | None = None
    by: str = ""
    reason: str = ""

    @classmethod
    def as_played(cls, record: GameRecord) -> "RatedResult | None":
        """None unless it is over, and rated."""
        created, result = record.created, record.result
        if not (result and record.is_rated) or result.status is Status.ABORTED:
            return None
        score, perf_type = _score(result.winner), created.perf_type
        return cls(created.id, created.white, created.black, perf_type, score, result.at_ms, score)

    def ruled(self, verdict: Verdict | None, by: str, reason: str, at_ms: int) -> "RatedResult":
        score = None if verdict is None or verdict.is_forfeit else _score(verdict.color)
        return replace(self, score=score, by=by, reason=reason, at_ms=at_ms)


class RatedResults:
    def __init__(self, cheats: Cheats) -> None:
        self._cheats = cheats
        #: By game, each with the log's length when it last changed.
        self._wanted: dict[str, tuple[int, RatedResult]] = {}
        self._trusted: dict[str, Ruled] = {}
        #: What the ledger has made of them, by game and player.
        self.worth: dict[tuple[str, str], NewRating] = {}
        self.changed_at = 0
        #: The ledger has followed the log up to this length.
        self.followed_to = 0

    @property
    def is_due(self) -> bool:
        return self.changed_at > self.followed_to

    def since(self, length: int) -> list[RatedResult]:
        return [result for at, result in self._wanted.values() if at > length]

    def want(self, result: RatedResult, length: int) -> None:
        self._wanted[result.game], self.changed_at = (length, result), length

    def follow_game(
        self, record: GameRecord, length: int, cause: Ruled | Removed | Reinstated | None = None
    ) -> None:
        """A game on the server keeps its rating until a trusted arbiter rules on it."""
        if isinstance(cause, Ruled) and cause.trusted:
            self._trusted[cause.game] = cause
        if not (record.result and (result := RatedResult.as_played(record))):
            return
        game, last = record.created, self._trusted.get(result.game)
        verdict = last.verdict if last else Verdict.of(record.result)
        names = game.white.name, game.black.name
        awarded = self._cheats.award(*names, game.time_control, verdict, trusted=True)
        if word := last if isinstance(cause, Ruled | None) else cause:
            result = replace(result, by=word.by, reason=word.reason, at_ms=word.at_ms)
        if last or awarded:
            result = result.ruled(awarded or verdict, result.by, result.reason, result.at_ms)
        self.want(result, length)

    def take(self, new: NewRating, record: GameRecord | None) -> int | None:
        """Note what a game is now worth to a player. Gives what it was worth, if it was rated."""
        before = self.worth.get((new.game, new.name))
        self.worth[new.game, new.name], was = new, before.diff if before else None
        if record:
            was = record.rating_diff(record.color_of(new.name))
            record.set_rating_diff(new.name, new.diff)
        return was


def rerated(player: Player, new: NewRating, was: int | None) -> Player:
    """A late correction must not bring in what the player has done elsewhere since."""
    if was is None:
        return replace(player, rating=new.rating, provisional=new.provisional)
    return replace(player, rating=player.rating + new.diff - was)


def _score(winner: Color | None) -> float:
    return 0.5 if winner is None else float(winner is Color.WHITE)
