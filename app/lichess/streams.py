"""A node's open streams, and what reaches them other than through a game's log."""

from itertools import count
from typing import Annotated

from fastapi import Depends, Request

from app.features.challenges.service import ChallengeNews
from app.features.play import absences
from app.features.play import game_chat as chat
from app.features.play.notices import Notices
from app.lichess.event_stream import EventStream
from app.lichess.game_stream import GameStream
from app.main.node import Node
from app.platform.tasks import repeat
from app.transport.json import Json

_ROUND_S = 0.25


class Streams:
    """A player's sockets are told of challenges, chat and absences as their streams are."""

    def __init__(self, node: Node, notices: Notices) -> None:
        self.node, self._notices = node, notices
        self.chat = chat.GameChat(node)
        self._event_streams: dict[str, list[EventStream]] = {}
        #: By game and player, each with its place in the order of opening.
        self._game_streams: dict[tuple[str, str], tuple[GameStream, list[int]]] = {}
        self._serials = count()
        ChallengeNews(node, self._tell)
        node.bus.subscribe("gameStream", self._hear_of_game_stream)
        node.bus.subscribe("repeatState", self._repeat_state_here)
        node.bus.subscribe(chat.TOPIC, self._hear_chat)
        node.duties.spawn(repeat(self._make_round, _ROUND_S))
        node.duties.spawn(repeat(absences.Absences(node, self._tell_in).check, absences.CHECK_S))

    def add_event_stream(self, stream: EventStream) -> None:
        self._event_streams.setdefault(stream.name, []).append(stream)

    def remove_event_stream(self, stream: EventStream) -> None:
        self._event_streams[stream.name].remove(stream)
        if not self._event_streams[stream.name]:
            del self._event_streams[stream.name]

    def add_game_stream(self, stream: GameStream) -> None:
        """Close the player's older one, on any node: two of lichess-bot's workers would race."""
        seat, place = (stream.game, stream.name), [self.node.time.now_ms(), next(self._serials)]
        if older := self._game_streams.get(seat):
            older[0].close()
        self._game_streams[seat] = (stream, place)
        self.node.bus.broadcast("gameStream", *seat, place)

    def remove_game_stream(self, stream: GameStream) -> None:
        if self._game_stream(stream.game, stream.name) is stream:
            del self._game_streams[stream.game, stream.name]

    def repeat_state(self, game: str, name: str) -> None:
        """After a rejected move, lichess-bot tries no other until it is sent the state."""
        self.node.bus.broadcast("repeatState", game, name)

    def _game_stream(self, game: str, name: str) -> GameStream | None:
        held = self._game_streams.get((game, name))
        return held[0] if held else None

    def _hear_of_game_stream(self, game: str, name: str, place: list[int]) -> None:
        if (held := self._game_streams.get((game, name))) and held[1] < place:
            held[0].close()
        for stream in self._event_streams.get(name, ()):
            stream.note_game_stream(game)

    def _repeat_state_here(self, game: str, name: str) -> None:
        if stream := self._game_stream(game, name):
            stream.repeat_state()

    def _hear_chat(self, game: str, players: list[str], line: Json) -> None:
        for name in players:
            self._tell_in(game, name, line)

    def _tell(self, name: str, line: Json) -> None:
        self._notices.tell(name, line)
        for stream in self._event_streams.get(name, ()):
            stream.put(line)

    def _tell_in(self, game: str, name: str, line: Json) -> None:
        self._notices.tell(name, line)
        if stream := self._game_stream(game, name):
            stream.put(line)

    async def _make_round(self) -> None:
        for game_stream, _ in self._game_streams.values():
            game_stream.close_if_stale()
        for streams in self._event_streams.values():
            for stream in streams:
                stream.recall_to_games()


async def _streams(request: Request) -> Streams:
    streams: Streams = request.app.state.streams
    return streams


StreamsDep = Annotated[Streams, Depends(_streams)]
