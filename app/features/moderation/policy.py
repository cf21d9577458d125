"""Whom a moderator may act on."""

from app.platform.identity.caller import Caller
from app.platform.identity.user import User


def may_sanction(caller: Caller, user: User) -> bool:
    """An admin must first be dismissed, and only an admin acts on a moderator."""
    return not (user.admin or user.is_house) and (caller.is_admin or not user.moderator)


def may_rename(caller: Caller, user: User) -> bool:
    return may_sanction(caller, user) or (caller.is_admin and user.admin)
