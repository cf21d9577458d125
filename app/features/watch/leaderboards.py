"""Pushes tournaments to their watchers. A page is encoded once, and sent only when it changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import asdict

from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveTournament
from app.engine.tournament.hosted import LiveTournaments
from app.features.tournaments import standings, views
from app.features.tournaments.policy import may_see
from app.features.tournaments.service import Finder
from app.features.tournaments.sight import Sight
from app.features.watch.frames import MeFrame, StandingsFrame, TournamentFrame
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import SEE_SCOPES
from app.platform.tasks import Duties, Rota, repeat, unhurried
from app.transport.outbox import Outbox
from app.transport.socket.fanout import Fanout
from app.transport.wire import text

_PUSH_S = 0.25
#: Counters, top games and everybody's own rank change all the time, and a crowd told of a new top
#: game all asks for it. So watchers hear of these in turn. The standings are never held back.
_DETAILS_A_PUSH = 250
#: A page that nobody watches any more is made for this long at most.
_PAGE_KEPT_MS = 5_000
_SEATING_MS_A_WATCHER = 1
_CROWD = 30

Page = tuple[int, int]


@dataclass(slots=True, eq=False)
class _Watcher:
    outbox: Outbox
    caller: Caller | None
    page: Page
    #: None while they are owed the details.
    sight: Sight | None = None
    sent: dict[str, str] = field(default_factory=dict)


class _Audience:
    """A tournament's watchers, and its frames, each made when a watcher first needs it."""

    def __init__(
        self, live: LiveTournament, finder: Finder, presence: Presence, time: ServerTime
    ) -> None:
        self.live, self._finder, self._presence, self._time = live, finder, presence, time
        self.watchers: dict[Outbox, _Watcher] = {}
        self._frames: dict[tuple[Page | None, Sight], str] = {}
        self._rota = Rota[Outbox](_DETAILS_A_PUSH)
        self._stage: object = None
        self._cleared_ms = 0

    def is_being_seated(self) -> bool:
        """At the start the watchers are the players, who want their boards and not this page."""
        started_ms, now_ms = self.live.state.started_ms, self._time.now_ms()
        seating_ms = _SEATING_MS_A_WATCHER * len(self.watchers)
        return started_ms is not None and now_ms < started_ms + seating_ms

    def to_refresh(self) -> Iterable[Outbox]:
        """The watchers for whom this push may have something."""
        tournament, now_ms = self.live.state, self._time.now_ms()
        was, self._stage = self._stage, (tournament.started_ms, tournament.finished)
        is_for_all = was != self._stage or len(self.watchers) <= _DETAILS_A_PUSH
        some = self.watchers if is_for_all else self._rota.next(self.watchers)
        for outbox in some:
            if watcher := self.watchers.get(outbox):
                watcher.sight = None
        if is_for_all or now_ms >= self._cleared_ms + _PAGE_KEPT_MS:
            self._cleared_ms = now_ms
            self._frames.clear()
        elif not self._renew_pages():
            return some
        return self.watchers

    def _renew_pages(self) -> bool:
        """Make again the pages last asked for. True if any has changed."""
        old, self._frames = self._frames, {}
        return bool(
            [page for (page, sight), was in old.items() if page and self._page(page, sight) != was]
        )

    def admit(self, watcher: _Watcher) -> None:
        """In a crowd a newcomer shares the frames of the last push; otherwise it gets new ones."""
        if len(self.watchers) < _CROWD:
            self._frames.clear()
        self.watchers[watcher.outbox] = watcher

    def serve(self, outbox: Outbox) -> None:
        """Queue the frames that differ from those last sent."""
        watcher, tournament = self.watchers.get(outbox), self.live.state
        if not (watcher and may_see(caller := watcher.caller, tournament)):
            return
        if watcher.sight:
            frames = {"standings": self._page(watcher.page, watcher.sight)}
        else:
            watcher.sight = sight = self._finder.sight(caller, tournament)
            frames = {"tournament": self._head(sight), "standings": self._page(watcher.page, sight)}
            if caller and caller.has(*SEE_SCOPES):
                frames["me"] = self._me(caller.user.name)
        for kind, frame in frames.items():
            if watcher.sent.get(kind) != frame:
                watcher.sent[kind] = frame
                outbox.put_latest((kind, self.live.id), frame, flush=False)

    def _head(self, sight: Sight) -> str:
        if (key := (None, sight)) not in self._frames:
            state, now_ms = self.live.state, self._time.now_ms()
            head = views.head(TournamentFrame, state, now_ms, sight, tournament_id=state.id)
            self._frames[key] = text(head)
        return self._frames[key]

    def _page(self, page: Page, sight: Sight) -> str:
        if (key := (page, sight)) not in self._frames:
            tournament, (number, size) = self.live.state, page
            frame = StandingsFrame(
                **asdict(standings.page(tournament, number, self._presence.is_online, sight, size)),
                tournament=tournament.id,
                nb_players=len(tournament.entrants),
                is_finished=tournament.finished is not None,
            )
            self._frames[key] = text(frame)
        return self._frames[key]

    def _me(self, name: str) -> str:
        me, invited = standings.me(self.live.state, name), name in self.live.state.invited
        fields = asdict(me) if me else {}
        return text(MeFrame(tournament=self.live.id, entered=bool(me), invited=invited, **fields))


class Leaderboards:
    def __init__(
        self,
        tournaments: LiveTournaments,
        finder: Finder,
        presence: Presence,
        fanout: Fanout,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._finder, self._presence, self._fanout, self._time = finder, presence, fanout, time
        self._audiences: dict[str, _Audience] = {}
        tournaments.on_follow.append(self._follow)
        duties.spawn(repeat(self._push, _PUSH_S))

    def _follow(self, live: LiveTournament) -> None:
        """A tournament reopened for a correction is read anew, and may be gone by the next push."""
        if audience := self._audiences.get(live.id):
            audience.live = live

    def watch(
        self, live: LiveTournament, outbox: Outbox, caller: Caller | None, page: Page
    ) -> None:
        if live.id not in self._audiences:
            self._audiences[live.id] = _Audience(live, self._finder, self._presence, self._time)
        audience = self._audiences[live.id]
        audience.admit(_Watcher(outbox, caller, page))
        audience.serve(outbox)
        outbox.flush()

    def unwatch(self, tournament: str, outbox: Outbox) -> None:
        if audience := self._audiences.get(tournament):
            audience.watchers.pop(outbox, None)
            if not audience.watchers:
                del self._audiences[tournament]

    def change_caller(self, tournament: str, outbox: Outbox, caller: Caller) -> None:
        if (audience := self._audiences.get(tournament)) and outbox in audience.watchers:
            audience.watchers[outbox].caller = caller

    def tell(self, tournament: str, frame: str) -> None:
        """Send one frame to all who watch a tournament."""
        if audience := self._audiences.get(tournament):
            state, watchers = audience.live.state, audience.watchers.values()
            self._fanout.put((w.outbox for w in watchers if may_see(w.caller, state)), frame)

    async def _push(self) -> None:
        async for audience in unhurried(self._audiences.values()):
            if not audience.is_being_seated():
                self._fanout.refresh_soon(audience.to_refresh(), audience.serve)
