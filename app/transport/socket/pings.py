"""How often clients are asked to ping. Pings alone could fill a core, and starve the moves."""

_MOST_A_SECOND = 1_500
_SOONEST_MS = 1_000
#: Well within the silence after which a socket is probed.
_LATEST_MS = 10_000


def next_ping_ms(connections: int) -> int:
    return min(max(_SOONEST_MS, 1_000 * connections // _MOST_A_SECOND), _LATEST_MS)
