from collections.abc import Sequence
from functools import partial

from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveTournament
from app.engine.tournament.hosts import Command
from app.engine.tournament.reopening import Reopening
from app.features.arbiter.service import Arbiter, affected_by_removal, refuse_own_game, until_rated
from app.features.cheats.preview import Previews
from app.features.cheats.schemas import DisqualificationPreview
from app.features.tournaments.service import Finder
from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.redis.resends import Attempt
from arena.errors import Refused
from arena.tournament.events import Disqualified, Fact, Reinstated
from arena.tournament.tournament import Tournament


class Disqualifications:
    def __init__(
        self,
        finder: Finder,
        arbiter: Arbiter,
        reopening: Reopening,
        previews: Previews,
        time: ServerTime,
    ) -> None:
        self._finder, self._arbiter, self._reopening = finder, arbiter, reopening
        self._previews, self._time = previews, time

    async def preview(
        self, caller: Caller, ids: Sequence[str], name: str, *, undo: bool
    ) -> DisqualificationPreview:
        command = await self._command(caller, name, "", undo=undo)
        now_ms, previews = self._time.now_ms(), []
        for live in await self._events(caller, ids, command):
            facts, spelled = command(live.state, now_ms), _spelling(live.state, name)
            previews.append(await self._previews.of(live.id, spelled, facts, now_ms))
        return DisqualificationPreview(previews)

    async def disqualify(
        self,
        caller: Caller,
        ids: Sequence[str],
        name: str,
        reason: str,
        attempt: Attempt,
        *,
        undo: bool,
    ) -> None:
        command = await self._command(caller, name, reason, undo=undo)
        for live in await self._events(caller, ids, command):
            await until_rated(await self._reopening.overrule(live, command, attempt))

    async def _command(
        self, caller: Caller, name: str, reason: str, *, undo: bool
    ) -> Command[Tournament]:
        return partial(_facts, caller, await self._arbiter.own_accounts(caller), name, reason, undo)

    async def _events(
        self, caller: Caller, ids: Sequence[str], command: Command[Tournament]
    ) -> list[LiveTournament]:
        """If one would refuse, none is changed."""
        events = [await self._finder.organised(caller, id) for id in dict.fromkeys(ids)]
        for live in events:
            command(live.state, self._time.now_ms())
        return events


def _facts(
    caller: Caller,
    own: dict[str, User],
    name: str,
    reason: str,
    undo: bool,
    tournament: Tournament,
    now_ms: int,
) -> list[Fact]:
    name, by = _spelling(tournament, name), caller.user.name
    refuse_own_game(caller, own, affected_by_removal(tournament, name) | {name})
    found = tournament.cheats.found.get(name)
    if not undo:
        is_done = found and found.trusted >= caller.is_trusted
        return [] if is_done else [Disqualified(name, by, reason, now_ms, caller.is_trusted)]
    if found and found.trusted and not caller.is_trusted:
        raise Forbidden(
            "This disqualification has moved ratings, so only an admin or a trusted arbiter can"
            " undo it",
            code="trustedRuling",
        )
    return [Reinstated(name, by, reason, now_ms)] if found else []


def _spelling(tournament: Tournament, name: str) -> str:
    for known in (*tournament.entrants, *tournament.former):
        if known.lower() == name.lower():
            return known
    raise Refused("{name} has not entered this tournament", code="notEntered", name=name)
