"""Asks a provider who somebody is: by OpenID Connect, or as Lichess does it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import httpx
from authlib.common.errors import AuthlibBaseError
from authlib.oauth2.rfc6749.parameters import prepare_grant_uri
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet

from app.platform.errors import Forbidden
from arena.errors import Refused

log = logging.getLogger(__name__)

_TIMEOUT_S = 10
_CLOCK_SLACK_S = 120
_SIGNATURES = ("RS256", "RS384", "RS512", "PS256", "ES256", "ES384", "EdDSA")
_GOOGLE = "https://accounts.google.com"


class ProviderKind(StrEnum):
    OPENID = "openid"
    LICHESS = "lichess"


@dataclass(frozen=True, slots=True)
class Provider:
    id: str
    name: str
    kind: str
    issuer: str
    client_id: str
    client_secret: str
    domain: str


@dataclass(frozen=True, slots=True)
class Trip:
    """What ties a provider's answer to the browser that asked."""

    redirect_uri: str
    state: str
    verifier: str
    nonce: str


async def sign_in_url(provider: Provider, trip: Trip) -> str:
    async with _asking(provider) as (_, places):
        url: str = prepare_grant_uri(
            places["authorization_endpoint"],
            provider.client_id,
            "code",
            trip.redirect_uri,
            _scope(provider),
            trip.state,
            nonce=trip.nonce,
            code_challenge=create_s256_code_challenge(trip.verifier),
            code_challenge_method="S256",
        )
        if not url.startswith(("https://", "http://")):
            raise ValueError("its authorization_endpoint is not a web address")
        return url


async def subject_of(provider: Provider, trip: Trip, code: str) -> str:
    """The provider's lasting id for the person. We keep nothing else that it says."""
    async with _asking(provider) as (client, places):
        fields = {
            "grant_type": "authorization_code",
            "code": code,
            "code_verifier": trip.verifier,
            "redirect_uri": trip.redirect_uri,
            "client_id": provider.client_id,
        }
        if provider.client_secret:
            fields["client_secret"] = provider.client_secret
        token = (await client.post(places["token_endpoint"], data=fields)).json()
        if "error" in token:
            raise ValueError(f"{token['error']}: {token.get('error_description')}")
        if provider.kind == ProviderKind.LICHESS:
            client.headers["Authorization"] = f"Bearer {token['access_token']}"
            account = await _read(client, f"{provider.issuer}/api/account")
            await client.delete(places["token_endpoint"])
            return str(account["id"])
        keys = KeySet.import_key_set(await _read(client, places["jwks_uri"]))
        signed = jwt.decode(token["id_token"], keys, algorithms=_SIGNATURES)
        expected: Any = {
            "iss": {"values": [places["issuer"]]},
            "aud": {"values": [provider.client_id]},
        }
        asked = {
            "nonce": trip.nonce,
            "client_id": provider.client_id,
            "access_token": token["access_token"],
        }
        claims = CodeIDToken(signed.claims, signed.header, expected, asked)
        claims.validate(leeway=_CLOCK_SLACK_S)
    if provider.domain and not _is_of_domain(provider, claims):
        raise Forbidden(
            "This account is not of the domain that this site admits", code="wrongDomain"
        )
    return str(claims["sub"])


def _is_of_domain(provider: Provider, claims: dict[str, Any]) -> bool:
    if provider.issuer == _GOOGLE:
        # Anyone can make a Google account with an address that they once had.
        return claims.get("hd") == provider.domain
    # Microsoft has its own word for a verified address.
    is_verified = any(claims.get(word) in (True, "true") for word in ("email_verified", "xms_edov"))
    return is_verified and str(claims.get("email")).lower().endswith(f"@{provider.domain}")


@asynccontextmanager
async def _asking(provider: Provider) -> AsyncIterator[tuple[httpx.AsyncClient, dict[str, Any]]]:
    """With the provider's addresses. Whatever goes wrong is one refusal, and a line in the log."""
    try:
        # Loading the certificates is slow.
        async with await asyncio.to_thread(httpx.AsyncClient, timeout=_TIMEOUT_S) as client:
            yield client, await _places(client, provider)
    except (
        httpx.HTTPError,
        httpx.InvalidURL,
        AuthlibBaseError,
        JoseError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        log.warning("Signing in with %s failed: %r", provider.name, error)
        raise Refused(
            "Signing in there did not work; the server's log says why", code="providerFailed"
        ) from None


def _scope(provider: Provider) -> str | None:
    if provider.kind == ProviderKind.LICHESS:
        return None
    return "openid email" if provider.domain else "openid"


async def _places(client: httpx.AsyncClient, provider: Provider) -> dict[str, Any]:
    issuer = provider.issuer
    if provider.kind == ProviderKind.LICHESS:
        return {
            "authorization_endpoint": f"{issuer}/oauth",
            "token_endpoint": f"{issuer}/api/token",
        }
    places: dict[str, Any] = await _read(client, f"{issuer}/.well-known/openid-configuration")
    if str(places["issuer"]).rstrip("/") != issuer:
        raise ValueError(f"it calls itself {places['issuer']}, and not {issuer}")
    return places


async def _read(client: httpx.AsyncClient, url: str) -> Any:
    return (await client.get(url)).raise_for_status().json()
