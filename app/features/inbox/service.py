"""Each person's notices, and the sockets that have asked to hear of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

import msgspec

from app.engine.cluster.time import ServerTime
from app.engine.log.bus import Bus
from app.engine.log.replica import LiveTournament
from app.engine.tournament.hosted import LiveTournaments
from app.features.inbox import store
from app.features.inbox.calls import calls_to, owners_of
from app.features.inbox.schemas import Notice, NoticesFrame
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import SEE_SCOPES
from app.platform.sql.database import Database
from app.platform.tasks import Duties, unhurried
from app.transport.outbox import Outbox
from app.transport.wire import text
from arena.tournament import events
from arena.tournament.tournament import Tournament

_SENT, _GONE = "notice", "noticeGone"


@dataclass(slots=True)
class _Reader:
    name: str
    outboxes: set[Outbox] = field(default_factory=set)
    #: By tournament.
    calls: dict[str, list[Notice]] = field(default_factory=dict)
    #: By id.
    messages: dict[str, Notice] = field(default_factory=dict)

    def tell(self) -> None:
        frame = text(NoticesFrame(_in_order(self.calls, self.messages.values())))
        for outbox in self.outboxes:
            outbox.put_latest("notices", frame)


class Inbox:
    def __init__(
        self,
        tournaments: LiveTournaments,
        database: Database,
        bus: Bus,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._tournaments, self._database = tournaments, database
        self._bus, self._time, self._duties = bus, time, duties
        #: By user id.
        self._readers: dict[str, _Reader] = {}
        tournaments.on_follow.append(self._follow)
        bus.subscribe(_SENT, self._hear_sent)
        bus.subscribe(_GONE, self._hear_gone)

    async def listed(self, caller: Caller) -> list[Notice]:
        caller.require(*SEE_SCOPES)
        return _in_order(self._calls(caller.user.name), await self._unread(caller))

    async def dismiss(self, caller: Caller, id: str) -> None:
        caller.require(*SEE_SCOPES)
        await self._database.write(partial(store.mark_read, id=id, user_id=caller.user.id))
        self._bus.broadcast(_GONE, id, caller.user.id)

    async def send(self, notice: Notice, user_ids: Sequence[str]) -> None:
        """It waits until each of them has dismissed it. Sent twice, it arrives once."""
        if await self._database.write(partial(store.add, notice=notice, readers=user_ids)):
            self._bus.broadcast(_SENT, notice, user_ids)

    async def withdraw(self, id: str, tournament: str) -> None:
        if await self._database.write(partial(store.remove, id=id, tournament=tournament)):
            self._bus.broadcast(_GONE, id, None)

    async def listen(self, caller: Caller, outbox: Outbox) -> None:
        name = caller.user.name
        reader = self._readers.setdefault(caller.user.id, _Reader(name))
        reader.outboxes.add(outbox)
        reader.calls, known = self._calls(name), set(reader.messages)
        try:
            stored = {each.id: each for each in await self._unread(caller)}
            # Those that came during the read may not be in it.
            reader.messages = stored | {k: v for k, v in reader.messages.items() if k not in known}
        finally:
            reader.tell()

    def leave(self, user_id: str, outbox: Outbox) -> None:
        if reader := self._readers.get(user_id):
            reader.outboxes.discard(outbox)
            if not reader.outboxes:
                del self._readers[user_id]

    def _calls(self, name: str) -> dict[str, list[Notice]]:
        listed = self._tournaments.listed()
        return {each.id: calls for each in listed if (calls := calls_to(name, each))}

    async def _unread(self, caller: Caller) -> list[Notice]:
        read = partial(store.unread_by, user_id=caller.user.id, now_ms=self._time.now_ms())
        found = await self._database.read(read)
        return [each for each in found if each.by.lower() not in caller.blocking]

    def _follow(self, live: LiveTournament) -> None:
        # Kept here, since the tournament forgets a bot's owner as soon as they have answered.
        owners = owners_of(live.state.invited)
        live.listen(partial(self._changed, owners))
        self._call_again(live.state, [*live.state.entrants, *live.state.invited, *owners.values()])

    def _changed(
        self, owners: dict[str, str], live: LiveTournament, event: events.TournamentEvent
    ) -> None:
        tournament = live.state
        match event:
            case events.Joined():
                names = [event.player.name]
            case events.Withdrew() | events.Removed():
                names = [event.name]
            case events.Invited():
                owners |= owners_of(event.owners)
                names = [*event.owners]
            case events.Paired():
                games = [pairing.game for pairing in event.pairings]
                names = [player.name for game in games for player in (game.white, game.black)]
            case events.Started() | events.Edited() | events.Finished():
                names = [*tournament.entrants, *tournament.invited]
            case _:
                return
        self._call_again(tournament, [*names, *(owners[n] for n in names if n in owners)])

    def _call_again(self, tournament: Tournament, names: Collection[str]) -> None:
        if self._readers and names:
            self._duties.spawn(self._call(tournament, names))

    async def _call(self, tournament: Tournament, names: Collection[str]) -> None:
        async for name in unhurried(names):
            if reader := self._readers.get(name.lower()):
                was = reader.calls.pop(tournament.id, [])
                if calls := calls_to(reader.name, tournament):
                    reader.calls[tournament.id] = calls
                if calls != was:
                    reader.tell()

    def _hear_sent(self, sent: object, user_ids: list[str]) -> None:
        self._duties.spawn(self._deliver(msgspec.convert(sent, Notice), user_ids))

    async def _deliver(self, notice: Notice, user_ids: list[str]) -> None:
        async for id in unhurried(user_ids):
            if reader := self._readers.get(id):
                reader.messages[notice.id] = notice
                reader.tell()

    def _hear_gone(self, id: str, user_id: str | None) -> None:
        self._duties.spawn(self._take_back(id, [user_id] if user_id else list(self._readers)))

    async def _take_back(self, id: str, user_ids: list[str]) -> None:
        async for user_id in unhurried(user_ids):
            if (reader := self._readers.get(user_id)) and reader.messages.pop(id, None):
                reader.tell()


def _in_order(calls: dict[str, list[Notice]], messages: Collection[Notice]) -> list[Notice]:
    """The soonest call first, and then the newest message."""
    newest = sorted(messages, key=lambda each: -each.at)[: store.MOST_SHOWN]
    return [*sorted(chain(*calls.values()), key=lambda each: each.at), *newest]
