"""Finding users by the start of their name."""

from collections.abc import Sequence

from app.features.accounts.service import Accounts
from app.features.teams.service import Teams
from app.features.tournaments.service import Finder
from app.platform.identity.caller import Caller
from app.platform.identity.user import User

SUGGESTIONS = 12


class UserSearch:
    def __init__(self, accounts: Accounts, teams: Teams, finder: Finder) -> None:
        self._accounts, self._teams, self._finder = accounts, teams, finder

    async def suggest(
        self, caller: Caller | None, term: str, *, team: str, tournaments: Sequence[str]
    ) -> list[User]:
        """Those who are in the team, if one is named, and in each tournament.

        A user whose whole name is `term` comes first.
        """
        circles = []
        if team:
            circles.append({seat.user_id for seat in await self._teams.members(team)})
        for id in tournaments:
            live = await self._finder.watchable(caller, id)
            circles.append({name.lower() for name in live.state.entrants})
        if not circles:
            return await self._accounts.starting_with(term, limit=SUGGESTIONS)
        matches = sorted(id for id in set.intersection(*circles) if id.startswith(term.lower()))
        return await self._accounts.find_many(matches[:SUGGESTIONS])
