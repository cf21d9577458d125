"""What the site's settings let a person do. Staff may always do it."""

from app.features.community.settings import Circle, SignUp, SiteSettings
from app.platform.identity.caller import Caller


def is_staff(caller: Caller | None) -> bool:
    """By the account and not by the token's scopes, so that a narrow token still does its job."""
    return caller is not None and (caller.user.is_staff or caller.user.is_house)


def may_come_in(caller: Caller | None, site: SiteSettings) -> bool:
    return caller is not None or not site.members_only


def may_create_events(caller: Caller | None, site: SiteSettings) -> bool:
    return _is_in(caller, site.create_events)


def may_create_teams(caller: Caller | None, site: SiteSettings) -> bool:
    return _is_in(caller, site.create_teams)


def may_create_bots(caller: Caller | None, site: SiteSettings) -> bool:
    """A bot is one more account, which must not be a way around the door."""
    return site.sign_up is SignUp.OPEN or is_staff(caller)


def may_chat(caller: Caller | None, site: SiteSettings) -> bool:
    return site.chat or is_staff(caller)


def may_challenge(caller: Caller | None, site: SiteSettings) -> bool:
    return site.challenges or is_staff(caller)


def _is_in(caller: Caller | None, circle: Circle) -> bool:
    is_member = caller is not None and caller.is_member
    return circle is Circle.EVERYONE or is_staff(caller) or (circle is Circle.MEMBERS and is_member)
