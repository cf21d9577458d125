"""Redis keys. What one script touches shares a hash tag, and so a shard."""

from arena.tournament.ids import tournament_of

LIVE = "flambeau:live"
SEATS = "flambeau:seats"
NODES = "flambeau:{nodes}:"


def prefix(tournament: str) -> str:
    """Followed by `log`, `game:ID`, `ids`, `decisions` or `lease`."""
    return f"flambeau:{{{tournament}}}:"


def log(tournament_or_game: str) -> str:
    tournament = tournament_of(tournament_or_game)
    if tournament == tournament_or_game:
        return prefix(tournament) + "log"
    return f"{prefix(tournament)}game:{tournament_or_game}"
