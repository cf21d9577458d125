"""What a file would do to the roster, and doing it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection

from app.engine.archive.ledger import import_ratings
from app.features.accounts.service import RESERVED_NAMES
from app.features.accounts.users import (
    insert_users,
    load_taken,
    load_users,
)
from app.features.roster.columns import Field
from app.features.roster.layout import Layout
from app.features.roster.matching import match_rows
from app.features.roster.member import Member
from app.features.roster.reading import MAX_PROBLEMS, Problem, Reading, Row
from app.features.roster.spelling import usernames_for
from app.features.roster.store import load_members, save_members
from app.platform.identity.user import NewUser, User
from app.platform.sql.dialects import Lock, hold
from app.platform.sql.off_loop import aside
from arena.errors import Refused
from arena.rating import FLOOR


class Change(StrEnum):
    CREATED = "created"
    LINKED = "linked"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


@dataclass(frozen=True, slots=True)
class Line:
    row: int
    member: Member
    change: Change


@dataclass(frozen=True, slots=True)
class Plan:
    lines: Sequence[Line]
    problems: Sequence[Problem]
    notes: Sequence[Refused]
    layout: Sequence[Layout]

    def require_sound(self) -> None:
        if self.problems:
            refusal = BadRoster("Nothing was imported.", code="badRoster")
            refusal.plan = self
            raise refusal


class BadRoster(Refused):
    plan: Plan

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *map(str, self.plan.problems)])


def plan_import(
    connection: Connection, reading: Reading, *, link: bool, new_fees: bool = False
) -> Plan:
    """`link` lets a Username cell name an account that exists but is not on the roster.

    `new_fees` counts the Paid column afresh, even where it says what it said last time.
    """
    members = load_members(connection)
    asked = [row.username for row in reading.rows if row.username]
    existing = {user.id: user for user in load_users(connection, asked)}
    taken = load_taken(connection, *RESERVED_NAMES, *map(str.lower, asked))
    return aside(
        connection, lambda: _plan(reading, members, existing, taken, link=link, new_fees=new_fees)
    )


def _plan(
    reading: Reading,
    members: Mapping[str, Member],
    existing: Mapping[str, User],
    taken: set[str],
    *,
    link: bool,
    new_fees: bool,
) -> Plan:
    matched, problems = match_rows(reading, members)
    series: dict[str, Iterator[str]] = {}
    lines = []
    for row in reading.rows:
        if before := matched.get(row.row):
            after = _updated(before, row, new_fees=new_fees)
            lines.append(
                Line(row.row, after, Change.UNCHANGED if after == before else Change.UPDATED)
            )
            continue
        user = existing.get((row.username or "").lower())
        if row.username and (cause := _why_not(row.username, user, link=link)):
            problems.append(reading.problem(row.row, Field.USERNAME, row.username, cause))
            continue
        names = series.setdefault(next(usernames_for(row.name)), usernames_for(row.name))
        name = row.username or next(name for name in names if name.lower() not in taken)
        taken.add(name.lower())
        member = _updated(Member(user or User(name.lower(), name), row.name), row, new_fees=True)
        lines.append(Line(row.row, member, Change.LINKED if user else Change.CREATED))
    problems = sorted([*reading.problems, *problems], key=lambda problem: problem.row)
    return Plan(lines, problems[:MAX_PROBLEMS], reading.notes, reading.layout)


def run_import(
    connection: Connection, reading: Reading, now_ms: int, *, link: bool, new_fees: bool = False
) -> Plan:
    """All of the file, or none of it."""
    hold(connection, Lock.ACCOUNTS)
    plan = plan_import(connection, reading, link=link, new_fees=new_fees)
    plan.require_sound()
    new = [line.member for line in plan.lines if line.change is Change.CREATED]
    accounts = [
        NewUser(m.user.name, rating=m.rating and max(m.rating, FLOOR), display_name=m.name)
        for m in new
    ]
    insert_users(connection, accounts, now_ms)
    import_ratings(connection, _new_ratings(connection, plan), now_ms)
    save_members(connection, [x.member for x in plan.lines if x.change is not Change.UNCHANGED])
    return plan


def _new_ratings(connection: Connection, plan: Plan) -> dict[str, int]:
    """A file that says what the last one said is no news, and undoes no game played since."""
    known = [x.member for x in plan.lines if x.change in (Change.LINKED, Change.UPDATED)]
    before = load_members(connection, [member.user.id for member in known])
    was = {user_id: member.imported_rating for user_id, member in before.items()}
    return {
        m.user.id: new for m in known if (new := m.imported_rating) and new != was.get(m.user.id)
    }


def _why_not(username: str, user: User | None, *, link: bool) -> Refused | None:
    if user and not link:
        return Refused(
            "is an account that is not on the roster: choose another username or, if the account"
            " is this person's, import with the option link",
            code="badRoster.notLinked",
        )
    if not user and username.lower() in RESERVED_NAMES:
        return Refused("is a reserved username", code="badRoster.reserved")
    return None


def _updated(member: Member, row: Row, *, new_fees: bool) -> Member:
    ratings = {**member.ratings, **row.ratings}
    details: dict[str, Any] = dict(row.details)
    is_news = row.payment is not None and (new_fees or row.payment != member.paid_cell)
    if is_news and (row.paid or not member.paid_by_hand):
        member = member.ticked(bool(row.paid), by_hand=False)
    return replace(
        member,
        name=row.name,
        number=row.number or member.number,
        is_member=member.is_member if row.is_member is None else row.is_member,
        paid_cell=row.payment or member.paid_cell,
        ratings={source: rating for source, rating in ratings.items() if rating is not None},
        **details,
    )
