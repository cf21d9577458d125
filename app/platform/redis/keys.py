"""Redis keys. What one script touches shares a hash tag, and so a shard."""

from arena.tournament.ids import tournament_of

#: All that tournaments share lies on one shard, so that losing another stops only its own.
NODES = "flambeau:{nodes}:"
LIVE = NODES + "live"
SEATS = NODES + "seats"


def shard(tag: str) -> str:
    """The prefix of a shard's own heartbeat."""
    return f"flambeau:shard:{{{tag}}}:"


def attempts(fingerprint: str) -> str:
    """The unanswered commands that look like this."""
    return f"{NODES}attempts:{fingerprint}"


def prefix(tournament: str) -> str:
    """Replica by `log`, `game:ID`, `ids`, `decisions` or `lease`."""
    return f"flambeau:{{{tournament}}}:"


def log(tournament_or_game: str) -> str:
    tournament = tournament_of(tournament_or_game)
    if tournament == tournament_or_game:
        return prefix(tournament) + "log"
    return f"{prefix(tournament)}game:{tournament_or_game}"


def id_in(key: str) -> str:
    """The tournament whose key this is."""
    return key.partition("{")[2].partition("}")[0]
