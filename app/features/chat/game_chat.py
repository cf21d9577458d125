"""A game's chat. It is not in the game's log, so it neither renumbers nor delays a move."""

from collections.abc import Callable

import msgspec

from app.engine.cluster.time import ServerTime
from app.engine.log.bus import Bus
from app.features.chat.schemas import LONGEST_LINE, ChatLineFrame, GameChatMessage, Room
from app.features.chat.store import ChatStore, Keeping, chat_of, line_id
from app.features.community.service import Community
from app.features.games.policy import require_player
from app.features.tournaments.service import Finder
from app.platform.errors import Forbidden, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import PLAY_SCOPES
from app.platform.rate_limit import RateLimit
from app.platform.redis.resends import Attempt
from app.transport.wire import text
from arena.errors import Refused
from arena.host import Host
from arena.tournament.tournament import Tournament

LINES_A_MINUTE = 20
_TOPIC = "gameChat"
_KEPT = Keeping(lines=100, seconds=24 * 3600)

_decode = msgspec.json.Decoder(GameChatMessage).decode


class _StoredLine(msgspec.Struct):
    id: str
    user: str
    text: str


class GameChat:
    def __init__(
        self, finder: Finder, store: ChatStore, bus: Bus, time: ServerTime, community: Community
    ) -> None:
        self._finder, self._store, self._bus = finder, store, bus
        self._community, self._time = community, time
        self._said = RateLimit(
            "Too many chat lines; try again in {minutes} min",
            LINES_A_MINUTE,
            60_000,
            time.now_ms,
            code="tooManyAttempts.gameChat",
        )
        #: Each is called, on every node, with a player's name and a line for them.
        self.listeners: list[Callable[[str, ChatLineFrame], None]] = []
        bus.subscribe(_TOPIC, self._hear)

    async def say(
        self, caller: Caller, game: str, room: Room, words: str, attempt: Attempt
    ) -> None:
        await self._say(caller, await self._host_of_own(caller, game), game, room, words, attempt)

    async def say_or_drop(
        self, caller: Caller, game: str, room: Room, words: str, attempt: Attempt
    ) -> None:
        """A refusal would cost lichess-bot its move."""
        host = await self._host_of_own(caller, game)
        try:
            await self._say(caller, host, game, room, words, attempt)
        except Refused as refusal:
            if isinstance(refusal, Unavailable):
                raise

    async def _say(
        self, caller: Caller, host: Host, game: str, room: Room, words: str, attempt: Attempt
    ) -> None:
        name, created = caller.user.name, host.games[game].created
        players = [created.white.name, created.black.name]
        words = " ".join(words.split())[:LONGEST_LINE]
        self._community.require_voice(caller, words, self._time.now_ms())
        if isinstance(host, Tournament) and not host.settings.has_chat:
            raise Refused("This tournament's chat is switched off", code="noChat")
        if name in await self._store.muted(chat_of(host.id)):
            raise Forbidden("The organiser has muted you", code="muted")
        if any(caller.is_kept_from(player.lower()) for player in players):
            raise Forbidden("You cannot write to this player", code="blocked.chat")
        self._said.count((game, name))
        line = _StoredLine(line_id(attempt), name, words)
        if room == "player":
            await self._store.add(chat_of(game), line.id, name, text(line), _KEPT)
        if self._store.claim_announcement(line.id):
            self._bus.broadcast(_TOPIC, game, players, ChatLineFrame(game, room, name, words))

    async def read(self, caller: Caller, game: str) -> list[GameChatMessage]:
        """The latest lines of the players' room, oldest first."""
        await self._host_of_own(caller, game)
        lines = map(_decode, await self._store.lines(chat_of(game)))
        return [line for line in lines if line.user.lower() not in caller.blocking]

    async def _host_of_own(self, caller: Caller, game: str) -> Host:
        caller.require(*PLAY_SCOPES)
        host = (await self._finder.host_of_game(caller, game)).state
        require_player(caller, host.games[game].created)
        return host

    def _hear(self, game: str, players: list[str], line: object) -> None:
        frame = msgspec.convert(line, ChatLineFrame)
        for name in players:
            for listener in self.listeners:
                listener(name, frame)
