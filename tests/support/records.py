"""What tests of the records build on."""

from app.engine.archive.archive import FinishedGame
from arena.game.events import GameCreated, GameResult, Player, Status
from clocks.color import WHITE
from clocks.time_control import TimeControl

BLITZ = TimeControl(180_000)
BULLET = TimeControl(60_000)


class Time:
    """A clock that moves only when told."""

    def __init__(self):
        self.ms = 1_800_000_000_000

    def __call__(self):
        return self.ms


def finished(
    id,
    white="Ann",
    black="Bob",
    *,
    winner=WHITE,
    status=Status.RESIGN,
    rated=True,
    control=BLITZ,
    at_ms=1_800_000_000_000,
    private=False,
):
    """A player whose name ends in Bot is one."""
    players = [Player(name, 1500, bot=name.endswith("Bot")) for name in (white, black)]
    created = GameCreated(id, *players, control, 20_000, at_ms, rated=rated)
    result = GameResult(id, status, winner, 40, at_ms)
    return FinishedGame("arena123", created, result, b"\0log of " + id.encode(), private)
