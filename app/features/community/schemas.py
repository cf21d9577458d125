from typing import Annotated, Self

from app.features.community import policy
from app.features.community.settings import Circle, SignUp, SiteSettings
from app.platform.identity.caller import Caller
from app.transport.wire import Instant, Wire, doc


class Liberties(Wire):
    """What the site's settings let the reader do."""

    create_events: bool
    create_teams: bool
    create_bots: bool
    chat: bool
    challenge: bool


class Site(Wire, kw_only=True):
    """A visitor to a members-only site is given neither the welcome nor the rules."""

    name: str
    logo: Annotated[str, doc("The path of its picture")] | None = None
    welcome: str = ""
    rules: str = ""
    sign_up: SignUp
    members_only: bool
    create_events: Circle
    create_teams: Circle
    chat: bool
    challenges: bool
    may: Liberties
    is_set_up: Annotated[bool, doc("An admin has saved these settings at least once")]
    banned_words: Annotated[tuple[str, ...], doc("For admins")] = ()

    @classmethod
    def of(cls, site: SiteSettings, caller: Caller | None) -> Self:
        is_inside = policy.may_come_in(caller, site)
        return cls(
            name=site.name,
            logo=f"/api/site/logo?v={site.logo}" if site.logo else None,
            welcome=site.welcome if is_inside else "",
            rules=site.rules if is_inside else "",
            sign_up=site.sign_up,
            members_only=site.members_only,
            create_events=site.create_events,
            create_teams=site.create_teams,
            chat=site.chat,
            challenges=site.challenges,
            may=Liberties(
                policy.may_create_events(caller, site),
                policy.may_create_teams(caller, site),
                policy.may_create_bots(caller, site),
                policy.may_chat(caller, site),
                policy.may_challenge(caller, site),
            ),
            is_set_up=site.is_set_up,
            banned_words=site.banned_words if caller and caller.is_admin else (),
        )


class SignUpLink(Wire):
    id: Annotated[str, doc("It names the link, and is no secret")]
    label: str
    uses: Annotated[int, doc("How many accounts it can make in all")]
    used: int
    expires_at: Instant


class NewSignUpLink(SignUpLink):
    path: Annotated[str, doc("Shown only now. Its last part is the `invitation` of a sign-up")]
