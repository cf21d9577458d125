"""What a tournament remembers of each player and each game."""

from dataclasses import dataclass, field, replace

from arena.game.events import GameCreated, GameResult, Player, Status
from arena.tournament.card import Card, TeamPass
from arena.tournament.verdict import Verdict
from clocks.color import BLACK, WHITE, Color


@dataclass(slots=True)
class GameRecord:
    """`counted` is true once the result has entered the standings.

    `result` is how the game ended, and `ruling` what the arbiter has made of it.
    """

    created: GameCreated
    slot: str
    result: GameResult | None = None
    counted: bool = False
    white_diff: int | None = None
    black_diff: int | None = None
    ruling: Verdict | None = None

    @property
    def official(self) -> GameResult | None:
        """The result that stands."""
        if self.result is None or self.ruling is None:
            return self.result
        winner = self.ruling.winner(self.created.time_control)
        status = Status.NO_START if self.ruling.is_forfeit else Status.RULING
        if self.ruling is Verdict.BOTH_ABSENT:
            status = Status.ABORTED
        return replace(self.result, status=status, winner=winner)

    @property
    def is_rated(self) -> bool:
        return self.created.rated and not (self.result and self.result.unrated)

    def color_of(self, name: str) -> Color:
        return WHITE if self.created.white.name == name else BLACK

    def opponent_of(self, name: str) -> Player:
        return self.created.player(self.color_of(name).other)

    def rating_diff(self, color: Color) -> int | None:
        return self.white_diff if color is WHITE else self.black_diff

    def set_rating_diff(self, name: str, diff: int) -> None:
        if self.color_of(name) is WHITE:
            self.white_diff = diff
        else:
            self.black_diff = diff


@dataclass(slots=True)
class Entrant:
    """`number` is the order of entry, and `joined_ms` the latest join."""

    player: Player
    number: int
    joined_ms: int
    paused: bool = False
    #: Paused for missing a game, and not by anybody's wish.
    no_show: bool = False
    may_resume_ms: int = 0
    games: list[GameRecord] = field(default_factory=list)
    card: Card = field(default_factory=Card)
    team_pass: TeamPass | None = None
    #: Whether the fee has been ticked off here, or the tick taken back.
    is_fee_settled: bool = False
    #: The organiser paused a player who wanted to go on, and so may undo it.
    is_sent_out: bool = False
    #: The organiser has set the pairing rating, for this tournament.
    is_overridden: bool = False
    #: They came by invitation, and not because they met the conditions.
    is_guest: bool = False

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def playing(self) -> GameRecord | None:
        return self.games[-1] if self.games and self.games[-1].result is None else None

    def reseeded(self, player: Player, card: Card) -> tuple[Player, Card]:
        """This entry with the ratings of `player` and `card`. An override on the record stays."""
        rated = replace(self.player, rating=player.rating, provisional=player.provisional)
        own = replace(self.card, born=card.born)
        if self.is_overridden:
            return rated, own
        return rated, replace(own, rating=card.rating, rating_source=card.rating_source)
