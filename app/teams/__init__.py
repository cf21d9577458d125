"""Teams that users create, join and lead."""

from app.teams.directory import Teams

__all__ = ["Teams"]
