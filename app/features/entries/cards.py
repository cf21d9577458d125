"""What a tournament is told of someone who enters."""

from app.features.accounts.service import Accounts
from app.features.roster.service import Roster
from app.platform.identity.user import User
from arena.game.events import Player
from arena.tournament.card import Card
from clocks.time_control import Speed


async def player_of(accounts: Accounts, user: User, speed: Speed) -> Player:
    rating = await accounts.rating(user.name, speed)
    return Player(user.name, rating.shown, rating.provisional, user.bot)


async def card_of(roster: Roster, user: User, player: Player) -> Card:
    member = await roster.member(user)
    if member is None:
        return Card.off_the_roster(player)
    return Card(
        is_member=member.is_member, rating=member.rating, rating_source=member.rating_source
    )
