"""What an organiser does with the roster once it is there: ticks, corrections and cards."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, update

from app.features.accounts.credentials import LIFETIME_MS, Kind, is_kind, issue
from app.features.roster.member import Member, load_members, save_members
from app.platform.errors import NotFound
from app.platform.identity.user import is_username, revise
from app.platform.sql.dialects import Lock, hold, in_batches
from app.platform.sql.tables import credentials, members, users
from arena.errors import Refused

MAX_CARDS = 300


@dataclass(frozen=True, slots=True)
class Card:
    member: Member
    code: str
    expires_ms: int


@dataclass(frozen=True, slots=True)
class Listing:
    """Everyone by name, and the ids of those with a valid card and of those who have signed in."""

    members: Sequence[Member]
    with_card: frozenset[str]
    signed_in: frozenset[str]

    @property
    def needing_cards(self) -> list[Member]:
        served = self.with_card | self.signed_in
        return [m for m in self.members if m.user.id not in served and not m.user.admin]


def list_roster(connection: Connection, now_ms: int) -> Listing:
    cards = select(credentials.c.user_id).where(
        is_kind(Kind.CARD), credentials.c.expires_ms > now_ms
    )
    seen = select(users.c.id).join_from(members, users).where(users.c.signed_in_ms.is_not(None))
    return Listing(
        list(load_members(connection).values()),
        frozenset(connection.scalars(cards)),
        frozenset(connection.scalars(seen)),
    )


def edit_member(connection: Connection, username: str, edit: Callable[[Member], Member]) -> Member:
    hold(connection, Lock.ACCOUNTS)
    member = edit(_named(connection, [username])[0])
    save_members(connection, [member])
    return member


def remove_member(connection: Connection, username: str) -> None:
    """The account stays, with its games and ratings."""
    hold(connection, Lock.ACCOUNTS)
    user_id = _named(connection, [username])[0].user.id
    connection.execute(delete(members).where(members.c.user_id == user_id))
    revise(connection, user_id)


def claim_fee(connection: Connection, user_ids: Iterable[str], tournament: str) -> set[str]:
    """Spend their unused ticks on this event. Gives all of them whose tick is for it."""
    hold(connection, Lock.ACCOUNTS)
    paid: set[str] = set()
    for batch in in_batches(list(user_ids)):
        revise(connection, *batch)
        ticked = members.c.user_id.in_(batch) & members.c.paid
        unused = ticked & members.c.paid_for.is_(None)
        connection.execute(update(members).where(unused).values(paid_for=tournament))
        used_here = select(members.c.user_id).where(ticked, members.c.paid_for == tournament)
        paid.update(connection.scalars(used_here))
    return paid


def release_fee(connection: Connection, user_ids: Iterable[str], tournament: str) -> None:
    """Give back the ticks that this event used: they left before its start, or it is cancelled."""
    hold(connection, Lock.ACCOUNTS)
    for batch in in_batches(list(user_ids)):
        revise(connection, *batch)
        used_here = members.c.user_id.in_(batch) & (members.c.paid_for == tournament)
        connection.execute(update(members).where(used_here).values(paid_for=None))


def make_cards(
    connection: Connection, usernames: Sequence[str], now_ms: int
) -> tuple[list[Card], int]:
    """For those named, or else for those with no way in yet; and how many of those are left."""
    hold(connection, Lock.ACCOUNTS)
    due = _named(connection, usernames) or list_roster(connection, now_ms).needing_cards
    holders = due[:MAX_CARDS]
    if admins := [member.user.name for member in holders if member.user.admin]:
        raise Refused(f"{admins[0]} is an admin, and a card must not give an admin's powers")
    ids = [member.user.id for member in holders]
    for batch in in_batches(ids):
        theirs = credentials.c.user_id.in_(batch)
        connection.execute(delete(credentials).where(is_kind(Kind.CARD), theirs))
    codes = issue(connection, Kind.CARD, ids, now_ms)
    expires_ms = now_ms + LIFETIME_MS[Kind.CARD]
    cards = [Card(member, code, expires_ms) for member, code in zip(holders, codes, strict=True)]
    return cards, len(due) - len(holders)


def _named(connection: Connection, usernames: Sequence[str]) -> list[Member]:
    found = load_members(connection, [name.lower() for name in usernames if is_username(name)])
    for name in usernames:
        if name.lower() not in found:
            raise NotFound(f"{name[:40]!r} is not on the roster", code="notOnRoster")
    return [found[user_id] for user_id in dict.fromkeys(map(str.lower, usernames))]
