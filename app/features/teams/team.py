"""A team, and a user's place in it, as values."""

from dataclasses import dataclass

from app.platform.identity.caller import Role


@dataclass(frozen=True, slots=True)
class Team:
    """Anyone may join an `open` team; another takes requests. `leaders` are ids, oldest first."""

    id: str
    name: str
    description: str
    open: bool
    password_hash: str | None
    size: int
    leaders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Seat:
    """Where a user stands with a team."""

    team_id: str
    user_id: str
    role: Role
    message: str
    since_ms: int
