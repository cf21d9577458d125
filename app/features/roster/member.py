"""A person on the club's roster, as a value and as a row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, Row, select

from app.platform.identity.user import USER_COLUMNS, User, revise, user_from
from app.platform.sql.dialects import in_batches, upsert
from app.platform.sql.off_loop import aside
from app.platform.sql.tables import members, users
from arena.pairing_rating import Source, pairing_rating

_RATING_COLUMNS = {s: f"{s.name.lower()}_rating" for s in Source if s is not Source.UNRATED}
#: What a rating report says of a player, besides a name and a rating.
DETAILS = ("fide_id", "federation", "title", "sex", "birth_date")
_SAME_AS_COLUMN = (*DETAILS, "paid_for", "paid_cell", "paid_by_hand")


@dataclass(frozen=True, slots=True)
class Override:
    """Who set a rating above all the sources, when and why."""

    by: str
    at_ms: int
    reason: str


@dataclass(frozen=True, slots=True)
class Member:
    """Guests are on the roster too, with `is_member` false. `number` is the club's own.

    `paid` is a tick, good for one event with a fee: `paid_for` is the one that has used it.
    """

    user: User
    name: str
    number: str | None = None
    is_member: bool = True
    paid: bool = False
    ratings: Mapping[Source, int] = field(default_factory=dict)
    override: Override | None = None
    fide_id: str | None = None
    federation: str | None = None
    title: str | None = None
    #: "m" or "w".
    sex: str | None = None
    #: 1990-01-02, or only a year.
    birth_date: str | None = None
    paid_for: str | None = None
    #: What the last import said of the fee, so that the same file does not count twice.
    paid_cell: str | None = None
    paid_by_hand: bool = False

    @property
    def has_unused_tick(self) -> bool:
        return self.paid and self.paid_for is None

    def ticked(self, paid: bool, *, by_hand: bool) -> "Member":
        """With a fresh tick, or with none to use. A used one stays with its event."""
        if paid == self.has_unused_tick:
            return self
        return replace(self, paid=paid, paid_for=None, paid_by_hand=paid and by_hand)

    @property
    def rating(self) -> int | None:
        return pairing_rating(self.ratings).value

    @property
    def rating_source(self) -> str:
        return pairing_rating(self.ratings).source.value

    def overridden(self, rating: int | None, override: Override) -> "Member":
        """With this rating above all the sources, or with None, back to them."""
        ratings = dict(self.ratings)
        ratings.pop(Source.OVERRIDE, None)
        if rating is None:
            return replace(self, ratings=ratings, override=None)
        return replace(self, ratings=ratings | {Source.OVERRIDE: rating}, override=override)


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
