"""Entering an account in a tournament, from a route or from a socket."""

from dataclasses import replace

from app.accounts import User
from app.errors import NotFound
from app.live.followed import LiveTournament
from app.node import Node
from app.teams.entry import check_teams, team_to_play_for
from arena.game.events import Player
from arena.tournament.admission import require_code
from arena.tournament.card import Card
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament
from clocks.time_control import Speed


async def player_of(node: Node, user: User, speed: Speed) -> Player:
    rating = await node.accounts.rating(user.name, speed)
    return Player(user.name, rating.shown, rating.provisional, user.bot)


async def card_of(node: Node, user: User, player: Player) -> Card:
    member = await node.accounts.member(user)
    if member is None:
        return Card.off_the_roster(player, user.display_name)
    name = user.display_name or member.name
    return Card(name, member.is_member, member.paid, member.rating, member.rating_source)


async def enter(
    node: Node,
    live: LiveTournament,
    user: User,
    *,
    password: str | None = None,
    team: str | None = None,
    by_organiser: bool = False,
) -> None:
    if not by_organiser and live.state.settings.entry.password:
        await _check_code(node, live, user.name, password)
    # Coming back from a pause needs no rating, and so works while SQL is away.
    entrant = live.state.entrants.get(user.name)
    speed = live.state.settings.time_control.speed
    player = entrant.player if entrant else await player_of(node, user, speed)
    card = None if entrant else await card_of(node, user, player)
    team = team.lower() if team else None
    if not by_organiser:
        await check_teams(node.teams, live.state, user, team)

    def join(tournament: Tournament, now_ms: int) -> list[Fact]:
        tournament.require_open()
        side = team_to_play_for(tournament, user.name, team, by_organiser=by_organiser)
        return tournament.join(
            replace(player, team=side),
            now_ms,
            password=password,
            by_organiser=by_organiser,
            card=card,
        )

    await node.tournaments.submit(live, join)
    if team:
        # The start, or an edit, may have reached the log first and voided this choice.
        team_to_play_for(live.state, user.name, team, by_organiser=by_organiser)


async def _check_code(node: Node, live: LiveTournament, name: str, password: str | None) -> None:
    """Before all else, since any other refusal would tell a stranger about a private event."""
    if name not in live.state.entrants:
        await node.logs.catch_up(live)
    if name not in live.state.entrants:
        node.code_guesses.count((name, live.id))
        require_code(live.state.settings.entry, name, password)
        node.code_guesses.forget((name, live.id))


def spelling(tournament: Tournament, name: str) -> str:
    """An entrant's name as they write it."""
    if name in tournament.entrants:
        return name
    for entrant in tournament.entrants:
        if entrant.lower() == name.lower():
            return entrant
    raise NotFound(f"{name[:40]} is not in this tournament", code="notEntered")
