"""Co-organisers, who run a tournament with its creator."""

from dataclasses import replace

from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.reopening import Reopening
from app.features.accounts.service import Accounts
from app.features.tournaments import policy
from app.features.tournaments.service import Finder, require_own_event
from app.platform.errors import TooMany
from app.platform.identity.caller import Caller
from app.platform.identity.powers import Power
from arena.errors import Refused
from arena.tournament import control
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament

MAX_CO_ORGANISERS = 20


class CoOrganisers:
    def __init__(
        self, finder: Finder, accounts: Accounts, tournaments: LiveTournaments, reopening: Reopening
    ) -> None:
        self._finder, self._accounts = finder, accounts
        self._tournaments, self._reopening = tournaments, reopening

    async def appoint(self, caller: Caller, id: str, name: str, *, appointed: bool) -> None:
        live, user = await self._finder.organised(caller, id), await self._accounts.get(name)
        if appointed or user.id != caller.user.id:
            require_own_event(caller, live.state)
        if appointed and user.bot:
            raise Refused("A bot cannot be given a role", code="botArbiter")
        caller.use(policy.power_over(caller, live.state) or Power.ORGANISER)

        def command(tournament: Tournament, now_ms: int) -> list[Fact]:
            old, by = tournament.settings, caller.user.name
            if appointed == (user.id in old.organisers) or user.name == tournament.creator:
                return []
            new = replace(old, organisers=tuple(sorted(set(old.organisers) ^ {user.id})))
            if len(new.organisers) > MAX_CO_ORGANISERS:
                raise TooMany(
                    "A tournament has at most {limit} co-organisers",
                    code="tooManyOrganisers",
                    limit=MAX_CO_ORGANISERS,
                )
            change = control.amend if tournament.finished else control.edit
            return change(tournament, new, now_ms, by=by)

        if live.state.finished:
            await self._reopening.overrule(live, command)
        else:
            await self._tournaments.submit(live, command)
