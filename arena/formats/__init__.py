"""One folder a format. Each declares its `KIND`, and is listed here."""

from collections.abc import Iterable
from importlib import import_module

from arena.tournament.events import Created, TournamentEvent
from arena.tournament.format import Kind
from arena.tournament.tournament import Tournament

FOLDERS = ("arena", "swiss", "round_robin", "knockout")

#: By the `system` of a tournament's settings.
KINDS: dict[str, Kind] = {
    kind.system: kind for kind in (import_module(f"{__name__}.{name}").KIND for name in FOLDERS)
}


def open_tournament(created: Created, events: Iterable[TournamentEvent] = ()) -> Tournament:
    tournament = Tournament(created, KINDS[created.settings.system])
    for event in events:
        tournament.apply(event)
    return tournament
