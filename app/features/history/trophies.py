"""The champions whose names are on each trophy."""

from collections.abc import Collection, Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec.structs import asdict

from app.features.history.schemas import Champion, Trophies, Trophy, WonTournament
from app.features.tournaments.schemas import Listing, Winner
from app.transport.steps import Steps


def engraved(lines: Iterable[Listing], admins: Collection[str]) -> Steps[Trophies]:
    """Admins share the club's trophies, which come first. Anyone else's are their own."""
    trophies: dict[tuple[str | None, str], Trophy] = {}
    for line in lines:
        if line.trophy and line.winner:
            keeper = None if line.created_by in admins else line.created_by
            empty = Trophy(name=line.trophy, keeper=keeper, champions=[])
            trophy = trophies.setdefault((keeper, line.trophy.casefold()), empty)
            trophy.champions.append(_champion(line, line.winner))
        yield
    return Trophies(sorted(trophies.values(), key=lambda trophy: trophy.keeper is not None))


def _champion(line: Listing, winner: Winner) -> Champion:
    return Champion(
        **asdict(winner),
        year=datetime.fromtimestamp(line.starts_at // 1000, ZoneInfo(line.time_zone)).year,
        tournament=WonTournament(line.id, line.full_name, line.starts_at, line.nb_players),
    )
