"""API tokens."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.features.accounts.tokens import Token
from app.platform.identity.scopes import ALL_SCOPES, MANAGE_ACCOUNT, checked
from app.transport.auth import NodeDep, SignedIn
from app.transport.params import RawText, params
from arena.errors import Refused

router = APIRouter(tags=["Tokens"])

MAX_TESTED = 100


class NewToken(BaseModel):
    scopes: list[str] = Field(description=f"Any of {', '.join(sorted(ALL_SCOPES))}")
    description: str = Field("", max_length=140)


@router.get("/api/account/tokens")
async def list_tokens(caller: SignedIn, node: NodeDep) -> list[dict[str, Any]]:
    """The caller's tokens, oldest first, without their secrets."""
    caller.require(MANAGE_ACCOUNT)
    return [_token(token) for token in await node.accounts.tokens.of(caller.user)]


@router.post("/api/account/tokens")
async def create_token(
    caller: SignedIn, form: Annotated[NewToken, params(NewToken)], node: NodeDep
) -> dict[str, Any]:
    """A new token, with no scope that the caller lacks. Its secret is shown only here."""
    caller.require_all(checked(form.scopes) | {MANAGE_ACCOUNT})
    secret, token = await node.accounts.tokens.create(caller.user, form.scopes, form.description)
    return _token(token) | {"token": secret}


@router.delete("/api/account/tokens/{id}")
async def revoke_token(id: str, caller: SignedIn, node: NodeDep) -> dict[str, bool]:
    """Revoke one of the caller's tokens."""
    caller.require(MANAGE_ACCOUNT)
    await node.accounts.tokens.revoke(caller.user, id)
    return {"ok": True}


@router.post("/api/token/test")
async def test_tokens(body: RawText, node: NodeDep) -> dict[str, Any]:
    """The body is up to 100 tokens, with commas between. An unknown one maps to null."""
    secrets = body.replace(",", " ").split()
    if len(secrets) > MAX_TESTED:
        raise Refused(f"Test at most {MAX_TESTED} tokens at a time")
    grants = {secret: await node.accounts.tokens.grant(secret) for secret in secrets}
    return {
        secret: grant
        and {"userId": grant.user.id, "scopes": ",".join(sorted(grant.scopes)), "expires": None}
        for secret, grant in grants.items()
    }


def _token(token: Token) -> dict[str, Any]:
    return {
        "id": token.id,
        "description": token.description,
        "scopes": sorted(token.scopes),
        "createdAt": token.created_ms,
    }
