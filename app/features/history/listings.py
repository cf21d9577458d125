"""Lists of tournaments, live and archived, as one reader may see them."""

from collections.abc import Iterable

import msgspec
from msgspec import to_builtins

from app.engine.archive.archive import TournamentSummary
from app.features.roster.copy import RosterCopy
from app.features.tournaments import policy
from app.features.tournaments.sight import Sight
from app.features.tournaments.views import listing
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import SEE_SCOPES
from app.transport.json import Json, present
from app.transport.steps import Steps, at_once
from arena.tournament.tournament import Tournament


def listings(
    caller: Caller | None,
    roster: RosterCopy,
    live: Iterable[Tournament],
    archived: Iterable[TournamentSummary],
) -> list[Json]:
    return at_once(listing_steps(caller, roster, live, archived))


def listing_steps(
    caller: Caller | None,
    roster: RosterCopy,
    live: Iterable[Tournament],
    archived: Iterable[TournamentSummary],
) -> Steps[list[Json]]:
    """The latest to start comes first. A live tournament has the last word on itself."""
    lines = {}
    for summary in archived:
        lines[summary.id] = _archived_line(caller, roster, summary)
        yield
    for each in live:
        is_found = policy.may_find(caller, each)
        lines[each.id] = (
            to_builtins(listing(each, Sight.of(caller, each, roster))) if is_found else None
        )
        yield
    return sorted(filter(None, lines.values()), key=lambda line: line["startsAt"])[::-1]


def _archived_line(
    caller: Caller | None, roster: RosterCopy, summary: TournamentSummary
) -> Json | None:
    line: Json = msgspec.json.decode(summary.listing)
    teams = (line.get("teamMember"), *line.get("teamBattle", {}).get("teams", ()))
    is_insider = (
        caller is not None
        and caller.has(*SEE_SCOPES)
        and (caller.user.name == summary.creator or any(team in caller.teams for team in teams))
    )
    is_found = not line.get("hidden") and (is_insider or not summary.private)
    if line.get("cancelled") or not (is_found or policy.may_moderate(caller)):
        return None
    if winner := line.get("winner"):
        published = line.get("publishNames", False)
        sight = Sight.of_event(caller, summary.creator, roster, published=published)
        line["winner"] = present(**winner | {"displayName": sight.real_name(winner["name"])})
    return line
