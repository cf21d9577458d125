from typing import Annotated, Literal, cast

from fastapi import Request, Response
from msgspec import Struct

from app.features.accounts.service import Accounts
from app.features.sign_in.apps import TOKEN_MS, AppRequest, Apps, Trade
from app.features.site.shell import shell, wants_page
from app.transport.auth import SignedIn
from app.transport.params import ParamsReader, params
from app.transport.refusals import Refusal
from app.transport.routing import JSON, Sends, Use, router_for
from app.transport.wire import Wire, doc, encode
from arena.errors import Refused

router = router_for("Apps")

_read_request = ParamsReader(AppRequest)


class Consent(AppRequest):
    approved: bool


class AppWish(Wire):
    destination: Annotated[str, doc("The site or the app that would get the token")]
    scopes: list[str]


class AppAnswer(Wire):
    url: Annotated[str, doc("`redirect_uri`, with `code` or `error`, and `state`")]


class AppToken(Struct):
    token_type: Literal["Bearer"]
    access_token: str
    expires_in: Annotated[int, doc("Seconds")]


@router.get("/oauth", include_in_schema=False)
async def consent_page(request: Request) -> Annotated[Response, Sends()]:
    try:
        _wish(cast(AppRequest, await _read_request(request)))
    except Refused:
        if not wants_page(request):
            raise
        return await shell(request, 400)
    return await shell(request)


@router.get("/api/oauth")
async def read_app_request(asked: Annotated[AppRequest, params(AppRequest)]) -> AppWish:
    """What the page `GET /oauth` shows a user. An app sends them there, with these same fields."""
    return _wish(asked)


@router.post("/api/oauth")
async def answer_app_request(
    caller: SignedIn, form: Annotated[Consent, params(Consent)], apps: Use[Apps]
) -> AppAnswer:
    """What that page's buttons do. A token needs every scope."""
    return AppAnswer(await apps.answer(caller, form, approved=form.approved))


@router.post("/api/token")
async def trade_code(
    form: Annotated[Trade, params(Trade)], apps: Use[Apps]
) -> Annotated[Response, Sends(json=AppToken)]:
    """Trade a code, once and within 2 minutes, for a token that lasts a year. Any origin may."""
    if form.grant_type != "authorization_code":
        return _refused("unsupported_grant_type", "grant_type must be authorization_code")
    if (token := await apps.trade(form)) is None:
        why = "The code is used or too old, or code_verifier, redirect_uri or client_id is another"
        return _refused("invalid_grant", why)
    granted = AppToken("Bearer", token, TOKEN_MS // 1000)
    return Response(encode(granted), headers={"Cache-Control": "no-store"}, media_type=JSON)


@router.delete("/api/token")
async def give_up_token(
    caller: SignedIn, request: Request, accounts: Use[Accounts]
) -> Annotated[Response, Sends()]:
    """Revoke the token that sends this. The answer is 204."""
    await accounts.tokens.give_up(caller, request.headers.get("authorization", "")[7:].strip())
    return Response(status_code=204)


def _wish(asked: AppRequest) -> AppWish:
    return AppWish(asked.destination(), sorted(asked.scopes()))


def _refused(word: str, why: str) -> Response:
    return Response(encode(Refusal(word, word, description=why)), 400, media_type=JSON)
