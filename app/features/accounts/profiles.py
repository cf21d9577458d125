"""Users as JSON, in Lichess's shapes."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from app.engine.archive.ratings import Perf
from app.features.tournaments.policy import may_see_game
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import SEE_SCOPES
from app.platform.identity.user import User
from app.transport.auth import NodeDep
from app.transport.json import present
from arena.game.events import GameCreated
from arena.tournament.ids import tournament_of


def light_user(user: User) -> dict[str, Any]:
    return {"id": user.id, "name": user.name} | _title(user)


async def profiles(node: NodeDep, users: Sequence[User]) -> list[dict[str, Any]]:
    perfs = await node.accounts.perfs([user.id for user in users])
    progress = await node.accounts.progress([user.id for user in users])
    return [
        {
            "id": user.id,
            "username": user.name,
            **_title(user),
            **present(owner=user.owner, house=user.is_house or None, arbiter=user.arbiter or None),
            "createdAt": user.created_ms,
            "perfs": {
                speed.value: _perf(perf, progress.get((user.id, speed), 0))
                for speed, perf in perfs[user.id].items()
            },
        }
        for user in users
    ]


async def full_profile(
    node: NodeDep, user: User, *, own: Caller | None = None, reader: Caller | None = None
) -> dict[str, Any]:
    """Only its owner's view has the full name, and counts the games of private events."""
    [profile] = await profiles(node, [user])
    sees_private = own is not None and own.has(*SEE_SCOPES)
    count = asdict(await node.archive.count_games(user.id, include_private=sees_private))
    profile["count"] = count | {"playing": len(games_in_view(node, user.name, own or reader))}
    profile["count"] |= {"bookmark": 0, "import": 0}
    profile["count"]["me"] = 0
    if reader and reader.user.id != user.id:
        profile["count"]["me"] = await node.archive.count_meetings(user.id, reader.user.id)
    profile["url"] = f"{node.settings.base_url}/@/{user.name}"
    if own:
        profile["admin"] = user.admin
        profile["hasPassword"] = await node.accounts.sessions.has_password(user)
        if own.has("preference:read") and (member := await node.accounts.member(user)):
            profile["profile"] = {"realName": member.name}
    return profile


def games_in_view(node: NodeDep, name: str, caller: Caller | None) -> list[GameCreated]:
    """The games that `name` has in play, less those that the caller may not see."""
    return [
        tournament.games[game].created
        for game in node.hosts.playing.get(name, ())
        if may_see_game(caller, tournament := node.hosts.live[tournament_of(game)].state, game)
    ]


def _title(user: User) -> dict[str, str]:
    return {"title": "BOT"} if user.bot else {}


def _perf(perf: Perf, progress: int) -> dict[str, Any]:
    shown = {"games": perf.games, "rating": perf.rating.shown, "rd": int(perf.rating.deviation)}
    return shown | {"prog": progress} | ({"prov": True} if perf.rating.provisional else {})
