"""The fields of a tournament that name teams, which have to be looked up."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import Field

from app.features.teams.service import Teams, require_leader
from app.features.teams.team import Team
from app.platform.errors import NotFound
from app.platform.identity.caller import Caller
from app.transport.fields import Group
from arena.errors import Refused, bad
from arena.formats.arena.teams import MAX_LEADERS, MAX_TEAMS
from arena.tournament.settings import Battle, ChatFor, TournamentSettings

_HOST, _ONLY = "teamBattleByTeam", "conditions.teamMember.teamId"


class TeamFields(Group):
    battle_host: str | None = Field(
        None,
        alias="teamBattleByTeam",
        description="Makes a new arena a team battle. Name a team that you lead",
    )
    only_team: str | None = Field(
        None,
        alias="conditions.teamMember.teamId",
        description="Only members of this team, which you lead, may enter",
    )
    battle_teams: list[str] | None = Field(
        None, alias="teams", max_length=2 * MAX_TEAMS, description="A battle's teams, all of them"
    )
    leaders: int | None = Field(
        None,
        alias="nbLeaders",
        ge=1,
        le=MAX_LEADERS,
        description="How many of a team's best scores count; by default 5",
    )
    chat_for: ChatFor | None = Field(
        None, description="Who may chat in a team's tournament; by default `everyone`"
    )

    async def look_up_teams(
        self, teams: Teams, caller: Caller, old: TournamentSettings | None = None
    ) -> Callable[[TournamentSettings], TournamentSettings]:
        """Check the teams named, and give the function that adds them to the other settings."""
        host = None
        if self.battle_host and old is None:
            host = await _led(teams, caller, _HOST, self.battle_host)
        elif self.battle_host and old and not old.battle:
            raise bad(_HOST, "a battle is one from its creation", code="badField.battleInEdit")
        lineup = await _lineup(teams, self.battle_teams)
        only = self.only_team and self.only_team.lower()
        if only and only != (old and old.entry.team):
            await _led(teams, caller, _ONLY, only)

        def with_teams(settings: TournamentSettings) -> TournamentSettings:
            if host:
                settings = replace(settings, battle=Battle({host.id: host.name}, host=host.id))
            if battle := settings.battle:
                battle = Battle(lineup or battle.teams, self.leaders or battle.leaders, battle.host)
                settings = replace(settings, battle=battle)
            elif lineup or self.leaders:
                raise Refused("This tournament is not a team battle", code="notATeamBattle")
            if only is not None:
                settings = replace(settings, entry=replace(settings.entry, team=only or None))
            if settings.battle and settings.entry.team:
                raise bad(_ONLY, "a battle admits each of its teams", code="badField.battleForOne")
            if not settings.teams:
                if self.chat_for not in (None, ChatFor.EVERYONE):
                    raise bad("chatFor", "this tournament has no team", code="badField.noTeam")
                settings = replace(settings, chat_for=ChatFor.EVERYONE)
            return settings

        return with_teams


async def _lineup(teams: Teams, words: list[str] | None) -> dict[str, str] | None:
    """Names by id."""
    if words is None:
        return None
    ids = list(dict.fromkeys(" ".join(words).lower().split()))
    if not 2 <= len(ids) <= MAX_TEAMS:
        raise bad(
            "teams", "a battle has 2 to {most} teams", code="badField.teamCount", most=MAX_TEAMS
        )
    try:
        return {team.id: team.name for team in await teams.get_many(ids)}
    except NotFound as missing:
        raise _no_such_team("teams", missing.values.get("team", "")) from None


async def _led(teams: Teams, caller: Caller, field: str, team_id: str) -> Team:
    try:
        team = await teams.get(team_id)
    except NotFound:
        raise _no_such_team(field, team_id) from None
    if not caller.is_admin:
        require_leader(team, caller.user)
    return team


def _no_such_team(field: str, team: str) -> Refused:
    return bad(field, "there is no team '{team}'", code="badField.noSuchTeam", team=team[:60])
