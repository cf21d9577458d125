"""Lichess's OAuth for apps: a code with PKCE, and no registration, secret or refresh token."""

import re
import secrets
from contextlib import suppress
from typing import Literal
from urllib.parse import urlsplit

from authlib.common.urls import add_params_to_uri
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from pydantic import BaseModel, Field
from sqlalchemy import Connection, delete, insert

from app.engine.cluster.time import ServerTime
from app.features.accounts.credentials import DAY_MS, Kind, digest, issue, make_room_for_app
from app.features.accounts.service import Accounts
from app.features.sign_in.tables import oauth_codes as codes
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import (
    ADMINISTER,
    ALL_SCOPES,
    MANAGE_ACCOUNT,
    checked,
    from_text,
    to_text,
)
from app.platform.sql.database import Database
from arena.errors import bad

TOKEN_MS = 365 * DAY_MS

_CODE_MS = 120_000
_FOR_APPS = ALL_SCOPES - {ADMINISTER, MANAGE_ACCOUNT}
#: Lichess's scopes for what this server does not have. An app may ask for them, and gets nothing.
_ELSEWHERE = re.compile(r"(email|study|puzzle|racer|msg|engine|follow|challenge|web):\w+")
_RUN_BY_BROWSERS = {"javascript", "data", "vbscript", "blob", "file", "about", "filesystem"}


class AppRequest(BaseModel):
    response_type: Literal["code"]
    client_id: str = Field(min_length=1, max_length=200, description="Any name for the app")
    redirect_uri: str = Field(max_length=2_000)
    code_challenge_method: Literal["S256"]
    code_challenge: str = Field(pattern=r"^[A-Za-z0-9_-]{43}$")
    scope: str = Field("", max_length=2_000, description="With spaces between")
    state: str | None = Field(None, max_length=2_000)
    username: str = Field("", max_length=100, description="The account that the app expects")

    def scopes(self) -> frozenset[str]:
        asked = self.scope.replace(",", " ").split()
        return (
            checked(s for s in asked if s in ALL_SCOPES or not _ELSEWHERE.fullmatch(s)) & _FOR_APPS
        )

    def destination(self) -> str:
        """Where the code would go. The user is shown this, since any app can take any name."""
        uri = self.redirect_uri
        if re.fullmatch(r"[a-zA-Z][a-zA-Z0-9+.-]*:[!$-\[\]-~]+", uri):
            with suppress(ValueError):
                parts = urlsplit(uri)
                is_web = parts.scheme in ("http", "https")
                if is_web and parts.hostname and "@" not in parts.netloc:
                    return f"{parts.scheme}://{parts.netloc}"
                if not is_web and parts.scheme not in _RUN_BY_BROWSERS:
                    return f"{parts.scheme}:"
        raise bad("redirect_uri", "is not the address of an app", code="badField.redirect")

    def answered(self, **fields: str) -> str:
        state = [] if self.state is None else [("state", self.state)]
        url: str = add_params_to_uri(self.redirect_uri, [*fields.items(), *state])
        return url


class Trade(BaseModel):
    grant_type: str = Field("", description="`authorization_code`")
    code: str = ""
    code_verifier: str = Field("", max_length=1_000)
    redirect_uri: str = ""
    client_id: str = ""


class Apps:
    def __init__(self, database: Database, accounts: Accounts, time: ServerTime) -> None:
        self._database, self._accounts, self._time = database, accounts, time

    async def answer(self, caller: Caller, request: AppRequest, *, approved: bool) -> str:
        """The address to send the browser to."""
        caller.require_all()
        request.destination()
        if not approved:
            return request.answered(
                error="access_denied", error_description="user cancelled authorization"
            )
        code, now_ms = secrets.token_urlsafe(24), self._time.now_ms()
        row = {
            "digest": digest(code),
            "user_id": caller.user.id,
            "client_id": request.client_id,
            "redirect_uri": request.redirect_uri,
            "challenge": request.code_challenge,
            "scopes": to_text(request.scopes()),
            "expires_ms": now_ms + _CODE_MS,
        }

        def work(connection: Connection) -> None:
            connection.execute(delete(codes).where(codes.c.expires_ms <= now_ms))
            connection.execute(insert(codes).values(row))

        await self._database.write(work)
        return request.answered(code=code)

    async def trade(self, trade: Trade) -> str | None:
        """A token, or None. A code gets one try, right or wrong."""
        spent = delete(codes).where(codes.c.digest == digest(trade.code)).returning(codes)
        code = await self._database.write(lambda connection: connection.execute(spent).first())
        now_ms, verifier = self._time.now_ms(), trade.code_verifier
        if not (
            code
            and now_ms < code.expires_ms
            and (code.client_id, code.redirect_uri) == (trade.client_id, trade.redirect_uri)
            and verifier.isascii()
            and secrets.compare_digest(create_s256_code_challenge(verifier), code.challenge)
        ):
            return None
        name = f"{code.client_id} ({urlsplit(code.redirect_uri).hostname or code.redirect_uri})"

        def work(connection: Connection) -> str:
            make_room_for_app(connection, code.user_id)
            scopes = from_text(code.scopes)
            return issue(
                connection,
                Kind.TOKEN,
                [code.user_id],
                now_ms,
                scopes=scopes,
                description=name[:140],
                lifetime_ms=TOKEN_MS,
            )[0]

        return await self._accounts.access.change(code.user_id, work)
