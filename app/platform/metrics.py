"""What `/metrics` reports. No label holds a name or an id.

Several workers keep their values in files of one folder, so any of them answers for all.
"""

import os

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
    multiprocess,
)

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_SECONDS = (0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5)
_registry = CollectorRegistry()
disable_created_metrics()  # type: ignore[no-untyped-call]


def _own(name: str, meaning: str, *labels: str) -> Gauge:
    """Each worker has a share."""
    return Gauge(name, meaning, labels, "flambeau", registry=_registry, multiprocess_mode="livesum")


def _shared(name: str, meaning: str) -> Gauge:
    """Every worker sees the whole."""
    return Gauge(name, meaning, (), "flambeau", registry=_registry, multiprocess_mode="livemax")


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, "flambeau", registry=_registry)


def _timing(name: str, meaning: str) -> Histogram:
    return Histogram(name, meaning, (), "flambeau", registry=_registry, buckets=_SECONDS)


WORKERS = _own("workers", "Processes of this server that are running")
CONNECTIONS = _own("connections", "Open sockets of users and visitors, and streams", "kind")
ARCHIVE_BACKLOG = _own("archive_backlog_games", "Finished games that SQL does not have yet")

NODES = _shared("nodes", "Processes of all servers whose heartbeat is heard")
TOURNAMENTS = _shared("tournaments", "Tournaments to come or in play, on all servers")
GAMES = _shared("games", "Games in play, on all servers")
OUTAGES = _shared("outages", "Silences of a node or of Redis that were ever credited to clocks")
REDIS_AWAY = _shared("redis_away", "1 while the heartbeat cannot reach Redis")
ARCHIVE_LAG = _shared("archive_lag_seconds", "Age of the oldest game that SQL does not have yet")

MOVES = _counter("moves", "Moves stored")
CPU = _counter("cpu_seconds", "Processor time used")
LIMITED = _counter("limited", "Requests and frames refused at a limit", "code")
CUT_OFF = _counter("sockets_cut_off", "Sockets that the server ended", "reason")

APPEND = _timing("append_seconds", "Time for Redis to store a batch; sampled ten times a second")
LOOP_LAG = _timing("loop_lag_seconds", "How late a timer fires; sampled ten times a second")


def exposition() -> bytes:
    if not os.environ.get(FOLDER_VARIABLE):
        return generate_latest(_registry)
    everyone = CollectorRegistry()
    multiprocess.MultiProcessCollector(everyone)  # type: ignore[no-untyped-call]
    return generate_latest(everyone)
