from typing import Annotated

from pydantic import BaseModel, Field

from app.features.entries.teams import battle_of
from app.features.formats.arena.schemas import TeamStandings
from app.features.formats.arena.view import team_rows
from app.features.tournaments.fields.form import whole_form
from app.features.tournaments.pages import Pages
from app.features.tournaments.schemas import TournamentPage
from app.features.tournaments.service import Finder, Organising
from app.transport.auth import SignedIn, Visitor
from app.transport.params import params
from app.transport.resends import Once
from app.transport.routing import Use, router_for
from arena.errors import Refused
from arena.formats.arena.teams import MAX_LEADERS, MAX_TEAMS

router = router_for("Team battles")


class Lineup(BaseModel):
    teams: list[str] | None = Field(None, max_length=2 * MAX_TEAMS, description="Ids, all of them")
    leaders: int | None = Field(None, alias="nbLeaders", ge=1, le=MAX_LEADERS)


@router.post("/api/tournament/team-battle/{id}")
async def set_teams(
    id: str,
    caller: SignedIn,
    form: Annotated[Lineup, params(Lineup)],
    once: Once,
    organising: Use[Organising],
    pages: Use[Pages],
) -> TournamentPage:
    """For the organiser: set a battle's teams, or how many of each team's players score."""
    edit = whole_form().model_validate(form.model_dump(by_alias=True))
    return pages.page_of(caller, await organising.edit(caller, id, edit, once))


@router.get("/api/tournament/{id}/teams")
async def get_team_standings(id: str, caller: Visitor, finder: Use[Finder]) -> TeamStandings:
    """Every team of a battle, best first."""
    if battle := battle_of((await finder.visible(caller, id)).state):
        return TeamStandings(id, team_rows(battle))
    raise Refused("This tournament is not a team battle", code="notATeamBattle")
