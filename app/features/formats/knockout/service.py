"""Reading a cup's bracket, and filling a cup from another tournament."""

from collections.abc import Awaitable, Callable
from functools import partial

from app.features.accounts.service import Accounts
from app.features.entries.service import Entries
from app.features.formats.knockout.bracket import bracket_steps
from app.features.formats.knockout.schemas import Qualified
from app.features.tournaments.documents import document
from app.features.tournaments.service import Finder
from app.platform.identity.caller import Caller
from app.platform.redis.resends import Attempt
from arena.errors import Refused, bad
from arena.formats.knockout.cup import Cup
from arena.tournament.tournament import Tournament

#: Qualifiers are sought among this many of the best.
_CANDIDATES = 2_000


class Cups:
    def __init__(self, finder: Finder, entries: Entries, accounts: Accounts) -> None:
        self._finder, self._entries, self._accounts = finder, entries, accounts
        #: Each gives the ranks, best first, of something else with this id, if there is one.
        self.other_rankings: list[Callable[[Caller, str], Awaitable[dict[str, int] | None]]] = []

    async def bracket(self, caller: Caller | None, id: str) -> bytes:
        tournament, sight = await self._finder.seen(caller, id)
        make = partial(bracket_steps, _cup(tournament), sight)
        return await document(tournament, sight, "bracket", make)

    async def qualify(
        self, caller: Caller, id: str, source_id: str, count: int, attempt: Attempt
    ) -> Qualified:
        live = await self._finder.organised(caller, id)
        field, takes_bots = _cup(live.state).field, live.state.settings.entry.bots
        ranks = await self._ranks(caller, source_id)
        users = await self._accounts.find_many(list(ranks)[:_CANDIDATES])
        able = [u for u in users if u.name not in live.state.removed and (takes_bots or not u.bot)]
        if len(names := [user.name for user in able[:count]]) < count:
            raise bad(
                "nb",
                "only {count} of that tournament's players can enter this cup",
                code="badField.fewQualifiers",
                count=len(names),
            )
        left_out = [ranks[user.name] for user in able[count : count + 1]]
        invited = await self._entries.enter_all(
            live,
            caller,
            able[:count],
            attempt,
            first=lambda tournament, now_ms: field.qualify(source_id, names),
        )
        return Qualified(True, invited, names, [n for n in names if ranks[n] in left_out])

    async def _ranks(self, caller: Caller, id: str) -> dict[str, int]:
        for ranking in self.other_rankings:
            if (ranks := await ranking(caller, id)) is not None:
                return ranks
        source = (await self._finder.visible(caller, id)).state
        if not source.finished:
            raise bad("from", "that tournament has not finished", code="cupSourceOpen")
        if not source.counts:
            raise bad("from", "that tournament does not count", code="badField.sourceVoid")
        return {name: source.rank(name) for name in source.ranked(0, _CANDIDATES)}


def _cup(tournament: Tournament) -> Cup:
    if not isinstance(tournament.format, Cup):
        raise Refused("This tournament is not a knockout", code="notKnockout")
    return tournament.format
