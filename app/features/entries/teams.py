"""What teams ask of someone who enters a tournament."""

from app.features.teams.service import Teams
from app.platform.identity.caller import INSIDE
from app.platform.identity.user import User
from arena.errors import Refused
from arena.formats.arena.arena import Arena
from arena.formats.arena.battle import TeamBattle
from arena.tournament.card import TeamPass
from arena.tournament.tournament import Tournament


async def team_pass(teams: Teams, user: User, team: str, *, required: bool) -> TeamPass | None:
    """A bot may play wherever its owner may. One whom the organiser enters needs no pass."""
    for holder in filter(None, (user.id, user.owner)):
        if (await teams.roles(holder)).get(team) in INSIDE:
            return TeamPass(team, holder)
    if required:
        raise Refused(
            "{name} is not in the team '{team}'", code="notInTeam", name=user.name, team=team[:60]
        )
    return None


def battle_of(tournament: Tournament) -> TeamBattle | None:
    return tournament.format.battle if isinstance(tournament.format, Arena) else None


def team_to_play_for(
    tournament: Tournament, name: str, asked: str | None, *, by_organiser: bool
) -> str | None:
    """A rejoin keeps its team, and one whom the organiser enters goes where most needed."""
    if (battle := battle_of(tournament)) is None:
        return None
    entrant = tournament.entrants.get(name)
    team = asked or (entrant.player.team if entrant else None)
    if team is None and by_organiser:
        [team] = battle.neediest_teams(1)
    battle.require_team(name, team)
    return team
