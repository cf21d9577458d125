from typing import Annotated, Any

from fastapi import Request, Response
from pydantic import BaseModel, Field, model_validator

from app.features.community import schemas, words
from app.features.community.door import Door
from app.features.community.logo import MAX_LOGO_BYTES, MEDIA_TYPES
from app.features.community.service import Community
from app.features.community.settings import Circle, SignUp, SiteSettings
from app.transport.auth import SignedIn, Visitor
from app.transport.fields import Group, one_line, refuse_unknown
from app.transport.params import params, read_body
from app.transport.routing import Sends, Use, router_for
from app.transport.wire import OK, Ok

router = router_for("The site")

_PICTURE = {"schema": {"type": "string", "format": "binary"}}


class SiteForm(Group):
    name: str | None = Field(None, max_length=60)
    welcome: str | None = Field(None, max_length=1_000, description="Shown on the home page")
    rules: str | None = Field(None, max_length=10_000, description="The house rules, as plain text")
    sign_up: SignUp | None = None
    members_only: bool | None = Field(None, description="Show a visitor nothing but the way in")
    create_events: Circle | None = None
    create_teams: Circle | None = None
    chat: bool | None = None
    challenges: bool | None = None
    banned_words: list[Annotated[str, Field(max_length=20_000)]] | str | None = Field(
        None, max_length=20_000, description="What names and chat may not hold; the whole list"
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown(cls, values: Any) -> Any:
        return refuse_unknown(cls, values)

    def changes(self) -> dict[str, Any]:
        changes = self.model_dump(exclude_none=True)
        if self.name is not None:
            changes["name"] = one_line(self.name) or SiteSettings().name
        if (banned := self.banned_words) is not None:
            changes["banned_words"] = words.listed([banned] if isinstance(banned, str) else banned)
        return changes


class LinkForm(BaseModel):
    label: str = Field("", max_length=80, description="Who it is for, such as a class")
    uses: int = Field(30, ge=1, le=100_000, description="How many accounts it can make")
    days: int = Field(14, ge=1, le=366)


@router.get("/api/site")
async def get_site(caller: Visitor, community: Use[Community]) -> schemas.Site:
    """The site's name and settings, and what they let you do."""
    return schemas.Site.of(community.settings, caller)


@router.post("/api/site")
async def edit_site(
    caller: SignedIn, form: Annotated[SiteForm, params(SiteForm)], community: Use[Community]
) -> schemas.Site:
    """For admins. A field that is left out keeps its value."""
    await community.change(caller, form.changes())
    return schemas.Site.of(community.settings, caller)


@router.get("/api/site/logo")
async def get_logo(community: Use[Community]) -> Annotated[Response, Sends(text=MEDIA_TYPES)]:
    """The site's logo, if it has one."""
    picture, media_type = await community.logo()
    # An SVG that is opened by itself is a page, which must run nothing.
    headers = {"Cache-Control": "public, max-age=86400", "Content-Security-Policy": "sandbox"}
    return Response(picture, media_type=media_type, headers=headers)


@router.post(
    "/api/site/logo",
    openapi_extra={"requestBody": {"content": {"application/octet-stream": _PICTURE}}},
)
async def set_logo(caller: SignedIn, request: Request, community: Use[Community]) -> Ok:
    """For admins. The body is a PNG, JPEG, GIF, WebP or SVG picture of up to 1 MiB."""
    await community.set_logo(caller, await read_body(request, MAX_LOGO_BYTES))
    return OK


@router.delete("/api/site/logo")
async def remove_logo(caller: SignedIn, community: Use[Community]) -> Ok:
    """For admins: go back to the torch."""
    await community.set_logo(caller, None)
    return OK


@router.get("/api/site/invitations")
async def list_sign_up_links(caller: SignedIn, door: Use[Door]) -> list[schemas.SignUpLink]:
    """For admins: the invitation links that have not expired, without their secrets."""
    return await door.links(caller)


@router.post("/api/site/invitations")
async def make_sign_up_link(
    caller: SignedIn, form: Annotated[LinkForm, params(LinkForm)], door: Use[Door]
) -> schemas.NewSignUpLink:
    """For admins: a link with which people can sign up while `signUp` is `invite`."""
    return await door.make_link(caller, one_line(form.label), form.uses, form.days)


@router.delete("/api/site/invitations/{id}")
async def revoke_sign_up_link(id: str, caller: SignedIn, door: Use[Door]) -> Ok:
    """For admins. The accounts that it has made stay."""
    await door.revoke_link(caller, id)
    return OK
