"""The champions whose names are on each trophy."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec.structs import asdict

from app.features.history.schemas import Champion, Trophies, Trophy, WonTournament
from app.features.tournaments.schemas import Listing, Winner
from app.transport.steps import Steps


class Engraving(NamedTuple):
    creator: str
    trophy: str
    champion: Champion


def engraved(
    lines: Iterable[Listing], more: Iterable[Engraving], admins: Collection[str]
) -> Steps[Trophies]:
    """Admins share the club's trophies, which come first. Anyone else's are their own."""
    won, trophies = list(more), dict[tuple[str | None, str], Trophy]()
    for line in lines:
        if line.trophy and line.winner:
            won.append(Engraving(line.created_by, line.trophy, _champion(line, line.winner)))
        yield
    for creator, name, champion in sorted(won, key=lambda e: -e.champion.tournament.starts_at):
        keeper = None if creator in admins else creator
        empty = Trophy(name=name, keeper=keeper, champions=[])
        trophies.setdefault((keeper, name.casefold()), empty).champions.append(champion)
    return Trophies(sorted(trophies.values(), key=lambda trophy: trophy.keeper is not None))


def _champion(line: Listing, winner: Winner) -> Champion:
    return Champion(
        **asdict(winner),
        year=datetime.fromtimestamp(line.starts_at // 1000, ZoneInfo(line.time_zone)).year,
        tournament=WonTournament(line.id, line.full_name, line.starts_at, line.nb_players),
    )
