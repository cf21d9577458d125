"""Which row of a file is which person of the roster."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

from app.features.roster.columns import Field
from app.features.roster.member import Member
from app.features.roster.reading import Problem, Reading, Row
from app.features.roster.spelling import words
from arena.errors import Refused
from arena.pairing_rating import Source

T = TypeVar("T")
Person = Row | Member


def match_rows(
    reading: Reading, members: Mapping[str, Member]
) -> tuple[dict[int, Member], list[Problem]]:
    """The member that each row number stands for. Any other row is a newcomer, or a problem."""
    rows, free = {row.row: row for row in reading.rows}, dict(members)
    matched: dict[int, Member] = {}
    sources = [column for column in reading.columns if isinstance(column, Source)]

    def take(row: Row, member: Member) -> None:
        matched[rows.pop(row.row).row] = free.pop(member.user.id)

    def ratings(person: Person) -> Hashable:
        return tuple(map(person.ratings.get, sources))

    for row in reading.rows:
        if row.username and row.username.lower() in free:
            take(row, free[row.username.lower()])
    # From the surest sign to the weakest. A sign settles nothing where two people share it.
    signs: list[Callable[[Person], Hashable]] = [
        lambda person: person.fide_id and (person.fide_id, _loose_name(person)),
        lambda person: (key := person.fide_id or person.number) and (key, _loose_name(person)),
        lambda person: person.number and (person.number, _loose_name(person)),
        lambda person: (person.name, ratings(person)),
        lambda person: (_loose_name(person), ratings(person)),
        lambda person: person.name,
        _loose_name,
    ]
    for sign in signs:
        candidates = _grouped(free.values(), sign)
        for key, alike in _grouped((r for r in rows.values() if not r.username), sign).items():
            found = candidates[key]
            if key and len(alike) == len(found) == 1 and _may_be(alike[0], found[0]):
                take(alike[0], found[0])
    problems = list(_repeats(reading)) or list(_doubts(reading, rows.values(), free.values()))
    return matched, problems


def _repeats(reading: Reading) -> Iterator[Problem]:
    first: dict[Hashable, int] = {}
    for row in reading.rows:
        identity = (_loose_name(row), row.username, row.number, row.fide_id, *row.ratings.values())
        for place, value, key in (
            (Field.USERNAME, row.username, row.username and row.username.lower()),
            (Field.NUMBER, row.number, row.number),
            (Field.FIDE_ID, row.fide_id, row.fide_id),
            (Field.NAME, row.name, identity),
        ):
            if value and (earlier := first.setdefault((place, key), row.row)) != row.row:
                yield reading.problem(row.row, place, value, _repetition(place, earlier))
                break


def _repetition(place: Field, row: int) -> Refused:
    if place is Field.NAME:
        return Refused(
            "repeats row {row}: delete one, or give each a username",
            code="badRoster.repeatedName",
            row=row,
        )
    return Refused("repeats row {row}", code="badRoster.repeated", row=row)


def _doubts(reading: Reading, rows: Iterable[Row], free: Iterable[Member]) -> Iterator[Problem]:
    by_name, by_number = _grouped(free, _loose_name), _grouped(free, lambda m: m.number)
    by_fide_id = _grouped(free, lambda member: member.fide_id)
    for row in rows:
        alike = [member for member in by_name[_loose_name(row)] if _may_be(row, member)]
        alike = alike or (by_number[row.number] if row.number else [])
        if alike := alike or (by_fide_id[row.fide_id] if row.fide_id else []):
            cause = Refused(
                "may be {names}, already on the roster: say so in a Username column, or list"
                " them in the file too if this is someone else",
                code="badRoster.namesake",
                names=" / ".join(member.user.name for member in alike[:5]),
            )
            yield reading.problem(row.row, Field.NAME, row.name, cause)


def _may_be(row: Row, member: Member) -> bool:
    if row.fide_id and member.fide_id:
        return row.fide_id == member.fide_id
    # A club may have used FIDE's numbers as its own.
    if row.fide_id and row.fide_id == member.number:
        return True
    return not row.number or not member.number or row.number == member.number


def _loose_name(person: Person) -> Hashable:
    return tuple(sorted(words(person.name))) or person.name


def _grouped(people: Iterable[T], sign: Callable[[T], Hashable]) -> dict[Hashable, list[T]]:
    groups = defaultdict(list)
    for person in people:
        groups[sign(person)].append(person)
    return groups
