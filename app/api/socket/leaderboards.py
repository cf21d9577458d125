"""Pushes tournaments to their watchers. A page is encoded once, and sent only when it changes."""

import asyncio
from dataclasses import dataclass, field

from app.api.access import may_see
from app.api.auth import Caller
from app.api.outbox import Outbox
from app.api.views import standings
from app.api.views import tournament as views
from app.api.views.json import text
from app.live.followed import LiveTournament
from app.node import Node

PUSH_S = 0.25
#: Moves get their turn after this many watchers.
_SERVED_AT_ONCE = 50

Page = tuple[int, int]


@dataclass(slots=True, eq=False)
class _Watcher:
    outbox: Outbox
    caller: Caller | None
    page: Page
    sent: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class _Audience:
    live: LiveTournament
    watchers: dict[Outbox, _Watcher] = field(default_factory=dict)


class _Edition:
    """The frames of one push, each made when the first watcher needs it."""

    def __init__(self, node: Node, live: LiveTournament) -> None:
        self._node, self.tournament = node, live.state
        self._pages: dict[Page, str] = {}
        head = views.head(live.state, node.time.now_ms())
        self.head = text({"type": "tournament", "tournament": live.id, **head})

    def page(self, page: Page) -> str:
        if page not in self._pages:
            tournament, (number, size) = self.tournament, page
            frame = {
                "type": "standings",
                "tournament": tournament.id,
                "nbPlayers": len(tournament.entrants),
                "isFinished": tournament.finished is not None,
                **standings.page(tournament, number, self._node.presence.is_online, size),
            }
            self._pages[page] = text(frame)
        return self._pages[page]

    def me(self, name: str) -> str:
        me = standings.me(self.tournament, name)
        return text(
            {"type": "me", "tournament": self.tournament.id, "entered": bool(me), **(me or {})}
        )


class Leaderboards:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._audiences: dict[str, _Audience] = {}

    def watch(
        self, live: LiveTournament, outbox: Outbox, caller: Caller | None, page: Page
    ) -> None:
        audience = self._audiences.setdefault(live.id, _Audience(live))
        watcher = audience.watchers[outbox] = _Watcher(outbox, caller, page)
        self._serve(watcher, _Edition(self._node, live))

    def unwatch(self, tournament: str, outbox: Outbox) -> None:
        if audience := self._audiences.get(tournament):
            audience.watchers.pop(outbox, None)
            if not audience.watchers:
                del self._audiences[tournament]

    def tell(self, tournament: str, frame: str) -> None:
        """Send one frame to all who watch a tournament."""
        if audience := self._audiences.get(tournament):
            for outbox, watcher in audience.watchers.items():
                if may_see(audience.live.state, watcher.caller):
                    outbox.put(frame)

    async def push(self) -> None:
        for tournament, audience in list(self._audiences.items()):
            audience.live = self._node.tournaments.live.get(tournament, audience.live)
            edition = _Edition(self._node, audience.live)
            for count, watcher in enumerate(list(audience.watchers.values()), 1):
                if audience.watchers.get(watcher.outbox) is watcher:
                    self._serve(watcher, edition)
                if count % _SERVED_AT_ONCE == 0:
                    await asyncio.sleep(0)

    def _serve(self, watcher: _Watcher, edition: _Edition) -> None:
        tournament = edition.tournament
        if not may_see(tournament, watcher.caller):
            return
        frames = {"tournament": edition.head, "standings": edition.page(watcher.page)}
        if watcher.caller:
            frames["me"] = edition.me(watcher.caller.user.name)
        for kind, frame in frames.items():
            if watcher.sent.get(kind) != frame:
                watcher.sent[kind] = frame
                watcher.outbox.put_latest((kind, tournament.id), frame)
