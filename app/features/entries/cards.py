"""What a tournament is told of someone who enters."""

from app.features.accounts.service import Accounts
from app.features.roster.service import Roster
from app.platform.identity.user import User
from arena.game.events import Player
from arena.game.perf_type import PerfType
from arena.tournament.card import SERVER_RATING, Card


async def player_of(accounts: Accounts, user: User, perf_type: PerfType) -> Player:
    rating = await accounts.rating(user.name, perf_type)
    return Player(user.name, rating.shown, rating.provisional, user.bot)


async def card_of(accounts: Accounts, roster: Roster, user: User, perf_type: PerfType) -> Card:
    member, perf = await roster.member(user), await accounts.perf(user.name, perf_type)
    if member:
        rating, source = member.latest_rating(perf)
        return Card(
            is_member=member.is_member, rating=rating, rating_source=source, born=member.born
        )
    return (
        Card(rating=perf.rating.shown, rating_source=SERVER_RATING)
        if perf.is_established
        else Card()
    )
