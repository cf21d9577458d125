"""The club championship: settings to start from, each of which the organiser may change."""

from arena.formats.swiss.options import SwissOptions
from arena.tournament.fixtures.fixtures import USUAL_FIRST_MOVE_MS
from arena.tournament.settings import Entry, Prizes, TournamentSettings
from clocks.time_control import TimeControl

CHAMPIONSHIP = TournamentSettings(
    name="Club championship",
    time_control=TimeControl(15 * 60_000, 10_000),
    starts_ms=0,
    first_move_ms=USUAL_FIRST_MOVE_MS,
    system="swiss",
    options=SwissOptions(count=4, interval_ms=5 * 60_000, playoff=True),
    entry=Entry(members_only=True),
    prizes=Prizes(fee_cents=200, place_cents=(2000, 1000, 500), gain_cents=500),
    trophy="Club championship",
)
