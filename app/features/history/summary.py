"""What the archive keeps beside a finished log."""

from app.engine.archive.archive import TournamentSummary
from app.features.tournaments.sight import Sight
from app.features.tournaments.views import listing
from app.transport.wire import text
from arena.host import Host
from arena.tournament.tournament import Tournament


def summary(host: Host) -> TournamentSummary:
    finished = host.finished
    assert finished
    if not isinstance(host, Tournament):
        return TournamentSummary(
            host.id,
            "",
            "challenge",
            host.creator,
            host.created_ms,
            finished.at_ms,
            False,
            None,
            2,
            "{}",
        )
    return TournamentSummary(
        id=host.id,
        name=host.settings.name,
        system=host.settings.system,
        creator=host.creator,
        starts_ms=host.starts_ms,
        finished_ms=finished.at_ms,
        private=host.settings.is_restricted or host.is_cancelled,
        winner=finished.winner,
        players=len(host.entrants),
        listing=text(listing(host, Sight())),
    )
