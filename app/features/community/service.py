"""The site's settings: each node's copy, the checks that they ask for, and changing them."""

import asyncio
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import msgspec
from sqlalchemy import Connection, insert, select, update

from app.engine.log.bus import Bus
from app.features.accounts.service import Accounts
from app.features.community import policy
from app.features.community.logo import media_type_of
from app.features.community.settings import SiteSettings
from app.features.community.tables import site
from app.features.community.words import BannedWords
from app.platform.errors import Forbidden, NotFound
from app.platform.identity.caller import Caller
from app.platform.sql.database import Database
from app.platform.sql.dialects import Lock, hold
from app.platform.tasks import Duties, repeat
from arena.errors import bad

_TOPIC = "site"
_REFRESH_S = 1


class Community:
    """Nothing waits for SQL to learn the settings, and they hold while it is away."""

    def __init__(self, database: Database, accounts: Accounts, bus: Bus, duties: Duties) -> None:
        self._database, self._bus, self._duties = database, bus, duties
        self.settings = SiteSettings()
        self.words = BannedWords(())
        self._turn = asyncio.Lock()
        bus.subscribe(_TOPIC, lambda: duties.spawn(self._refresh()))
        accounts.before_new_bot.append(self._require_bots)

    async def start(self) -> None:
        await self._refresh()
        self._duties.spawn(repeat(self._refresh, _REFRESH_S))

    async def change(self, caller: Caller, changes: Mapping[str, Any]) -> None:
        caller.require_admin()
        await self._store(lambda old: replace(old, **changes, is_set_up=True))

    async def set_logo(self, caller: Caller, picture: bytes | None) -> None:
        caller.require_admin()
        if picture is not None:
            media_type_of(picture)
        version = hashlib.sha256(picture).hexdigest()[:12] if picture else ""
        await self._store(lambda old: replace(old, logo=version), logo=picture)

    async def logo(self) -> tuple[bytes, str]:
        """With its media type."""
        if picture := await self._database.read(lambda c: c.scalar(select(site.c.logo))):
            return picture, media_type_of(picture)
        raise NotFound("No such file", code="noSuchFile")

    def require_events(self, caller: Caller) -> None:
        if not policy.may_create_events(caller, self.settings):
            raise Forbidden("This site does not let you create tournaments", code="siteRule.events")

    def require_teams(self, caller: Caller) -> None:
        if not policy.may_create_teams(caller, self.settings):
            raise Forbidden("This site does not let you create teams", code="siteRule.teams")

    def require_voice(self, caller: Caller, words: str, now_ms: int) -> None:
        """The site's rules for every chat line and announcement."""
        if not words:
            raise bad("text", "there is nothing to say", code="badField.nothingToSay")
        if now_ms < caller.user.muted_until_ms:
            raise Forbidden("A moderator has muted you", code="muted.site")
        if not policy.may_chat(caller, self.settings):
            raise Forbidden("Chat is switched off on this site", code="siteRule.chat")
        self.require_clean(text=words)

    def require_challenges(self, caller: Caller) -> None:
        if not policy.may_challenge(caller, self.settings):
            raise Forbidden("Challenges are switched off on this site", code="siteRule.challenges")

    def require_clean(self, **fields: str | None) -> None:
        """Refuse the first of these texts that holds a banned word."""
        for field, text in fields.items():
            if text and self.words.are_in(text):
                raise bad(field, "holds a word that this site does not allow", code="bannedWord")

    def require_clean_username(self, name: str) -> None:
        if self.words.are_in_username(name[:100]):
            raise bad("username", "holds a word that this site does not allow", code="bannedWord")

    def _require_bots(self, caller: Caller, name: str) -> None:
        if not policy.may_create_bots(caller, self.settings):
            raise Forbidden("This site does not let you create bots", code="siteRule.bots")
        self.require_clean_username(name)

    async def _store(
        self, change: Callable[[SiteSettings], SiteSettings], **columns: object
    ) -> None:
        def work(connection: Connection) -> None:
            hold(connection, Lock.ACCOUNTS)
            row = columns | {"settings": msgspec.json.encode(change(_load(connection))).decode()}
            if not connection.execute(update(site).values(row)).rowcount:
                connection.execute(insert(site).values(id="site", **row))

        await self._database.write(work)
        self._bus.publish(_TOPIC)
        await self._refresh()

    async def _refresh(self) -> None:
        # In turn, or a slow read could bring back what a later one has replaced.
        async with self._turn:
            settings = await self._database.read(_load)
            if settings.banned_words != self.settings.banned_words:
                self.words = await asyncio.to_thread(BannedWords, settings.banned_words)
            self.settings = settings


def _load(connection: Connection) -> SiteSettings:
    stored = connection.scalar(select(site.c.settings))
    return msgspec.json.decode(stored, type=SiteSettings) if stored else SiteSettings()
