"""What each table holds about people. Renaming, the export and deletion all follow this list.

A `String(30)` column holds a user's id, and is renamed whether its table is listed or not. A test
fails until a new table is listed.
"""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, String, Table

_USER_LENGTH = 30
#: These hold a username as its owner spells it, and not an id.
SPELLED = frozenset({"name", "creator", "winner", "override_by"})
#: These keys of a JSON column hold usernames.
LISTS_OF_USERS = frozenset({"conditions.allowList", "forbiddenPairings", "prequalified", "byes"})


@dataclass(frozen=True, slots=True)
class Holding:
    """Each field has the names of columns, with spaces between."""

    #: A row with the user in one of these is in their export, but for the `withheld` columns.
    theirs: str = ""
    withheld: str = ""
    #: A row with the user in one of these is deleted with their account. Any other stays.
    goes: str = ""
    #: Free text, and JSON, in which people may be named.
    prose: str = ""
    json: str = ""
    #: The tournament that this text is about, in which a player's name surely means them.
    event: str = ""


_OWN = Holding(theirs="user_id", goes="user_id")
_NOBODY = Holding()

HOLDINGS = {
    "users": Holding(theirs="id owner", withheld="password_hash revision", prose="sanction_reason"),
    "credentials": Holding(theirs="user_id", withheld="digest", goes="user_id"),
    "members": Holding(theirs="user_id", goes="user_id", prose="override_reason"),
    "identities": _OWN,
    "oauth_codes": Holding(goes="user_id"),
    "providers": _NOBODY,
    "ratings": _OWN,
    "rating_entries": Holding(
        theirs="user_id", goes="user_id", prose="reason", event="tournament_id"
    ),
    "teams": Holding(theirs="created_by", withheld="password_hash", prose="description"),
    "team_users": Holding(theirs="user_id", goes="user_id", prose="message"),
    "blocks": Holding(theirs="user_id", goes="user_id blocked_id"),
    # A report about someone would tell them who made it.
    "reports": Holding(
        theirs="reporter_id",
        withheld="closer_id",
        goes="subject_id",
        prose="text said",
        event="place",
    ),
    "audit_lines": Holding(
        theirs="actor_id subject_id", prose="reason", json="details", event="target"
    ),
    "messages": Holding(
        theirs="sender_id", goes="sender_id", prose="title text", event="tournament_id"
    ),
    "unread_messages": _OWN,
    "webhook": _NOBODY,
    "sign_up_links": Holding(prose="label"),
    "site": Holding(json="settings"),
    "series": Holding(theirs="creator_id", prose="trophy problem", json="fields"),
    "series_dates": _NOBODY,
    "renamings": _NOBODY,
    "retired_names": _NOBODY,
    # The logs are rewritten event by event, and the read model is then made from them again.
    "games": _NOBODY,
    "archived_logs": _NOBODY,
    "tournaments": Holding(theirs="creator_id", withheld="particulars format_fields"),
    "entries": Holding(theirs="user_id"),
    "game_counts": Holding(theirs="user_id"),
    "rating_changes": _OWN,
    "tournament_teams": _NOBODY,
    "tournament_viewers": _NOBODY,
    "rebuilds": _NOBODY,
    "reviews": _NOBODY,
    "reviewed_sides": _NOBODY,
}


def holding_of(table: Table) -> Holding:
    return HOLDINGS.get(table.name, _NOBODY)


def columns(table: Table, names: str) -> list[Column[Any]]:
    return [table.c[name] for name in names.split()]


def user_columns(table: Table) -> list[Column[Any]]:
    return [c for c in table.c if isinstance(c.type, String) and c.type.length == _USER_LENGTH]
