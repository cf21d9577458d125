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
    if not isinstance(host, Tournament) or host.started_ms is not None or host.finished:
        return 0
    return 0 if host.start_called or host.end_called_ms is not None else host.settings.starts_ms
