"""How long a tournament or a challenge can be left alone."""

from arena.challenge import Challenge
from arena.host import Host
from arena.tournament.tournament import Tournament

_NEVER_MS = 1 << 62


def sleeps_until_ms(host: Host) -> int:
    """Before then it has nothing to decide or to archive, unless an event comes."""
    if isinstance(host, Challenge):
        if host.in_play:
            return _NEVER_MS
        return host.expires_ms if host.answer is None else 0
    if not isinstance(host, Tournament) or host.finished or host.end_called_ms is not None:
        return 0
    if host.started_ms is not None:
        return host.format.sleeps_until_ms
    return 0 if host.start_called else host.settings.starts_ms
