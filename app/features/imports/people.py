"""Who each player of a file is: someone on the roster, an account, or a new guest."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from sqlalchemy import Connection

from app.features.accounts.service import RESERVED_NAMES
from app.features.accounts.users import insert_users, load_taken, load_users, no_such_user
from app.features.imports.report import Report
from app.features.roster.member import Member
from app.features.roster.spelling import usernames_for, words
from app.features.roster.store import load_members, save_members
from app.platform.identity.user import NewUser, User, is_username
from app.platform.sql.dialects import Lock, hold
from app.platform.sql.off_loop import aside
from arena.errors import Refused, bad
from arena.pairing_rating import LOWEST, Source
from arena.rating import FLOOR
from pairing.trf import NAME_WIDTH, Line


@dataclass(frozen=True, slots=True)
class Match:
    """With no `user`, it is for the organiser to say which of the `namesakes` is meant."""

    user: User | None
    member: Member | None = None
    is_new: bool = False
    namesakes: Sequence[Member] = ()


def match_players(
    connection: Connection, report: Report, told: Mapping[int, str]
) -> dict[int, Match]:
    """`told` has the organiser's word for some numbers: a username, or none for a new one."""
    members, taken = load_members(connection), load_taken(connection, *RESERVED_NAMES)
    names = [*told.values(), *(player.name for player in report.players.values())]
    users = {user.id: user for user in load_users(connection, names)}
    return aside(connection, lambda: _matched(report, told, members, users, taken))


def enrol(
    connection: Connection, report: Report, told: Mapping[int, str], now_ms: int
) -> dict[int, Match]:
    """Those who match nobody get an account, and join the roster as guests."""
    hold(connection, Lock.ACCOUNTS)
    matches = match_players(connection, report, told)
    for number, match in matches.items():
        if match.user is None:
            raise Refused(
                "Line {line}: {name} could be {usernames}. Say which, or that they are new",
                code="badTrf.namesakes",
                line=report.lines[number],
                name=report.players[number].name,
                usernames=", ".join(member.user.name for member in match.namesakes[:5]),
            )
    new = [match.member for match in matches.values() if match.is_new and match.member]
    accounts = [
        NewUser(m.user.name, rating=m.rating and max(m.rating, FLOOR), display_name=m.name)
        for m in new
    ]
    insert_users(connection, accounts, now_ms)
    save_members(connection, new)
    return matches


def _matched(
    report: Report,
    told: Mapping[int, str],
    members: Mapping[str, Member],
    users: Mapping[str, User],
    taken: set[str],
) -> dict[int, Match]:
    known = defaultdict[str, list[Member]](list)
    for member in members.values():
        for key in {_key(member.name), _key(member.name[:NAME_WIDTH]), member.fide_id} - {None, ""}:
            known[key or ""].append(member)
    matches: dict[int, Match] = {}
    for number, player in report.players.items():
        found = [] if number in told else _candidates(player, known)
        name = told.get(number, found[0].user.id if len(found) == 1 else player.name).lower()
        if len(found) > 1:
            matches[number] = Match(None, namesakes=found)
        elif user := members[name].user if name in members else users.get(name):
            matches[number] = Match(user, members.get(name))
        elif told.get(number):
            raise no_such_user(told[number])
        else:
            guest = _guest(player, taken)
            matches[number] = Match(guest.user, guest, is_new=True)
    return _once_each(matches, told)


def _candidates(player: Line, known: Mapping[str, list[Member]]) -> list[Member]:
    """By FIDE ID, or else by name. Details that differ rule a person out."""
    if player.fide_id in known:
        return known[player.fide_id]
    born = int(player.birth_date[:4]) if player.birth_date else None
    found = [
        member
        for member in known.get(_key(player.name), ())
        if not (player.fide_id and member.fide_id) and (not born or member.born in (None, born))
    ]
    return [member for member in found if born and member.born == born] or found


def _once_each(matches: dict[int, Match], told: Mapping[int, str]) -> dict[int, Match]:
    """Two lines that fit one person are namesakes, whom only the organiser can tell apart."""
    numbers = defaultdict[str, list[int]](list)
    for number, match in matches.items():
        if match.user:
            numbers[match.user.id].append(number)
    for id, same in numbers.items():
        if sum(number in told for number in same) > 1:
            raise bad("player", "{name} is named twice", code="badField.namedTwice", name=id)
        for number in same if len(same) > 1 else ():
            if number not in told and (user := (match := matches[number]).user):
                matches[number] = Match(None, namesakes=[match.member or Member(user, user.name)])
    return matches


def _guest(player: Line, taken: set[str]) -> Member:
    wanted = chain([player.name] if is_username(player.name) else [], usernames_for(player.name))
    name = next(name for name in wanted if name.lower() not in taken)
    taken.add(name.lower())
    is_rated = player.rating and player.rating >= LOWEST
    return Member(
        User(name.lower(), name),
        player.name,
        is_member=False,
        ratings={Source.OTHER_FEDERATION: player.rating} if player.rating and is_rated else {},
        fide_id=player.fide_id or None,
        federation=player.federation or None,
        title=player.title or None,
        sex=player.sex or None,
        birth_date=player.birth_date or None,
    )


def _key(name: str) -> str:
    return " ".join(sorted(words(name)))
