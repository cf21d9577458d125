"""Who people and bots are, and how they prove it."""

from app.accounts.directory import Accounts
from app.accounts.user import NewUser, User

__all__ = ["Accounts", "NewUser", "User"]
