"""A team's Swisses in Lichess's words. The archived ones come from the read model."""

import msgspec

from app.engine.archive.summaries import TournamentRow
from app.features.entries.conditions import EntryConditions
from app.features.formats.rounds.schemas import Progress
from app.features.history.fields import TournamentFilter
from app.features.history.listings import Listings
from app.features.history.particulars import Particulars
from app.features.history.tournament_store import TournamentStore
from app.lichess.swiss_views import LichessSwiss, SwissClock, date
from app.lichess.swisses import Swisses
from app.platform.identity.caller import Caller
from app.transport import turns
from app.transport.wire import plain, text
from arena.game.start import Variant


class TeamSwisses:
    def __init__(
        self,
        listings: Listings,
        store: TournamentStore,
        swisses: Swisses,
        conditions: EntryConditions,
    ) -> None:
        self._listings, self._store = listings, store
        self._swisses, self._conditions = swisses, conditions

    async def ndjson(self, caller: Caller | None, team: str, wanted: TournamentFilter) -> str:
        found = await self._listings.find_of_team(caller, team, wanted, "swiss")
        ids = [each.id for each in found]
        more = await self._store.particulars(ids)
        entered = await self._store.entered(caller.user.id, ids) if caller else ()
        lines = []
        for each in found:
            await turns.slices.turn()
            if isinstance(each, TournamentRow):
                shown = await self._archived(
                    caller, each, more[each.id], has_entered=each.id in entered
                )
            else:
                shown = await self._swisses.shown(caller, each)
            lines.append(text(shown) + "\n")
        return "".join(lines)

    async def _archived(
        self, caller: Caller | None, row: TournamentRow, more: Particulars, *, has_entered: bool
    ) -> LichessSwiss:
        progress = msgspec.json.decode(row.format_fields, type=Progress)
        is_in = has_entered or (caller is not None and caller.user.name in more.invited)
        return LichessSwiss(
            id=row.id,
            name=row.name,
            created_by=row.creator.lower(),
            starts_at=date(row.starts_ms),
            clock=SwissClock(plain(row.initial_ms / 1000), plain(row.increment_ms / 1000)),
            variant=Variant(row.variant),
            rated=row.rated,
            status="finished",
            round=progress.round,
            nb_rounds=progress.nb_rounds,
            nb_players=row.players,
            nb_ongoing=more.open_boards,
            stats=more.stats,
            verdicts=await self._conditions.judge(caller, more.entry, row.perf_type, is_in=is_in),
        )
