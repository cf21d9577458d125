"""An arbiter's rulings. Each is one write, and only a trusted arbiter's word moves a rating."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from app import policy
from app.accounts import User
from app.accounts.caller import Caller
from app.entries.service import spelling
from app.errors import Forbidden, NotFound
from app.live.followed import LiveTournament
from app.live.logs import Note
from app.live.reopening import overrule
from app.live.resends import Attempt
from app.live.rulings import end_ruled_games
from app.live.tournaments import Command
from app.node import Node
from arena.tournament.events import Fact, TimeGranted
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict
from clocks.color import Color

_PATIENCE_S = 8


async def rule(
    node: Node,
    live: LiveTournament,
    caller: Caller,
    target: str,
    verdict: Verdict,
    reason: str,
    attempt: Attempt,
) -> None:
    """`target` is a game's id or a board's slot."""
    own = await _own_accounts(node, caller)

    def command(tournament: Tournament, now_ms: int) -> list[Fact]:
        ruled = tournament.rule(target, verdict, now_ms, by=caller.user.name, reason=reason)
        # In a hall nobody else could enter the organiser's own result.
        if not (tournament.settings.over_the_board and ruled.was is None):
            _refuse_own_game(caller, own, (ruled.white, ruled.black))
        return [replace(ruled, trusted=caller.is_trusted)]

    await submit_ruling(node, live, command, attempt)


async def remove(
    node: Node, live: LiveTournament, caller: Caller, name: str, reason: str, attempt: Attempt
) -> None:
    own = await _own_accounts(node, caller)

    def command(tournament: Tournament, now_ms: int) -> list[Fact]:
        player, by = spelling(tournament, name), caller.user.name
        if record := tournament.entrants[player].playing:
            _refuse_own_game(caller, own, (record.created.white.name, record.created.black.name))
        return tournament.remove(player, now_ms, by=by, reason=reason, trusted=caller.is_trusted)

    await submit_ruling(node, live, command, attempt)


async def add_time(
    node: Node,
    live: LiveTournament,
    caller: Caller,
    game: str,
    color: Color,
    added_ms: int,
    reason: str,
    attempt: Attempt,
) -> None:
    if (record := live.state.games.get(game)) is None:
        raise NotFound("This tournament has no such game", code="noSuchGame")
    players = (record.created.white.name, record.created.black.name)
    _refuse_own_game(caller, await _own_accounts(node, caller), players)
    played = await node.games.get(game)
    if await node.tournaments.is_done(live, attempt):
        await node.logs.catch_up(played)
        return
    now_ms = node.time.now_ms()
    await node.games.submit(
        played,
        now_ms,
        lambda state: state.add_time(color, added_ms, now_ms, trusted=caller.is_trusted),
        Note(attempt.id, TimeGranted(game, color, added_ms, caller.user.name, reason, now_ms)),
    )


async def submit_ruling(
    node: Node, live: LiveTournament, command: Command, attempt: Attempt
) -> LiveTournament:
    """Store a command that may come after the finish, and wait a while for what follows from it."""
    live = await overrule(node, live, command, attempt)
    await end_ruled_games(node.games, node.time, live.state)
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_S):
            while (live := await node.tournaments.get(live.id)).state.is_recomputing:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    return live


async def _own_accounts(node: Node, caller: Caller) -> dict[str, User]:
    """By name. A trusted arbiter's do not matter, so their rulings need no database."""
    bots = [] if caller.is_trusted else await node.accounts.bots_of(caller.user)
    return {user.name: user for user in (caller.user, *bots)}


def _refuse_own_game(caller: Caller, own: dict[str, User], players: Iterable[str]) -> None:
    if not policy.may_rule_on(caller, [own[name] for name in players if name in own]):
        raise Forbidden("This is your own game, so only an admin can rule on it", code="ownGame")
