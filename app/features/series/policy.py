from app.features.series.series import Series
from app.platform.identity.caller import Caller


def may_run(caller: Caller | None, series: Series) -> bool:
    """Change it, and add events to it."""
    return caller is not None and (caller.is_admin or caller.user.id == series.creator_id)


def may_see_settings(caller: Caller | None, series: Series) -> bool:
    """They may hold an entry code."""
    may_read = caller is not None and caller.has("tournament:read", "tournament:write")
    return may_read and may_run(caller, series)


def may_see(caller: Caller | None, series: Series, *, sees_an_event: bool) -> bool:
    return not series.private or sees_an_event or may_see_settings(caller, series)
