"""A tournament's chat."""

from collections.abc import Callable, Collection
from contextlib import suppress

import msgspec
from msgspec.structs import asdict

from app.engine.cluster.time import ServerTime
from app.engine.log.bus import Bus
from app.features.accounts.service import Accounts
from app.features.chat.schemas import ChatFrame, ChatHistory, ChatMessage, MuteFrame
from app.features.chat.store import ChatStore, Keeping, line_id
from app.features.community.service import Community
from app.features.tournaments.policy import may_chat
from app.features.tournaments.service import Finder
from app.platform.errors import Forbidden, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import ENTER_SCOPES
from app.platform.rate_limit import RateLimit
from app.platform.redis import keys
from app.platform.redis.resends import Attempt
from app.transport.wire import text
from arena.errors import Refused
from arena.tournament.settings import ChatFor
from arena.tournament.tournament import Tournament

LINES_A_MINUTE = 30
_TOPIC = "chat"
_KEPT = Keeping(lines=200, seconds=90 * 24 * 3600)

_decode = msgspec.json.Decoder(ChatMessage).decode


class Chat:
    def __init__(
        self,
        finder: Finder,
        accounts: Accounts,
        store: ChatStore,
        bus: Bus,
        time: ServerTime,
        community: Community,
    ) -> None:
        self._finder, self._accounts, self._store = finder, accounts, store
        self._bus, self._time, self._community = bus, time, community
        self._said = RateLimit(
            "Too many chat messages; try again in {minutes} min",
            LINES_A_MINUTE,
            60_000,
            time.now_ms,
            code="tooManyAttempts.chat",
        )
        #: Each is called, on every node, with a tournament and an encoded frame for its watchers.
        self.listeners: list[Callable[[str, str], None]] = []
        bus.subscribe(_TOPIC, self._hear)

    async def read(self, caller: Caller | None, id: str) -> ChatHistory:
        if not (await self._finder.visible(caller, id)).state.settings.has_chat:
            return ChatHistory([], [])
        muted = await self._store.muted(keys.prefix(id))
        lines = list(map(_decode, await self._store.lines(keys.prefix(id))))
        hidden = {name.lower() for name in muted}.union(caller.blocking if caller else ())
        with suppress(Unavailable):
            hidden |= (
                await self._accounts.silenced({each.name for each in lines}) if lines else set()
            )
        return ChatHistory(
            [each for each in lines if each.name.lower() not in hidden], sorted(muted)
        )

    async def say(self, caller: Caller, id: str, words: str, attempt: Attempt) -> None:
        _require_voice(caller, (await self._finder.visible(caller, id)).state)
        words = " ".join(words.split())
        self._community.require_voice(caller, words, self._time.now_ms())
        self._said.count(name := caller.user.name)
        line = ChatMessage(line_id(attempt), name, words, self._time.now_ms())
        stored = await self._store.add(keys.prefix(id), line.id, name, text(line), _KEPT)
        if stored is None:
            raise Forbidden("The organiser has muted you", code="muted")
        if self._store.claim_announcement(line.id):
            frame = ChatFrame(**asdict(_decode(stored)), tournament=id)
            self._bus.broadcast(_TOPIC, id, text(frame))

    async def mute(self, caller: Caller, id: str, name: str, *, muted: bool) -> None:
        await self._finder.moderated(caller, id)
        name = (await self._accounts.get(name)).name
        await self._store.mute(keys.prefix(id), name, _KEPT, muted=muted)
        self._bus.broadcast(_TOPIC, id, text(MuteFrame(id, name, muted)))

    async def tell_of_sanction(self, names: Collection[str]) -> None:
        """A moderator has imposed or lifted one. Only the chats that they wrote in hear of it."""
        silenced = await self._accounts.silenced(names)
        for id in await self._store.live_ids():
            lines = await self._store.lines(keys.prefix(id))
            for name in {_decode(line).name for line in lines}.intersection(names):
                frame = MuteFrame(id, name, name.lower() in silenced, by_moderator=True)
                self._bus.broadcast(_TOPIC, id, text(frame))

    def _hear(self, tournament: str, frame: str) -> None:
        for listener in self.listeners:
            listener(tournament, frame)


def _require_voice(caller: Caller, tournament: Tournament) -> None:
    caller.require(*ENTER_SCOPES)
    if not tournament.settings.has_chat:
        raise Refused("This tournament's chat is switched off", code="noChat")
    if not may_chat(caller, tournament):
        if tournament.settings.chat_for is ChatFor.LEADERS:
            raise Forbidden("This chat is for the team's leaders", code="chatClosed.leaders")
        raise Forbidden("This chat is for the team's members", code="chatClosed.members")
    if caller.user.name in tournament.removed:
        raise Refused("You were removed from this tournament", code="removed.you")
