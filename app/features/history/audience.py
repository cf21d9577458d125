"""The policy on seeing a tournament, in the form that a query can use.

A private or hidden tournament is stored with its viewers, and a caller is some of them. Together
these say what `tournaments.policy` says of a tournament in memory.
"""

from typing import Any

from sqlalchemy import ColumnElement, false, or_, select, true

from app.features.tournaments import policy
from app.platform.identity.caller import Caller, Role
from app.platform.identity.scopes import SEE_SCOPES
from app.platform.identity.user import is_username
from app.platform.sql.tables import games, tournament_viewers, tournaments
from arena.tournament.tournament import Tournament


def viewers_of(tournament: Tournament) -> list[str]:
    settings = tournament.settings
    if not settings.is_restricted:
        return []
    viewers = {tournament.creator, *settings.organisers, *tournament.entrants}
    if settings.host_team:
        viewers.add(_leaders(settings.host_team))
    if not settings.hidden:
        viewers |= {*tournament.invited, *filter(None, tournament.invited.values())}
        # The list is the organiser's own text, which must not pass for a team.
        viewers |= set(filter(is_username, settings.entry.allow_list))
        viewers |= set(map(_team, policy.teams_that_see(settings)))
    return sorted({viewer.lower() for viewer in viewers})


def viewers_for(caller: Caller | None) -> list[str]:
    """Their own id, and then their teams."""
    if caller is None or not caller.has(*SEE_SCOPES):
        return []
    led = (team for team, role in caller.teams.items() if role is Role.LEADER)
    return [caller.user.id, *map(_team, caller.teams), *map(_leaders, led)]


def may_see(caller: Caller | None) -> ColumnElement[bool]:
    if policy.may_moderate(caller):
        return true()
    return (~tournaments.c.private & ~tournaments.c.hidden) | _is_viewer(caller, tournaments.c.id)


def may_find(caller: Caller | None) -> ColumnElement[bool]:
    is_shown = true() if policy.may_moderate(caller) else ~tournaments.c.hidden
    return is_shown & ~tournaments.c.cancelled & may_see(caller)


def may_see_game(caller: Caller | None) -> ColumnElement[bool]:
    if policy.may_moderate(caller):
        return true()
    seats = (games.c.white_id, games.c.black_id)
    is_own = [seat == user_id for user_id in viewers_for(caller)[:1] for seat in seats]
    return or_(~games.c.private, *is_own, _is_viewer(caller, games.c.tournament_id))


def may_see_desk(caller: Caller | None, creator: str) -> bool:
    if caller is None or not caller.has("tournament:read", "tournament:write"):
        return False
    return caller.is_admin or caller.user.name == creator


def _is_viewer(caller: Caller | None, tournament: ColumnElement[Any]) -> ColumnElement[bool]:
    if not (viewers := viewers_for(caller)):
        return false()
    known = tournament_viewers.alias()
    theirs = select(known.c.viewer).where(
        known.c.tournament_id == tournament, known.c.viewer.in_(viewers)
    )
    # Given an EXISTS, PostgreSQL would first read every tournament that the caller may see.
    return theirs.limit(1).scalar_subquery().is_not(None)


def _team(id: str) -> str:
    return f"team:{id}"


def _leaders(team: str) -> str:
    return f"leaders:{team}"
