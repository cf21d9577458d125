import re
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from app.features.accounts.cookie import OWN_PAGES_ONLY, set_cookie, set_session_cookie
from app.features.accounts.schemas import AfterSignIn
from app.features.sign_in.providers import CALLBACK_PATH, ERRAND_S, WELCOME_PATH, Providers
from app.features.sign_in.upstream import Provider, ProviderKind
from app.platform.settings import Settings
from app.transport.auth import Address, SignedIn, Visitor
from app.transport.fields import Group, one_line
from app.transport.links import is_loopback, local_path
from app.transport.params import params
from app.transport.routing import Sends, Use, router_for
from app.transport.wire import OK, Ok, Wire, doc
from arena.errors import Refused, bad

router = router_for("The site")

_COOKIE = "flambeau_errand"


class ProviderForm(Group):
    name: str = Field(min_length=1, max_length=40, description="For its button")
    kind: ProviderKind = ProviderKind.OPENID
    issuer: str = Field("", max_length=500, description="For `lichess`, by default Lichess itself")
    client_id: str = Field("", max_length=500)
    client_secret: str = Field("", max_length=1_000)
    domain: str = Field("", max_length=200, description="Admit only verified addresses of it")

    def provider(self) -> Provider:
        is_lichess, client_id = self.kind is ProviderKind.LICHESS, self.client_id.strip()
        issuer = self.issuer.strip() or ("https://lichess.org" if is_lichess else "")
        issuer = issuer.removesuffix("/.well-known/openid-configuration").rstrip("/")
        scheme = re.fullmatch(r"(https?)://[^\s?#@]+", issuer, re.ASCII)
        if not scheme or not (scheme[1] == "https" or is_loopback(issuer)):
            raise bad("issuer", "is an address that starts with https://", code="badField.issuer")
        if not (client_id or is_lichess):
            raise bad(
                "clientId", "the provider gives one when you register", code="badField.clientId"
            )
        domain = self.domain.strip().lower().removeprefix("@")
        if domain and is_lichess:
            raise bad("domain", "Lichess does not vouch for one", code="badField.lichessDomain")
        if domain and not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)+", domain):
            raise bad(
                "domain", "is what follows the @, such as school.example", code="badField.domain"
            )
        name, secret = one_line(self.name), self.client_secret.strip()
        return Provider("", name, self.kind.value, issuer, client_id or "flambeau", secret, domain)


class Departure(BaseModel):
    next: str = Field("/", max_length=6_000)
    invitation: str = Field("", max_length=100)


class Return(BaseModel):
    state: str = ""
    code: str = ""


class Newcomer(BaseModel):
    username: str


class WayIn(Wire, kw_only=True):
    id: str
    name: str
    is_linked: Annotated[bool, doc("Your account signs in with it")] = False
    issuer: Annotated[str, doc("For admins")] = ""
    domain: Annotated[str, doc("For admins")] = ""


@router.get("/api/site/providers")
async def list_providers(caller: Visitor, providers: Use[Providers]) -> list[WayIn]:
    """The other sites whose accounts can sign in here."""
    shown = ("issuer", "domain") if caller and caller.is_admin else ()
    return [
        WayIn(
            id=each.id, name=each.name, is_linked=is_linked, **{f: getattr(each, f) for f in shown}
        )
        for each, is_linked in await providers.listed(caller)
    ]


@router.post("/api/site/providers")
async def add_provider(
    caller: SignedIn, form: Annotated[ProviderForm, params(ProviderForm)], providers: Use[Providers]
) -> Ok:
    """For admins: add a way to sign in, or replace the one of that name.

    Its redirect address is `/auth/callback` on this site. A token needs every scope.
    """
    await providers.add(caller, form.provider())
    return OK


@router.delete("/api/site/providers/{id}")
async def remove_provider(id: str, caller: SignedIn, providers: Use[Providers]) -> Ok:
    """For admins. The accounts that it has made stay."""
    await providers.remove(caller, id)
    return OK


@router.delete("/api/account/providers/{id}")
async def unlink_provider(id: str, caller: SignedIn, providers: Use[Providers]) -> Ok:
    """Stop signing in with it. A token needs every scope."""
    await providers.unlink(caller, id)
    return OK


# The rest is between the web app and the server.


@router.post("/auth/with/{id}", dependencies=OWN_PAGES_ONLY, include_in_schema=False)
async def leave_for_provider(
    id: str,
    caller: Visitor,
    form: Annotated[Departure, params(Departure)],
    providers: Use[Providers],
    settings: Use[Settings],
    request: Request,
    response: Response,
) -> AfterSignIn:
    site_url = settings.public_url or str(request.base_url).rstrip("/")
    url, secret = await providers.leave(
        caller, id, site_url, next=local_path(form.next), invitation=form.invitation
    )
    set_cookie(request, response, _COOKIE, secret, ERRAND_S)
    return AfterSignIn(url)


@router.get(CALLBACK_PATH, include_in_schema=False)
async def come_back(
    caller: Visitor,
    query: Annotated[Return, params(Return)],
    providers: Use[Providers],
    request: Request,
) -> Annotated[Response, Sends()]:
    secret = request.cookies.get(_COOKIE, "")
    try:
        path, session, errand = await providers.come_back(caller, secret, query.state, query.code)
    except Refused as refusal:
        return RedirectResponse(f"{WELCOME_PATH}?{urlencode({'refused': refusal.code})}", 303)
    response = RedirectResponse(path, 303)
    set_cookie(request, response, _COOKIE, errand or "", ERRAND_S if errand else 0)
    if session:
        set_session_cookie(request, response, session)
    return response


@router.post("/auth/signup", dependencies=OWN_PAGES_ONLY, include_in_schema=False)
async def sign_up_newcomer(
    form: Annotated[Newcomer, params(Newcomer)],
    providers: Use[Providers],
    address: Address,
    request: Request,
    response: Response,
) -> AfterSignIn:
    secret = request.cookies.get(_COOKIE, "")
    path, session = await providers.sign_up(secret, form.username.strip(), address=address)
    set_session_cookie(request, response, session)
    return AfterSignIn(path)
