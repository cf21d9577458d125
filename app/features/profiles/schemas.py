"""Users, in Lichess's shapes."""

from typing import Annotated, Literal

from msgspec import field

from app.features.accounts.schemas import LightUser, UserId
from app.transport.wire import Instant, Wire, doc


class SpeedRecord(Wire):
    games: int
    rating: int
    rd: Annotated[int, doc("The rating's deviation")]
    prog: Annotated[int, doc("The change over the last 12 rated games")]
    prov: Annotated[bool, doc("The rating is provisional")] = False


class Profile(Wire, kw_only=True):
    id: UserId
    username: str
    title: Literal["BOT"] | None = None
    owner: Annotated[str | None, doc("The id of whoever made this bot")] = None
    house: Annotated[bool, doc("One of the server's own bots")] = False
    arbiter: Annotated[bool, doc("An admin trusts them as an arbiter")] = False
    disabled: Annotated[bool, doc("The account is closed")] = False
    created_at: Instant
    perfs: Annotated[
        dict[str, SpeedRecord],
        doc("For `ultraBullet`, `bullet`, `blitz`, `rapid`, `classical` and `chess960`"),
    ]


class GameCounts(Wire):
    """Games of private events count only in one's own account."""

    all: int
    rated: int
    win: int
    draw: int
    loss: int
    playing: int
    me: Annotated[int, doc("Public games against you")]
    bookmark: Annotated[int, doc("Always 0")]
    imported: Annotated[int, doc("Always 0")] = field(name="import")


class FullProfile(Profile, kw_only=True):
    count: GameCounts
    url: str


class RealName(Wire):
    real_name: str


class OwnAccount(FullProfile, kw_only=True):
    admin: bool
    moderator: Annotated[bool, doc("Every admin is one")] = False
    has_password: bool
    blocking: Annotated[tuple[str, ...], doc("The ids of those whom you block")] = ()
    profile: Annotated[RealName | None, doc("From the roster; needs `preference:read`")] = None


class FoundUsers(Wire):
    result: list[LightUser]


class TeamMember(Profile, kw_only=True):
    name: str
    joined_team_at: Instant


class JoinRequest(Wire):
    team_id: str
    user_id: UserId
    date: Instant
    message: str


class TeamApplicant(Wire):
    request: JoinRequest
    user: Profile
