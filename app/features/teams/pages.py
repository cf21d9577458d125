"""Teams as a caller sees them."""

from collections.abc import Sequence

from app.features.accounts.schemas import LightUser
from app.features.accounts.service import Accounts
from app.features.teams.schemas import FoundTeams, TeamDetails
from app.features.teams.service import PAGE_SIZE, Teams
from app.features.teams.team import Team
from app.platform.identity.caller import INSIDE, Caller, Role


class TeamPages:
    def __init__(self, teams: Teams, accounts: Accounts) -> None:
        self._teams, self._accounts = teams, accounts

    async def page(self, caller: Caller | None, id: str) -> TeamDetails:
        return await self.page_of(caller, await self._teams.get(id))

    async def page_of(self, caller: Caller | None, team: Team) -> TeamDetails:
        return (await self._pages(caller, [team]))[0]

    async def of_user(self, caller: Caller | None, name: str) -> list[TeamDetails]:
        return await self._pages(caller, await self._teams.of(await self._accounts.get(name)))

    async def search(self, caller: Caller | None, text: str, page: int) -> FoundTeams:
        found, total = await self._teams.search(text, page)
        pages = -(-total // PAGE_SIZE)
        return FoundTeams(
            current_page=page,
            max_per_page=PAGE_SIZE,
            current_page_results=await self._pages(caller, found),
            nb_results=total,
            previous_page=page - 1 or None,
            next_page=page + 1 if page < pages else None,
            nb_pages=pages,
        )

    async def _pages(self, caller: Caller | None, teams: Sequence[Team]) -> list[TeamDetails]:
        users = await self._accounts.find_many([id for team in teams for id in team.leaders])
        leaders = {user.id: LightUser.of(user) for user in users}
        roles = (
            await self._teams.roles(caller.user.id)
            if caller and caller.has("team:read", "team:write", "team:lead")
            else {}
        )
        return [
            TeamDetails(
                id=team.id,
                name=team.name,
                description=team.description,
                open=team.open,
                has_password=team.password_hash is not None,
                leader=leaders[team.leaders[0]],
                leaders=[leaders[leader] for leader in team.leaders],
                nb_members=team.size,
                joined=roles.get(team.id) in INSIDE,
                requested=roles.get(team.id) is Role.ASKING,
            )
            for team in teams
        ]
