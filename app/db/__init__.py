"""The permanent records, in SQL."""

from app.db.database import Database

__all__ = ["Database"]
