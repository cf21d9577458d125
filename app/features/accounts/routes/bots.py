"""Bot accounts, and the people who run them."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel

from app.features.accounts.profiles import profiles
from app.platform.errors import NotFound
from app.platform.identity.scopes import BOT_SCOPES, MANAGE_ACCOUNT
from app.transport.auth import Address, NodeDep, SignedIn
from app.transport.params import params

router = APIRouter(tags=["Bot accounts"])


class NewBot(BaseModel):
    username: str


@router.get("/api/account/bots")
async def list_bots(caller: SignedIn, node: NodeDep) -> list[dict[str, Any]]:
    """The profiles of the caller's bots."""
    caller.require(MANAGE_ACCOUNT)
    return await profiles(node, await node.accounts.bots_of(caller.user))


@router.post("/api/account/bots")
async def create_bot(
    caller: SignedIn, form: Annotated[NewBot, params(NewBot)], node: NodeDep, address: Address
) -> dict[str, str]:
    """A new bot account that the caller owns. Its token is shown only here."""
    caller.require_all(BOT_SCOPES | {MANAGE_ACCOUNT})
    bot, token = await node.accounts.create_bot(form.username.strip(), caller.user, address=address)
    return {"username": bot.name, "token": token}


@router.post("/api/account/bots/{name}/token")
async def replace_bot_token(name: str, caller: SignedIn, node: NodeDep) -> dict[str, str]:
    """A new token for one of the caller's bots. Its earlier ones stop working."""
    caller.require_all(BOT_SCOPES | {MANAGE_ACCOUNT})
    bot = await node.accounts.find(name)
    if bot is None or bot.owner != caller.user.id:
        raise NotFound("You have no bot of that name")
    return {"username": bot.name, "token": await node.accounts.tokens.replace(bot, BOT_SCOPES)}


@router.post("/api/bot/account/upgrade")
async def upgrade_to_bot(caller: SignedIn, node: NodeDep) -> dict[str, bool]:
    """Turn an account that has never played into a bot's, for good."""
    caller.require("bot:play")
    await node.accounts.become_bot(caller.user)
    return {"ok": True}
