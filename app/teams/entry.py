"""What teams ask of someone who enters a tournament."""

from contextlib import suppress

from app.accounts import User
from app.db.teams import INSIDE
from app.errors import Unavailable
from app.teams.directory import Teams
from arena.errors import Refused
from arena.formats.battle import TeamBattle
from arena.tournament.tournament import Tournament


async def check_teams(teams: Teams, tournament: Tournament, user: User, team: str | None) -> None:
    """Refuse someone outside the team that entry is kept for, or the one they would play for."""
    entrant = tournament.entrants.get(user.name)
    if (
        isinstance(tournament, TeamBattle)
        and team
        and not (entrant and entrant.player.team == team)
    ):
        await _require_member(teams, user, team)
    if (only := tournament.settings.entry.team) and not entrant:
        await _require_member(teams, user, only)
    elif only and entrant and entrant.paused and not user.bot:
        # Nobody is kept from coming back because SQL is away. A bot may be the organiser's guest.
        with suppress(Unavailable):
            await _require_member(teams, user, only)


def team_to_play_for(
    tournament: Tournament, name: str, asked: str | None, *, by_organiser: bool
) -> str | None:
    """A rejoin keeps its team, and a bot that the organiser enters goes where it is most needed."""
    if not isinstance(tournament, TeamBattle):
        return None
    entrant = tournament.entrants.get(name)
    team = asked or (entrant.player.team if entrant else None)
    if team is None and by_organiser:
        team = tournament.smallest_team()
    tournament.require_team(name, team)
    return team


async def _require_member(teams: Teams, user: User, team: str) -> None:
    """A bot may play wherever its owner may."""
    for user_id in filter(None, (user.id, user.owner)):
        if (await teams.roles(user_id)).get(team) in INSIDE:
            return
    raise Refused(f"{user.name} is not in the team {team[:60]!r}", code="notInTeam")
