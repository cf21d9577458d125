"""A node's open streams, and what reaches them other than through a game's log."""

from functools import partial
from itertools import count

from fastapi import Request

from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.log.bus import Bus
from app.engine.play.game_starts import GameStarts
from app.engine.play.games import Games
from app.engine.tournament.hosts import Hosts
from app.engine.tournament.lobbies import Lobbies
from app.features.challenges.service import Challenges
from app.features.chat.game_chat import GameChat
from app.features.chat.schemas import ChatLineFrame
from app.features.entries.service import Entries
from app.features.play.absences import Absences
from app.features.play.frames import OpponentGoneFrame
from app.features.play.notices import Notices
from app.features.play.service import Play
from app.lichess import challenge_views
from app.lichess.challenge_views import ChallengeFrame, ChallengeNews
from app.lichess.event_stream import EventStream
from app.lichess.game_stream import GameStream
from app.lichess.schemas import GameFinishLine, GameFullLine, GameStartLine, GameStateLine
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import PLAY_SCOPES
from app.platform.settings import Settings
from app.platform.tasks import Duties, repeat
from arena.challenge import Challenge

_ROUND_S = 0.25

EventLine = GameStartLine | GameFinishLine | ChallengeNews
GameLine = GameFullLine | GameStateLine | ChatLineFrame | OpponentGoneFrame


class EventStreams:
    """A player's sockets hear of challenges from here too, in the same shapes."""

    def __init__(
        self,
        games: Games,
        hosts: Hosts,
        presence: Presence,
        game_starts: GameStarts,
        lobbies: Lobbies,
        entries: Entries,
        challenges: Challenges,
        notices: Notices,
        time: ServerTime,
        settings: Settings,
        duties: Duties,
    ) -> None:
        self._challenges, self._notices, self._base_url = challenges, notices, settings.base_url
        self._new_stream = partial(
            EventStream, games, hosts, presence, game_starts, lobbies, entries, time
        )
        self._streams: dict[str, list[EventStream]] = {}
        challenges.listeners.append(self._announce)
        notices.greetings.append(self._open_challenges)
        duties.spawn(repeat(self._make_round, _ROUND_S))

    def open(self, caller: Caller, request: Request) -> EventStream:
        caller.require("challenge:read", *PLAY_SCOPES)
        return self._new_stream(self._add, self._remove, request, caller)

    def note_game_stream(self, game: str, name: str) -> None:
        for stream in self._streams.get(name, ()):
            stream.note_game_stream(game)

    def _add(self, stream: EventStream) -> None:
        self._streams.setdefault(stream.name, []).append(stream)
        for line in self._open_challenges(stream.name):
            stream.put(line)

    def _remove(self, stream: EventStream) -> None:
        self._streams[stream.name].remove(stream)
        if not self._streams[stream.name]:
            del self._streams[stream.name]

    def _open_challenges(self, name: str) -> list[ChallengeFrame]:
        challenges = self._challenges.open_for(name)
        return [challenge_views.news(each, name, self._base_url) for each in challenges]

    def _announce(self, challenge: Challenge) -> None:
        for name in challenge.players:
            line = challenge_views.news(challenge, name, self._base_url)
            self._notices.tell(name, line)
            for stream in self._streams.get(name, ()):
                stream.put(line)

    async def _make_round(self) -> None:
        for streams in self._streams.values():
            for stream in streams:
                stream.recall_to_games()


class GameStreams:
    def __init__(
        self,
        play: Play,
        games: Games,
        presence: Presence,
        game_starts: GameStarts,
        event_streams: EventStreams,
        chat: GameChat,
        absences: Absences,
        bus: Bus,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._play, self._event_streams, self._bus, self._time = play, event_streams, bus, time
        self._new_stream = partial(GameStream, games, presence, game_starts, time)
        #: By game and player, each with its place in the order of opening.
        self._streams: dict[tuple[str, str], tuple[GameStream, list[int]]] = {}
        self._serials = count()
        chat.listeners.append(self._tell)
        absences.listeners.append(self._tell)
        bus.subscribe("gameStream", self._hear_of_stream)
        bus.subscribe("repeatState", self._repeat_state_here)
        duties.spawn(repeat(self._make_round, _ROUND_S))

    async def open(self, caller: Caller, game: str, request: Request) -> GameStream:
        live = await self._play.own_game(caller, game)
        return self._new_stream(self._add, self._remove, request, caller.user.name, live)

    def repeat_state(self, game: str, name: str) -> None:
        """After a rejected move, lichess-bot tries no other until it is sent the state."""
        self._bus.broadcast("repeatState", game, name)

    def _add(self, stream: GameStream) -> None:
        """Close the player's older one, on any node: two of lichess-bot's workers would race."""
        seat, place = (stream.game, stream.name), [self._time.now_ms(), next(self._serials)]
        if older := self._streams.get(seat):
            older[0].close()
        self._streams[seat] = (stream, place)
        self._bus.broadcast("gameStream", *seat, place)

    def _remove(self, stream: GameStream) -> None:
        if self._stream(stream.game, stream.name) is stream:
            del self._streams[stream.game, stream.name]

    def _stream(self, game: str, name: str) -> GameStream | None:
        held = self._streams.get((game, name))
        return held[0] if held else None

    def _hear_of_stream(self, game: str, name: str, place: list[int]) -> None:
        if (held := self._streams.get((game, name))) and held[1] < place:
            held[0].close()
        self._event_streams.note_game_stream(game, name)

    def _repeat_state_here(self, game: str, name: str) -> None:
        if stream := self._stream(game, name):
            stream.repeat_state()

    def _tell(self, name: str, line: ChatLineFrame | OpponentGoneFrame) -> None:
        if stream := self._stream(line.game, name):
            stream.put(line)

    async def _make_round(self) -> None:
        for stream, _ in self._streams.values():
            stream.close_if_stale()
