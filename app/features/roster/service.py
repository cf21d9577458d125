"""What an admin does with the roster, and what other features ask of it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from sqlalchemy import Connection

from app.engine.cluster.time import ServerTime
from app.features.roster import cells, store
from app.features.roster.importing import Plan, plan_import, run_import
from app.features.roster.layout import parse_told
from app.features.roster.member import Listing, Member, Override, SignInCard
from app.features.roster.reading import Reading, read_roster
from app.platform.identity.caller import Caller
from app.platform.identity.user import MAX_DISPLAY_NAME, User
from app.platform.sql.database import Database
from app.platform.sql.lookup import Lookup
from arena.errors import Refused, bad
from arena.pairing_rating import LOWEST
from arena.rating import CEILING

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class RosterFile:
    """A spreadsheet, and how to take it. `columns` say what some are, as in `C=club`."""

    data: bytes
    encoding: str | None
    columns: Sequence[str]
    link: bool
    new_fees: bool

    async def read(self) -> Reading:
        return await asyncio.to_thread(
            read_roster, self.data, self.encoding, parse_told(self.columns)
        )


class Roster:
    def __init__(self, database: Database, time: ServerTime) -> None:
        self._database, self._time = database, time
        self._members = Lookup(database, store.load_members)
        #: Each is awaited after an admin's change, so that the next read shows what follows.
        self.after_change: list[Callable[[], Awaitable[None]]] = []

    async def member(self, user: User) -> Member | None:
        return await self._members.get(user.id)

    async def members(self) -> list[Member]:
        return list((await self._database.read(store.load_members)).values())

    async def claim_fees(self, user_ids: Iterable[str], tournament: str) -> set[str]:
        return await self._database.write(lambda c: store.claim_fee(c, user_ids, tournament))

    async def release_fees(self, user_ids: Iterable[str], tournament: str) -> None:
        await self._database.write(lambda c: store.release_fee(c, user_ids, tournament))

    async def listing(self, caller: Caller) -> Listing:
        caller.require_admin()
        return await self._database.read(lambda c: store.list_roster(c, self._time.now_ms()))

    async def preview(self, caller: Caller, file: RosterFile) -> Plan:
        caller.require_admin()
        reading = await file.read()
        return await self._database.read(
            lambda c: plan_import(c, reading, link=file.link, new_fees=file.new_fees)
        )

    async def import_file(self, caller: Caller, file: RosterFile) -> Plan:
        """Raises `BadRoster`, and stores nothing, if any row has a problem."""
        caller.require_admin()
        reading, now_ms = await file.read(), self._time.now_ms()
        return await self._change(
            lambda c: run_import(c, reading, now_ms, link=file.link, new_fees=file.new_fees)
        )

    async def correct(
        self,
        caller: Caller,
        username: str,
        *,
        name: str | None,
        member: bool | None,
        paid: bool | None,
        rating: int | None,
        reason: str,
    ) -> Member:
        """None keeps a value, and a rating of 0 ends an override."""
        caller.require_admin()
        override = Override(caller.user.name, self._time.now_ms(), reason.strip())

        def corrected(old: Member) -> Member:
            new = replace(
                old,
                name=old.name if name is None else _checked_name(name),
                is_member=old.is_member if member is None else member,
            )
            if rating is not None:
                new = new.overridden(_checked_rating(rating, override), override)
            return new if paid is None else new.ticked(paid, by_hand=True)

        return await self._change(lambda c: store.edit_member(c, username, corrected))

    async def remove(self, caller: Caller, username: str) -> None:
        caller.require_admin()
        await self._change(lambda connection: store.remove_member(connection, username))

    async def make_cards(
        self, caller: Caller, usernames: Sequence[str]
    ) -> tuple[list[SignInCard], int]:
        """The cards, and how many people still need one."""
        caller.require_admin()
        # A card signs in with every scope.
        caller.require_all()
        now_ms = self._time.now_ms()
        return await self._database.write(lambda c: store.make_cards(c, usernames, now_ms))

    async def _change(self, work: Callable[[Connection], T]) -> T:
        result = await self._database.write(work)
        for follow in self.after_change:
            await follow()
        return result


def _checked_name(name: str) -> str:
    try:
        return cells.name(cells.tidy(name))
    except Refused:
        raise bad(
            "name",
            "is not a readable name of at most {limit} characters",
            code="badField.memberName",
            limit=MAX_DISPLAY_NAME,
        ) from None


def _checked_rating(rating: int, override: Override) -> int | None:
    if rating and not LOWEST <= rating <= CEILING:
        raise bad(
            "rating",
            "is not between {lowest} and {highest}",
            code="badField.memberRating",
            lowest=LOWEST,
            highest=CEILING,
        )
    if rating and not override.reason:
        raise bad("reason", "is required to override a rating", code="badField.overrideReason")
    return rating or None
