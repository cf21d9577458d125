"""The organiser's commands: editing, starting and ending a tournament, and ruling in it."""

from arena.errors import Refused, bad
from arena.tournament.events import (
    Amended,
    Counted,
    Edited,
    EndCalled,
    Fact,
    Removed,
    Ruled,
    StartCalled,
)
from arena.tournament.settings import TournamentSettings
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict


def remove(
    tournament: Tournament, name: str, now_ms: int, *, by: str, reason: str, trusted: bool = False
) -> list[Fact]:
    return [Removed(tournament.entrant(name).name, by, reason, now_ms, trusted)]


def rule(
    tournament: Tournament, target: str, verdict: Verdict, now_ms: int, *, by: str, reason: str
) -> Ruled:
    """The arbiter's result for the game `target`, in play or over, even after the finish."""
    if ruled := tournament.format.rule(target, verdict, now_ms, by, reason):
        return ruled
    if (record := tournament.games.get(target)) is None:
        raise Refused("This tournament has no such game", code="noSuchGame.inTournament")
    if verdict.is_forfeit:
        raise bad("result", "only formats with rounds have forfeits", code="badField.noForfeits")
    if not reason:
        raise bad("reason", "say why, for the record", code="badField.noReason")
    was = record.ruling or (Verdict.of(record.result) if record.result else None)
    white, black = record.created.white.name, record.created.black.name
    return Ruled(target, "", white, black, verdict, was, by, reason, now_ms)


def edit(
    tournament: Tournament,
    settings: TournamentSettings,
    now_ms: int,
    *,
    by: str = "",
    reason: str = "",
) -> list[Fact]:
    tournament.require_open()
    if settings.system != tournament.settings.system:
        raise Refused("A tournament's system cannot change; create another one", code="systemFixed")
    if tournament.editable(settings) != settings:
        raise Refused(
            "The tournament has started: its start, clock and scoring can no longer change",
            code="alreadyStarted",
        )
    return [Edited(settings, now_ms), *tournament.format.edit(settings, now_ms, by, reason)]


def amend(
    tournament: Tournament, settings: TournamentSettings, now_ms: int, *, by: str
) -> list[Fact]:
    """Change how a finished tournament is shown."""
    if tournament.settings.with_changes_allowed_at_any_time(settings) != settings:
        raise Refused(
            "This tournament is over: only its name and who sees it can change",
            code="tournamentOver.amend",
        )
    return [] if settings == tournament.settings else [Amended(settings, by, now_ms)]


def call_start(tournament: Tournament, now_ms: int, *, by: str) -> list[Fact]:
    tournament.require_open()
    if (facts := tournament.format.call_start(now_ms, by)) is not None:
        return facts
    return [StartCalled(by, now_ms)] if tournament.started_ms is None else []


def call_end(
    tournament: Tournament, now_ms: int, *, by: str, counts: bool | None = None, reason: str = ""
) -> list[Fact]:
    """End it now. Once that is done, this can only change whether it counts."""
    if tournament.end_called_ms is not None and not tournament.is_cancelled:
        return (
            []
            if counts in (None, tournament.counts)
            else [Counted(bool(counts), by, reason, now_ms)]
        )
    tournament.require_open()
    tournament.format.require_no_open_game()
    return [EndCalled(by, now_ms, tournament.format.counts_if_ended if counts is None else counts)]


def cancel(tournament: Tournament, now_ms: int, *, by: str) -> list[Fact]:
    """Call off a tournament in which nothing has been played."""
    if tournament.has_play:
        raise Refused("Games have been played here: end it instead", code="hasGames")
    return [] if tournament.is_cancelled else [EndCalled(by, now_ms, counts=False, cancels=True)]
