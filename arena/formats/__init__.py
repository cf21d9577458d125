"""One module or subpackage a format. `open_tournament` picks the one that a log asks for."""

from collections.abc import Iterable

from arena.formats.arena import Arena
from arena.formats.battle import TeamBattle
from arena.formats.challenge import Challenge
from arena.formats.knockout.cup import Knockout
from arena.formats.rounds.round_robin import RoundRobin
from arena.formats.rounds.swiss import Swiss
from arena.tournament.events import Created, TournamentEvent
from arena.tournament.settings import System
from arena.tournament.tournament import Tournament

_FORMATS: dict[System, type[Tournament]] = {
    System.ARENA: Arena,
    System.SWISS: Swiss,
    System.ROUND_ROBIN: RoundRobin,
    System.KNOCKOUT: Knockout,
    System.CHALLENGE: Challenge,
}


def open_tournament(created: Created, events: Iterable[TournamentEvent] = ()) -> Tournament:
    kind = TeamBattle if created.settings.battle else _FORMATS[created.settings.system]
    tournament = kind(created)
    for event in events:
        tournament.apply(event)
    return tournament
