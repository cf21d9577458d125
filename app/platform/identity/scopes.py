"""What a token may do. The words are Lichess's, but for `account:write`."""

from collections.abc import Iterable

from app.platform.excerpt import excerpt
from arena.errors import Refused

MANAGE_ACCOUNT = "account:write"
ADMINISTER = "web:mod"

PLAY_SCOPES = ("board:play", "bot:play")
ENTER_SCOPES = ("tournament:write", *PLAY_SCOPES)
#: Without one of these, a token sees tournaments and games as a visitor does.
SEE_SCOPES = ("tournament:read", *ENTER_SCOPES)
BOT_SCOPES = frozenset(
    {"bot:play", "challenge:read", "challenge:write", "tournament:read", "tournament:write"}
    | {"team:read", "team:write", "preference:read"}
)
ALL_SCOPES = BOT_SCOPES | {
    "board:play",
    "team:lead",
    "follow:write",
    "preference:write",
    MANAGE_ACCOUNT,
    ADMINISTER,
}

# Stored for "every scope", so that such a token also gets the scopes of later releases.
_EVERY = "*"


def checked(scopes: Iterable[str]) -> frozenset[str]:
    wanted = frozenset(scopes)
    if unknown := wanted - ALL_SCOPES:
        raise Refused(
            "Unknown scope '{scope}'; choose among {scopes}",
            code="unknownScope",
            scope=excerpt(min(unknown), 40),
            scopes=", ".join(sorted(ALL_SCOPES)),
        )
    return wanted


def to_text(scopes: frozenset[str]) -> str:
    return _EVERY if scopes == ALL_SCOPES else ",".join(sorted(scopes))


def from_text(text: str) -> frozenset[str]:
    return ALL_SCOPES if text == _EVERY else frozenset(filter(None, text.split(",")))
