"""The roster as it is stored: members, their ticks and their cards."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, select, update

from app.engine.archive.ledger import CLUB_SPEED
from app.engine.archive.ratings import load_perfs
from app.features.accounts.credentials import LIFETIME_MS, Kind, issue, load_card_holders, withdraw
from app.features.accounts.users import USER_COLUMNS, revise, user_from
from app.features.roster.member import Listing, Member, Override, SignInCard
from app.platform.errors import NotFound
from app.platform.excerpt import excerpt
from app.platform.identity.user import is_username
from app.platform.sql.dialects import Lock, hold, in_batches, upsert
from app.platform.sql.off_loop import aside
from app.platform.sql.tables import members, users
from arena.errors import Refused
from arena.pairing_rating import Source

MAX_CARDS = 300


_RATING_COLUMNS = {s: f"{s.name.lower()}_rating" for s in Source if s is not Source.UNRATED}
_SAME_AS_COLUMN = (
    *("fide_id", "federation", "title", "sex", "birth_date"),
    *("paid_for", "paid_cell", "paid_by_hand"),
)


def load_members(
    connection: Connection, user_ids: Sequence[str] | None = None
) -> dict[str, Member]:
    """By user id: those asked for, or everyone."""
    everyone = select(*USER_COLUMNS, members).join_from(members, users).order_by(members.c.user_id)
    queries = (
        [everyone]
        if user_ids is None
        else [everyone.where(members.c.user_id.in_(batch)) for batch in in_batches(user_ids)]
    )
    rows = [row for query in queries for row in connection.execute(query)]
    return aside(connection, lambda: _by_id(rows)) if user_ids is None else _by_id(rows)


def _by_id(rows: Sequence[Row[*tuple[Any, ...]]]) -> dict[str, Member]:
    return {
        row.user_id: Member(
            user_from(row),
            row.full_name,
            row.number,
            row.is_member,
            row.paid,
            {s: rating for s, name in _RATING_COLUMNS.items() if (rating := getattr(row, name))},
            row.override_by and Override(row.override_by, row.override_ms, row.override_reason),
            **{name: getattr(row, name) for name in _SAME_AS_COLUMN},
        )
        for row in rows
    }


def save_members(connection: Connection, changed: Sequence[Member]) -> None:
    rows = [
        {
            "user_id": member.user.id,
            "full_name": member.name,
            "number": member.number,
            "is_member": member.is_member,
            "paid": member.paid,
            "override_by": member.override and member.override.by,
            "override_ms": member.override and member.override.at_ms,
            "override_reason": member.override and member.override.reason,
        }
        | {name: getattr(member, name) for name in _SAME_AS_COLUMN}
        | {name: member.ratings.get(source) for source, name in _RATING_COLUMNS.items()}
        for member in changed
    ]
    if rows:
        upsert(connection, members, rows)
        revise(connection, *(member.user.id for member in changed))


def list_roster(connection: Connection, now_ms: int) -> Listing:
    seen = select(users.c.id).join_from(members, users).where(users.c.signed_in_ms.is_not(None))
    everyone = load_members(connection)
    return Listing(
        list(everyone.values()),
        load_card_holders(connection, now_ms),
        frozenset(connection.scalars(seen)),
        {id: perfs[CLUB_SPEED] for id, perfs in load_perfs(connection, everyone).items()},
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
) -> tuple[list[SignInCard], int]:
    """For those named, or else for those with no way in yet; and how many of those are left."""
    hold(connection, Lock.ACCOUNTS)
    due = _named(connection, usernames) or list_roster(connection, now_ms).needing_cards
    holders = due[:MAX_CARDS]
    if admins := [
        member.user.name for member in holders if member.user.admin or member.user.moderator
    ]:
        raise Refused(
            "{name} is an admin or a moderator, and a card must not give those powers",
            code="adminCard",
            name=admins[0],
        )
    ids = [member.user.id for member in holders]
    withdraw(connection, ids, Kind.CARD)
    codes = issue(connection, Kind.CARD, ids, now_ms)
    expires_ms = now_ms + LIFETIME_MS[Kind.CARD]
    cards = [
        SignInCard(member, code, expires_ms) for member, code in zip(holders, codes, strict=True)
    ]
    return cards, len(due) - len(holders)


def _named(connection: Connection, usernames: Sequence[str]) -> list[Member]:
    found = load_members(connection, [name.lower() for name in usernames if is_username(name)])
    for name in usernames:
        if name.lower() not in found:
            raise NotFound(
                "'{name}' is not on the roster", code="notOnRoster", name=excerpt(name, 40)
            )
    return [found[user_id] for user_id in dict.fromkeys(map(str.lower, usernames))]
