"""A bot plays in the arena it entered last, so a stranger who enters it could carry it off."""

from app.accounts import User
from app.api.auth import Caller
from app.node import Node
from arena.errors import Refused


def refuse_engaged_bot(node: Node, caller: Caller, user: User, tournament: str) -> None:
    """Only its owner or an admin may enter someone's bot while it plays in another tournament."""
    if not user.owner or caller.is_admin or caller.user.id in (user.id, user.owner):
        return
    if any(
        (entrant := other.entrants.get(user.name)) and not entrant.paused
        for other in (live.state for live in node.tournaments.live.values())
        if other.id != tournament and other.started_ms is not None and not other.finished
    ):
        raise Refused(
            f"{user.name} is playing in another tournament; its owner can enter it", code="engaged"
        )
