"""What a tournament wants of a person now. It is read from the log, so nothing is stored."""

from collections.abc import Mapping

from app.features.inbox.schemas import Kind, Notice
from arena.tournament.tournament import Tournament


def calls_to(name: str, tournament: Tournament) -> list[Notice]:
    """An entrant is called until their first game or their pause, and an owner for their bots."""
    if tournament.finished:
        return []
    calls = [_call(kind, tournament)] if (kind := _kind(name, tournament)) else []
    if name.lower() in tournament.invited.values() and not tournament.settings.hidden:
        bots = [bot for bot, owner in tournament.invited.items() if owner == name.lower()]
        calls += [_call("invitation", tournament, bot) for bot in bots]
    return calls


def owners_of(invited: Mapping[str, str | None]) -> dict[str, str]:
    """By invited bot, the id of who answers for it."""
    return {bot: owner for bot, owner in invited.items() if owner}


def _call(kind: Kind, tournament: Tournament, bot: str = "") -> Notice:
    return Notice(
        id="-".join(filter(None, (kind, tournament.id, bot))),
        kind=kind,
        at=tournament.starts_ms,
        tournament=tournament.id,
        title=tournament.settings.name,
        by=tournament.creator if kind == "invitation" else "",
        bot=bot,
    )


def _kind(name: str, tournament: Tournament) -> Kind | None:
    settings, entrant = tournament.settings, tournament.entrants.get(name)
    if entrant is None:
        return "invitation" if name in tournament.invited and not settings.hidden else None
    if tournament.started_ms is None:
        return "startsSoon"
    return None if entrant.games or entrant.paused or settings.over_the_board else "started"
