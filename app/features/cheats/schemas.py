from typing import Annotated

from app.transport.wire import Wire, doc
from arena.tournament.verdict import Verdict


class ChangedGame(Wire, kw_only=True):
    """`was` is left out for a game in play, and `gameId` for one in a hall."""

    game_id: str | None = None
    white: str
    black: str
    was: Verdict | None = None
    result: Verdict


class Placing(Wire):
    name: str
    rank: int
    score: float


class EventPreview(Wire):
    id: str
    name: str
    games: list[ChangedGame]
    podium_before: list[Placing]
    podium_after: list[Placing]
    ratings: Annotated[dict[str, int], doc("What each player's rating gains or loses")]


class DisqualificationPreview(Wire):
    tournaments: list[EventPreview]
