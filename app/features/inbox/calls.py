"""What a tournament wants of a person now. It is read from the log, so nothing is stored."""

from app.features.inbox.schemas import Kind, Notice
from arena.tournament.tournament import Tournament


def call_to(name: str, tournament: Tournament) -> Notice | None:
    """An entrant is called until their first game, or until they pause."""
    if tournament.finished or not (kind := _kind(name, tournament)):
        return None
    return Notice(
        id=f"{kind}-{tournament.id}",
        kind=kind,
        at=tournament.starts_ms,
        tournament=tournament.id,
        title=tournament.settings.name,
        by=tournament.creator if kind == "invitation" else "",
    )


def _kind(name: str, tournament: Tournament) -> Kind | None:
    settings, entrant = tournament.settings, tournament.entrants.get(name)
    if entrant is None:
        return "invitation" if name in tournament.invited and not settings.hidden else None
    if tournament.started_ms is None:
        return "startsSoon"
    return None if entrant.games or entrant.paused or settings.over_the_board else "started"
