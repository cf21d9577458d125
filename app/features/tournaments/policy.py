"""Who may do what to a tournament and its players. Every route and frame asks here.

Anyone can make an account and organise, so being an organiser gives power over one's own event
and nothing else. Power over people and ratings belongs to admins and the arbiters they trust.
"""

from collections.abc import Iterable

from app.platform.identity.caller import Caller, Role
from app.platform.identity.powers import Power
from app.platform.identity.scopes import SEE_SCOPES
from app.platform.identity.user import User
from arena.host import Host
from arena.tournament.settings import ChatFor, TournamentSettings
from arena.tournament.tournament import Tournament


def may_see(caller: Caller | None, tournament: Tournament) -> bool:
    """To everyone else, a private or hidden tournament does not exist."""
    settings = tournament.settings
    if not settings.is_restricted or may_moderate(caller):
        return True
    if caller is None or not caller.has(*SEE_SCOPES):
        return False
    user = caller.user
    if may_organise(caller, tournament) or user.name in tournament.entrants:
        return True
    return not settings.hidden and (
        user.name in tournament.invited
        or user.id in settings.entry.allow_list
        or any(team in caller.teams for team in teams_that_see(settings))
        or user.id in tournament.invited.values()
    )


def teams_that_see(settings: TournamentSettings) -> tuple[str, ...]:
    """None if there is an entry code: joining an open team must not be a way around it."""
    return () if settings.entry.password else settings.teams


def may_find(caller: Caller | None, tournament: Tournament) -> bool:
    """Whether it is in their lists."""
    is_shown = not tournament.settings.hidden or may_moderate(caller)
    return is_shown and not tournament.is_cancelled and may_see(caller, tournament)


def may_see_game(caller: Caller | None, host: Host, game: str) -> bool:
    """A challenge's game is public. A player who has been removed still sees their own games."""
    if not isinstance(host, Tournament):
        return True
    created = host.games[game].created
    is_own = caller and caller.user.name in (created.white.name, created.black.name)
    return may_see(caller, host) or bool(caller and is_own and caller.has(*SEE_SCOPES))


def delay_ms(caller: Caller | None, host: Host, game: str | None = None) -> int:
    """How long the moves of a game in play are held back from this reader."""
    if not (isinstance(host, Tournament) and host.settings.spectator_delay_ms):
        return 0
    created = host.games[game].created if game else None
    players = (created.white.name, created.black.name) if created else ()
    is_inside = caller and (caller.user.name in players or may_organise(caller, host))
    return (
        0 if caller and is_inside and caller.has(*SEE_SCOPES) else host.settings.spectator_delay_ms
    )


def may_organise(caller: Caller | None, tournament: Tournament) -> bool:
    return caller is not None and power_over(caller, tournament) is not None


def power_over(caller: Caller, tournament: Tournament) -> Power | None:
    """By what right they run it, if any."""
    settings = tournament.settings
    if caller.user.name == tournament.creator:
        return Power.ORGANISER
    if caller.teams.get(settings.host_team or "") is Role.LEADER:
        return Power.TEAM_LEADER
    if caller.is_admin:
        return Power.ADMIN
    return Power.CO_ORGANISER if caller.user.id in settings.organisers else None


def record_organising(caller: Caller, tournament: Tournament) -> None:
    """All goes in the audit log, but for what an ordinary user does in their own event."""
    power = power_over(caller, tournament)
    if power is Power.ORGANISER and caller.is_trusted:
        power = Power.ADMIN if caller.is_admin else Power.ARBITER
    if power and power is not Power.ORGANISER:
        caller.use(power)


def may_see_desk(caller: Caller | None, tournament: Tournament) -> bool:
    """The entry code, the list, the invitations, and who has not paid."""
    may_read = caller is not None and caller.has("tournament:read", "tournament:write")
    return may_read and may_organise(caller, tournament)


def may_see_names(caller: Caller | None, creator: str, *, published: bool) -> bool:
    """The real names of the players of an event by `creator`."""
    is_member = caller is not None and caller.is_member and caller.has(*SEE_SCOPES)
    return published or is_member or may_see_details(caller, creator)


def may_see_details(caller: Caller | None, creator: str) -> bool:
    """What a rating report adds to a name, such as a date of birth."""
    if caller is None or caller.is_admin:
        return caller is not None
    return caller.is_trusted and caller.user.name == creator and caller.has(*SEE_SCOPES)


def may_moderate(caller: Caller | None) -> bool:
    """See and hide any tournament or change its name and description, and mute in its chat."""
    return caller is not None and caller.is_moderator


def answers_for(caller: Caller, user: User) -> bool:
    return caller.user.id in (user.id, user.owner)


def may_enter_unasked(caller: Caller, user: User) -> bool:
    """Anyone else is only invited."""
    return caller.is_trusted or answers_for(caller, user) or user.is_house


def may_invite_roster(caller: Caller) -> bool:
    """It shows the username of everyone on the roster."""
    return caller.is_trusted or caller.is_member


def may_rule_on(caller: Caller, players: Iterable[User]) -> bool:
    """Give a result to a game of these players, or add time to it."""
    return caller.is_trusted or not any(answers_for(caller, player) for player in players)


def may_chat(caller: Caller, tournament: Tournament) -> bool:
    settings = tournament.settings
    if settings.chat_for is ChatFor.EVERYONE or may_organise(caller, tournament):
        return True
    roles = [caller.teams[team] for team in settings.teams if team in caller.teams]
    return Role.LEADER in roles if settings.chat_for is ChatFor.LEADERS else bool(roles)


def uses_club_fees(creator: User, *, is_member: bool) -> bool:
    """Whether the roster's ticks pay for this organiser's events. A stranger's get none."""
    return creator.admin or creator.arbiter or is_member
