"""An organiser's word to every entrant."""

from functools import partial

from app.engine.cluster.time import ServerTime
from app.features.community.service import Community
from app.features.inbox import store
from app.features.inbox.schemas import Notice
from app.features.inbox.service import Inbox
from app.features.tournaments.service import Finder
from app.platform.identity.caller import Caller
from app.platform.rate_limit import RateLimit
from app.platform.redis.resends import Attempt
from app.platform.sql.database import Database

LONGEST_ANNOUNCEMENT = 500
ANNOUNCEMENTS_AN_HOUR = 20


class Announcements:
    def __init__(
        self,
        finder: Finder,
        inbox: Inbox,
        database: Database,
        community: Community,
        time: ServerTime,
    ) -> None:
        self._finder, self._inbox, self._database = finder, inbox, database
        self._community, self._time = community, time
        self._made = RateLimit(
            "Too many announcements; try again in {minutes} min",
            ANNOUNCEMENTS_AN_HOUR,
            3_600_000,
            time.now_ms,
            code="tooManyAttempts.announcements",
        )

    async def listed(self, caller: Caller | None, id: str) -> list[Notice]:
        await self._finder.watchable(caller, id)
        found = await self._database.read(partial(store.announced_in, tournament=id))
        return [each for each in found if not (caller and each.by.lower() in caller.blocking)]

    async def make(self, caller: Caller, id: str, words: str, attempt: Attempt) -> Notice:
        tournament, user = (await self._finder.organised(caller, id)).state, caller.user
        words = " ".join(words.split())
        self._community.require_voice(caller, words, self._time.now_ms())
        self._made.count(user.id)
        notice = Notice(
            id=attempt.id,
            kind="announcement",
            at=self._time.now_ms(),
            tournament=id,
            title=tournament.settings.name,
            by=user.name,
            text=words,
        )
        people = {name.lower() for name, each in tournament.entrants.items() if not each.player.bot}
        await self._inbox.send(notice, sorted(people - caller.blocked_by - {user.id}))
        return notice

    async def remove(self, caller: Caller, id: str, announcement: str) -> None:
        await self._finder.moderated(caller, id)
        await self._inbox.withdraw(announcement, id)
