"""The organiser's entry desk: a crowd entered at once, fees and pairing ratings."""

from collections.abc import Sequence

from app.engine.tournament.hosted import LiveTournaments
from app.features.accounts.service import Accounts
from app.features.entries.schemas import CrowdEntered
from app.features.entries.service import Entries
from app.features.roster.service import Roster
from app.features.tournaments import policy
from app.features.tournaments.service import Finder, spelling
from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.redis.resends import Attempt
from arena.errors import bad
from arena.tournament import entry_desk
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament


class EntryDesk:
    def __init__(
        self,
        finder: Finder,
        tournaments: LiveTournaments,
        accounts: Accounts,
        entries: Entries,
        roster: Roster,
    ) -> None:
        self._finder, self._tournaments = finder, tournaments
        self._accounts, self._entries, self._club = accounts, entries, roster

    async def enter_crowd(
        self,
        caller: Caller,
        id: str,
        names: Sequence[str],
        attempt: Attempt | None,
        *,
        roster: bool,
    ) -> CrowdEntered:
        live = await self._finder.organised(caller, id)
        if not (names or roster):
            raise bad(
                "usernames", "name the players, or ask for the roster", code="badField.nobodyNamed"
            )
        users = [await self._accounts.get(name) for name in names]
        if roster:
            users += await self._roster(caller, live.state)
        invited = await self._entries.enter_all(live, caller, users, attempt)
        return CrowdEntered(True, invited, len(live.state.entrants))

    async def tick_fee(
        self, caller: Caller, id: str, name: str, attempt: Attempt | None, *, paid: bool
    ) -> None:
        def tick(tournament: Tournament, now_ms: int) -> list[Fact]:
            player = spelling(tournament, name)
            return entry_desk.tick_fee(tournament, player, now_ms, paid=paid, by=caller.user.name)

        await self._tournaments.submit(await self._finder.organised(caller, id), tick, attempt)

    async def override_rating(
        self, caller: Caller, id: str, name: str, rating: int | None, reason: str, attempt: Attempt
    ) -> None:
        def override(tournament: Tournament, now_ms: int) -> list[Fact]:
            player, by = spelling(tournament, name), caller.user.name
            return entry_desk.override_rating(
                tournament, player, rating, now_ms, by=by, reason=reason
            )

        await self._tournaments.submit(await self._finder.organised(caller, id), override, attempt)

    async def _roster(self, caller: Caller, tournament: Tournament) -> list[User]:
        if not policy.may_invite_roster(caller):
            raise Forbidden(
                "Only an admin, a trusted arbiter or a member may enter the whole roster",
                code="notMember.wholeRoster",
            )
        return [
            member.user
            for member in await self._club.members()
            if member.is_member or not tournament.settings.entry.members_only
            if member.user.name not in tournament.removed
        ]
