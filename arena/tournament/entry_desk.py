"""The commands at the entry desk: entries, withdrawals, invitations, fees and pairing ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arena.errors import Refused
from arena.game.events import Player
from arena.tournament.admission import admit
from arena.tournament.card import Card, TeamPass
from arena.tournament.events import Fact, FeeTicked, Invited, Joined, RatingOverridden, Withdrew
from arena.tournament.tournament import Tournament

MOST_INVITED = 2_000


@dataclass(frozen=True, slots=True)
class Newcomer:
    player: Player
    card: Card
    team_pass: TeamPass | None = None


def join(
    tournament: Tournament,
    player: Player,
    now_ms: int,
    *,
    password: str | None = None,
    by_organiser: bool = False,
    card: Card | None = None,
    team_pass: TeamPass | None = None,
) -> list[Fact]:
    tournament.require_open()
    if player.name in tournament.removed:
        raise Refused("{name} was removed from this tournament", code="removed", name=player.name)
    entrant = tournament.entrants.get(player.name)
    if entrant is None:
        is_member = card is not None and card.is_member
        by_organiser = by_organiser or player.name in tournament.invited
        admit(
            tournament.settings.entry,
            player,
            password=password,
            by_organiser=by_organiser,
            is_member=is_member,
        )
        tournament.require_room(1, by_organiser=by_organiser)
    elif entrant.paused and now_ms < entrant.may_resume_ms:
        seconds = -((now_ms - entrant.may_resume_ms) // 1000)
        raise Refused("Your pause lasts another {seconds} s", code="pauseNotOver", seconds=seconds)
    return [Joined(player, now_ms, card, team_pass)]


def withdraw(
    tournament: Tournament, name: str, now_ms: int, *, by_organiser: bool = False
) -> list[Fact]:
    """Leave, pause, or end an invitation."""
    tournament.require_open()
    if name not in tournament.invited and (entrant := tournament.entrant(name)).paused:
        return [Withdrew(name, now_ms)] if entrant.no_show else []
    return [tournament.format.pause(Withdrew(name, now_ms, by_organiser=by_organiser))]


def enter_all(tournament: Tournament, newcomers: Sequence[Newcomer], now_ms: int) -> list[Fact]:
    """All or none. One who has already entered is left as they are, even if paused."""
    tournament.require_open()
    new = [each for each in newcomers if each.player.name not in tournament.entrants]
    if new:
        tournament.require_room(len(new), by_organiser=True)
    return [
        fact
        for each in new
        for fact in join(
            tournament,
            each.player,
            now_ms,
            by_organiser=True,
            card=each.card,
            team_pass=each.team_pass,
        )
    ]


def invite(
    tournament: Tournament, owners: Mapping[str, str | None], now_ms: int, *, by: str
) -> list[Fact]:
    """Whoever has entered, has declined or was removed is not asked again."""
    tournament.require_open()
    known = (tournament.entrants, tournament.invited, tournament.declined, tournament.removed)
    new = {name: owner for name, owner in owners.items() if not any(name in k for k in known)}
    if not new:
        return []
    tournament.require_room(1, by_organiser=True)
    if len(tournament.invited) + len(new) > MOST_INVITED:
        raise Refused(
            "At most {most} invitations can be open", code="tooManyInvitations", most=MOST_INVITED
        )
    return [Invited(new, by, now_ms)]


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
