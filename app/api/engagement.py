"""Whom an organiser may enter unasked. Anyone can organise, and must do no harm to strangers."""

from collections.abc import Iterable

from app.accounts import User
from app.api.auth import Caller
from app.errors import Forbidden
from app.node import Node
from arena.errors import Refused
from arena.tournament.tournament import Tournament


def refuse_engaged_bot(node: Node, caller: Caller, user: User, tournament: str) -> None:
    """A bot plays in the arena it entered last, so a stranger who enters it could carry it off."""
    if not user.bot or caller.is_admin or caller.user.id in (user.id, user.owner):
        return
    if any(
        (entrant := other.entrants.get(user.name)) and not entrant.paused
        for other in (live.state for live in node.tournaments.live.values())
        if other.id != tournament and other.started_ms is not None and not other.finished
        if other.is_listed and not other.is_organiser(caller.user.name)
    ):
        raise Refused(
            f"{user.name} is playing in another tournament; its owner can enter it, and so can"
            " its own token",
            code="engaged",
        )


async def refuse_strangers(
    node: Node, caller: Caller, users: Iterable[User], tournament: Tournament
) -> None:
    """One who is entered unawares would forfeit rated games."""
    if tournament.settings.rated and (stranger := await _stranger(node, caller, users)):
        raise Forbidden(
            f"This tournament is rated, so {stranger.name} must join it in person, unless an admin"
            " enters them or you are both on the roster",
            code="mustJoin",
        )


async def refuse_rating_strangers(node: Node, caller: Caller, tournament: Tournament) -> None:
    """Anyone can be entered in an unrated tournament, so it cannot always become a rated one."""
    users = await node.accounts.find_many(list(tournament.entrants))
    if stranger := await _stranger(node, caller, users):
        raise Forbidden(
            f"rated: {stranger.name} entered an unrated tournament; only an admin can change that",
            code="enteredUnrated",
        )


def has_joined_in(source: Tournament, caller: Caller, name: str) -> bool:
    """Whether an entrant of `source` is known to have agreed to play for this organiser."""
    results = (record.result for record in source.entrants[name].games)
    has_played = any(result and result.plies >= 2 for result in results)
    return source.is_organiser(caller.user.name) and (source.settings.rated or has_played)


async def _stranger(node: Node, caller: Caller, users: Iterable[User]) -> User | None:
    """The first person that the caller cannot answer for."""
    if caller.is_admin:
        return None
    member = node.accounts.member
    for user in users:
        is_another_person = not user.bot and user.id != caller.user.id
        if is_another_person and not (await member(caller.user) and await member(user)):
            return user
    return None
