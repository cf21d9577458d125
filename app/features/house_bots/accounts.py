"""The house's accounts. Each is a bot that owns itself, which no person's account can be."""

from app.features.accounts.service import Accounts
from app.platform.identity.user import User
from arena.errors import Refused


async def house_account(accounts: Accounts, name: str, rating: int | None = None) -> User | None:
    """The house's account of this name, made if need be. None if somebody else has the name."""
    user = await accounts.find(name)
    if user is None:
        try:
            user = await accounts.create(name, bot=True, rating=rating, owner=name)
        except Refused as refusal:
            if refusal.code != "usernameTaken":
                raise
            user = await accounts.get(name)
    return user if user.is_house else None
