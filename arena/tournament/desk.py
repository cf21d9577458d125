"""The organiser's commands at the entry desk: a crowd entered at once, fees and pairing ratings."""

from collections.abc import Sequence

from arena.errors import Refused
from arena.game.events import Player
from arena.tournament.card import Card
from arena.tournament.events import Fact, FeeTicked, RatingOverridden
from arena.tournament.tournament import Tournament


def enter_all(
    tournament: Tournament, players: Sequence[tuple[Player, Card]], now_ms: int
) -> list[Fact]:
    """All or none. One who has already entered is left as they are, even if paused."""
    tournament.require_open()
    if tournament.settings.battle:
        raise Refused("In a team battle, players enter one at a time", code="teamMissing")
    new = [(player, card) for player, card in players if player.name not in tournament.entrants]
    if new:
        tournament.require_room(len(new), by_organiser=True)
    return [
        fact
        for player, card in new
        for fact in tournament.join(player, now_ms, by_organiser=True, card=card)
    ]


def tick_fee(tournament: Tournament, name: str, now_ms: int, *, paid: bool, by: str) -> list[Fact]:
    tournament.require_open()
    if not tournament.settings.prizes.fee_cents:
        raise Refused("This tournament has no entry fee", code="noFee")
    is_news = tournament.entrant(name).card.paid != paid
    return [FeeTicked(name, paid, by, now_ms)] if is_news else []


def override_rating(
    tournament: Tournament, name: str, rating: int | None, now_ms: int, *, by: str, reason: str
) -> list[Fact]:
    """For this tournament alone. It seeds the rounds and the playoff still to be paired."""
    tournament.require_open()
    was = tournament.entrant(name).card.rating
    return [RatingOverridden(name, rating, was, by, reason, now_ms)]
