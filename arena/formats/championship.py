"""The club championship: settings to start from, each of which the organiser may change."""

from arena.tournament.settings import (
    FIXED_GAMES_FIRST_MOVE_MS,
    Entry,
    Prizes,
    RoundsOptions,
    System,
    TournamentSettings,
)
from clocks.time_control import TimeControl

CHAMPIONSHIP = TournamentSettings(
    name="Club championship",
    time_control=TimeControl(15 * 60_000, 10_000),
    starts_ms=0,
    first_move_ms=FIXED_GAMES_FIRST_MOVE_MS,
    system=System.SWISS,
    entry=Entry(members_only=True),
    rounds=RoundsOptions(count=4, interval_ms=5 * 60_000, playoff=True),
    prizes=Prizes(fee_cents=200, place_cents=(2000, 1000, 500), gain_cents=500),
    trophy="Club championship",
)
