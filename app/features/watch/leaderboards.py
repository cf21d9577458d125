"""Pushes tournaments to their watchers. A page is encoded once, and sent only when it changes."""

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
from app.platform.tasks import Duties, repeat, unhurried
from app.transport.outbox import Outbox
from app.transport.socket.fanout import Fanout
from app.transport.wire import text

_PUSH_S = 0.25
#: Counters, top games and everybody's own rank change all the time, so that the larger an
#: audience, the less often it hears of them. The standings are never held back.
_DETAILS_MS_A_WATCHER = 1
_SEATING_MS_A_WATCHER = 1
_CROWD = 30

Page = tuple[int, int]


@dataclass(slots=True, eq=False)
class _Watcher:
    outbox: Outbox
    caller: Caller | None
    page: Page
    sight: Sight | None = None
    sent: dict[str, str] = field(default_factory=dict)


class _Audience:
    """A tournament's watchers, and its frames, each made when a watcher first needs it."""

    def __init__(self, live: LiveTournament, presence: Presence, time: ServerTime) -> None:
        self.live, self._presence, self._time = live, presence, time
        self.watchers: dict[Outbox, _Watcher] = {}
        self._frames: dict[tuple[Page | None, Sight], str] = {}
        self._details: tuple[int, object] = (0, None)

    def is_being_seated(self) -> bool:
        """At the start the watchers are the players, who want their boards and not this page."""
        started_ms, now_ms = self.live.state.started_ms, self._time.now_ms()
        seating_ms = _SEATING_MS_A_WATCHER * len(self.watchers)
        return started_ms is not None and now_ms < started_ms + seating_ms

    def start_push(self) -> bool:
        """True if this push is to carry the details too."""
        tournament, now_ms = self.live.state, self._time.now_ms()
        stage = (tournament.started_ms, tournament.finished)
        sent_ms, sent_stage = self._details
        if stage == sent_stage and now_ms < sent_ms + _DETAILS_MS_A_WATCHER * len(self.watchers):
            return False
        self._details = (now_ms, stage)
        self._frames.clear()
        return True

    def renew_pages(self) -> bool:
        """Make again the pages last asked for. True if any has changed."""
        old, self._frames = self._frames, {}
        return bool(
            [page for (page, sight), was in old.items() if page and self.page(page, sight) != was]
        )

    def admit(self, watcher: _Watcher) -> None:
        """In a crowd a newcomer shares the frames of the last push; otherwise it gets new ones."""
        if len(self.watchers) < _CROWD:
            self._frames.clear()
        self.watchers[watcher.outbox] = watcher

    def head(self, sight: Sight) -> str:
        if (key := (None, sight)) not in self._frames:
            state, now_ms = self.live.state, self._time.now_ms()
            head = views.head(TournamentFrame, state, now_ms, sight, tournament_id=state.id)
            self._frames[key] = text(head)
        return self._frames[key]

    def page(self, page: Page, sight: Sight) -> str:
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

    def me(self, name: str) -> str:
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
            self._audiences[live.id] = _Audience(live, self._presence, self._time)
        audience, watcher = self._audiences[live.id], _Watcher(outbox, caller, page)
        audience.admit(watcher)
        self._serve(watcher, audience, details=True)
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
        for audience in list(self._audiences.values()):
            if audience.is_being_seated():
                continue
            details = audience.start_push()
            if not (details or audience.renew_pages()):
                continue
            async for outbox in unhurried(audience.watchers):
                watcher = audience.watchers.get(outbox)
                if watcher and self._serve(watcher, audience, details=details):
                    self._fanout.flush_soon(outbox)

    def _serve(self, watcher: _Watcher, audience: _Audience, *, details: bool) -> bool:
        """Queue the frames that differ from those last sent. True if there were any."""
        if not may_see(watcher.caller, audience.live.state):
            return False
        if details or watcher.sight is None:
            watcher.sight = self._finder.sight(watcher.caller, audience.live.state)
        frames = {"tournament": audience.head(watcher.sight)} if details else {}
        frames["standings"] = audience.page(watcher.page, watcher.sight)
        if details and watcher.caller and watcher.caller.has(*SEE_SCOPES):
            frames["me"] = audience.me(watcher.caller.user.name)
        changed = False
        for kind, frame in frames.items():
            if watcher.sent.get(kind) != frame:
                watcher.sent[kind], changed = frame, True
                watcher.outbox.put_latest((kind, audience.live.id), frame, flush=False)
        return changed
