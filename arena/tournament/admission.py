"""Who may enter a tournament."""

import hmac

from arena.errors import Refused
from arena.game.events import Player
from arena.tournament.settings import Entry


def admit(
    entry: Entry,
    player: Player,
    *,
    password: str | None,
    by_organiser: bool,
    is_member: bool = False,
) -> None:
    """Refuse a first entry that fails a condition. The organiser's word replaces all but one."""
    if player.bot and not entry.bots:
        raise Refused("This tournament does not admit bots", code="noBots")
    if by_organiser:
        return
    require_code(entry, player.name, password)
    if entry.members_only and not is_member:
        raise Refused(
            "This is for club members, and {name} is not one", code="notMember", name=player.name
        )
    if entry.allow_list and player.name.lower() not in entry.allow_list:
        raise Refused("{name} is not on this tournament's list", code="notListed", name=player.name)
    if entry.min_rating is not None and player.rating < entry.min_rating:
        raise Refused(
            "A rating of {rating} is below the minimum of {least}",
            code="ratingTooLow",
            rating=player.rating,
            least=entry.min_rating,
        )
    if entry.max_rating is not None and player.rating > entry.max_rating:
        raise Refused(
            "A rating of {rating} is above the maximum of {most}",
            code="ratingTooHigh",
            rating=player.rating,
            most=entry.max_rating,
        )


def require_code(entry: Entry, name: str, password: str | None) -> None:
    if entry.password and not _is_password(entry.password, (password or "").strip(), name):
        raise Refused("Wrong entry code", code="wrongPassword.entryCode")


def _is_password(password: str, given: str, name: str) -> bool:
    """The code itself opens, and so does the personal code that Lichess derives from it."""
    personal = hmac.new(password.encode(), name.lower().encode(), "sha256").hexdigest()
    codes = (password.strip(), personal)
    return any(hmac.compare_digest(given.encode(), code.encode()) for code in codes)
