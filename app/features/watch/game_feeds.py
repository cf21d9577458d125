"""Sends each event of a game, encoded once, to every socket that follows it."""

from typing import Any

from app.engine.cluster.time import ServerTime
from app.engine.log import codec
from app.engine.log.logs import Logs
from app.engine.log.replica import LiveGame
from app.engine.play.games import Games
from app.features.watch import game_views as views
from app.features.watch.delayed_feeds import DelayedFeed
from app.features.watch.frames import ClockFrame, GameFrame
from app.transport.outbox import Outbox
from app.transport.socket.fanout import Fanout
from app.transport.wire import text
from arena.errors import Refused
from arena.game.events import GameEvent
from arena.game.game import Game


class GameFeeds:
    def __init__(self, games: Games, logs: Logs, fanout: Fanout, time: ServerTime) -> None:
        self._games, self._logs, self._fanout, self._time = games, logs, fanout, time
        #: By game, each reader and whether it is a player's.
        self._readers: dict[str, dict[Outbox, bool]] = {}
        self._delayed: dict[str, DelayedFeed] = {}
        games.on_loss.append(self._send_away)

    def follow(self, live: LiveGame, outbox: Outbox, *, playing: bool = True) -> None:
        """Send the events from now on: to players at once, and to spectators after them."""
        if not live.state.ended:
            readers = self._readers.setdefault(live.id, {})
            readers[outbox] = playing or readers.get(outbox, False)
            live.listen(self._send)

    def unfollow(self, game: str, outbox: Outbox) -> None:
        readers = self._readers.get(game, {})
        readers.pop(outbox, None)
        if not readers:
            self._readers.pop(game, None)
        if delayed := self._delayed.get(game):
            delayed.readers.pop(outbox, None)
            if not delayed.readers:
                self._delayed.pop(game).close()

    def is_followed(self, game: str, outbox: Outbox) -> bool:
        delayed = self._delayed.get(game)
        return outbox in self._readers.get(game, ()) or bool(delayed and outbox in delayed.readers)

    def is_shown_at_once(self, game: str, outbox: Outbox) -> bool:
        """Whether it follows as a spectator, with no delay."""
        return self._readers.get(game, {}).get(outbox) is False

    def snapshot(self, kind: type[views.S], live: LiveGame, **more: Any) -> views.S:
        return views.snapshot(kind, live.state, self._time.now_ms(), **more)

    def show(self, game: Game, outbox: Outbox) -> None:
        outbox.put(text(views.snapshot(GameFrame, game, self._time.now_ms())))

    async def watch(self, game: str, outbox: Outbox, since: int | None, delay_ms: int = 0) -> None:
        """Send a snapshot, or else the events numbered after `since`; then follow."""
        live = await self._games.get(game)
        is_read = since is not None or (delay_ms and game not in self._delayed)
        events = await self._events(live) if is_read else []
        if delay_ms and not live.state.ended:
            if game not in self._delayed:
                self._delayed[game] = DelayedFeed(live, events, delay_ms, self._fanout, self._time)
                live.listen(self._send)
            feed = self._delayed[game]
            feed.readers[outbox] = None
            _bring_up(outbox, feed.game, feed.events, since, feed.now_ms)
        else:
            _bring_up(outbox, live.state, events, since, self._time.now_ms())
            self.follow(live, outbox, playing=False)

    async def _events(self, live: LiveGame) -> list[GameEvent]:
        """Those that our copy has applied."""
        events = await self._games.events(live.id)
        if len(events) > live.state.length:
            await self._logs.catch_up(live)
        while len(events) < live.state.length:
            if not (more := await self._logs.read(live.id, len(events))):
                raise Refused("This game has changed; load it again", code="reload")
            events += map(codec.decode, more)
        return events[: live.state.length]

    def _send_away(self, lost: LiveGame) -> None:
        """They were told something that is no longer true, and will connect again."""
        if delayed := self._delayed.pop(lost.id, None):
            delayed.close()
        for outbox in (*self._readers.pop(lost.id, ()), *(delayed.readers if delayed else ())):
            outbox.close()

    def _send(self, live: LiveGame, event: GameEvent) -> None:
        if self._delayed and live.state.ended and (delayed := self._delayed.pop(live.id, None)):
            delayed.close()
        readers = self._readers.pop(live.id, {}) if live.state.ended else self._readers.get(live.id)
        if readers:
            frame = text(views.event_frame(live.state, event))
            spectators = []
            for outbox, playing in readers.items():
                if playing:
                    outbox.put(frame)
                else:
                    spectators.append(outbox)
            if spectators:
                self._fanout.put(spectators, frame)


def _bring_up(
    outbox: Outbox, game: Game, events: list[GameEvent], since: int | None, now_ms: int
) -> None:
    if since is None:
        return outbox.put(text(views.snapshot(GameFrame, game, now_ms)))
    if since >= game.length:
        last = game.length - 1
        raise Refused(
            "since: this game's last event is number {last}", code="reload.since", last=last
        )
    known = Game.replay(events[: since + 1])
    for event in events[since + 1 : game.length]:
        known.apply(event)
        outbox.put(text(views.event_frame(known, event)))
    if not known.ended:
        outbox.put(text(views.timed(ClockFrame, known, now_ms)))
    return None
