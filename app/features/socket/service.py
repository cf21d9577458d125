"""Gives each socket a session, made of the services that it may use."""

from contextlib import ExitStack
from functools import partial

from fastapi import WebSocket

from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.play.game_starts import GameStarts
from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.hosts import Hosts
from app.features.chat.game_chat import GameChat
from app.features.chat.service import Chat
from app.features.entries.service import Entries
from app.features.history.played_games import PlayedGames
from app.features.inbox.service import Inbox
from app.features.play.absences import Absences
from app.features.play.notices import Notices
from app.features.play.service import Play
from app.features.site.monitor import Monitor
from app.features.socket.player import SocketPlayer
from app.features.socket.rights import Rights
from app.features.socket.session import Session
from app.features.socket.spectator import Spectator
from app.features.tournaments.service import Finder
from app.features.watch.game_feeds import GameFeeds
from app.features.watch.leaderboards import Leaderboards
from app.platform import metrics
from app.platform.identity.caller import Caller
from app.platform.tasks import Tasks
from app.transport.open_connections import OpenConnections
from app.transport.socket.connection import Connection, WireOutbox
from app.transport.socket.fanout import Fanout


class Sockets:
    def __init__(
        self,
        connections: OpenConnections,
        rights: Rights,
        time: ServerTime,
        background: Tasks,
        fanout: Fanout,
        finder: Finder,
        tournaments: LiveTournaments,
        hosts: Hosts,
        played: PlayedGames,
        feeds: GameFeeds,
        leaderboards: Leaderboards,
        play: Play,
        entries: Entries,
        notices: Notices,
        presence: Presence,
        game_starts: GameStarts,
        absences: Absences,
        chat: Chat,
        game_chat: GameChat,
        monitor: Monitor,
        inbox: Inbox,
    ) -> None:
        self._rights, self._connections = rights, connections
        self._new_session = partial(Session, connections, time, background)
        self._new_spectator = partial(
            Spectator, feeds, leaderboards, fanout, finder, tournaments, hosts, played
        )
        self._new_player = partial(
            SocketPlayer,
            play,
            entries,
            finder,
            tournaments,
            feeds,
            notices,
            presence,
            game_starts,
            inbox,
        )
        chat.listeners.append(leaderboards.tell)
        game_chat.listeners.append(notices.tell)
        absences.listeners.append(notices.tell)
        monitor.on_sample.append(self._count)

    def serve(
        self, connection: Connection, websocket: WebSocket, caller: Caller | None, held: ExitStack
    ) -> None:
        """`held` is closed when the session ends."""
        outbox = WireOutbox(connection)
        spectator = self._new_spectator(outbox, caller)
        player = self._new_player(outbox, caller) if caller else None
        session = self._new_session(connection, outbox, spectator, player)
        self._rights.add(session)
        held.callback(self._rights.remove, session)
        session.begin(websocket, held)

    def _count(self) -> None:
        sessions = self._rights.sessions
        sockets, visitors = sum(map(len, sessions.values())), len(sessions.get(None, ()))
        metrics.CONNECTIONS.labels("user").set(sockets - visitors)
        metrics.CONNECTIONS.labels("visitor").set(visitors)
        metrics.CONNECTIONS.labels("stream").set(max(0, len(self._connections.closers) - sockets))
