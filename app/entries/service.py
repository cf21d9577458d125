"""The ways into and out of a tournament."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from app import policy
from app.accounts import Accounts, User
from app.accounts.attempts import Attempts
from app.accounts.caller import Caller
from app.entries.cards import card_of, player_of
from app.entries.teams import team_pass, team_to_play_for
from app.entries.upkeep import Upkeep
from app.errors import Forbidden, NotFound, Unavailable
from app.live.followed import LiveTournament
from app.live.logs import Logs
from app.live.resends import Attempt
from app.live.tournaments import Command, Tournaments
from app.teams import Teams
from arena.errors import Refused
from arena.formats.battle import TeamBattle
from arena.tournament import desk
from arena.tournament.admission import require_code
from arena.tournament.card import TeamPass
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament


class Entries:
    def __init__(
        self,
        tournaments: Tournaments,
        logs: Logs,
        accounts: Accounts,
        teams: Teams,
        upkeep: Upkeep,
        code_guesses: Attempts,
    ) -> None:
        self._tournaments, self._logs, self._accounts = tournaments, logs, accounts
        self._teams, self._upkeep, self._code_guesses = teams, upkeep, code_guesses

    async def join(
        self,
        live: LiveTournament,
        user: User,
        *,
        password: str | None = None,
        team: str | None = None,
        by_organiser: bool = False,
    ) -> None:
        """Enter, accept an invitation, or come back from a pause."""
        if not by_organiser and live.state.settings.entry.password:
            await self._check_code(live, user.name, password)
        team = team.lower() if team else None
        # Coming back from a pause needs no rating, and so works while SQL is away.
        entrant = live.state.entrants.get(user.name)
        speed = live.state.settings.time_control.speed
        player = entrant.player if entrant else await player_of(self._accounts, user, speed)
        card = None if entrant else await card_of(self._accounts, user, player)
        held = await self._team_pass(live.state, user, team, by_organiser=by_organiser)

        def join(tournament: Tournament, now_ms: int) -> list[Fact]:
            tournament.require_open()
            side = team_to_play_for(tournament, user.name, team, by_organiser=by_organiser)
            return tournament.join(
                replace(player, team=side),
                now_ms,
                password=password,
                by_organiser=by_organiser,
                card=card,
                team_pass=held,
            )

        await self._tournaments.submit(live, join)
        await self._upkeep.settle_fees(live)

    async def enter_another(
        self,
        live: LiveTournament,
        caller: Caller,
        user: User,
        *,
        password: str | None = None,
        team: str | None = None,
    ) -> list[str]:
        """An owner enters their bot; the organiser enters or invites anyone. Gives the invited."""
        by_organiser = policy.may_organise(caller, live.state)
        if not (by_organiser or policy.answers_for(caller, user)):
            raise Forbidden(
                "Only the organiser, or a bot's owner, may enter another", code="notOrganiser"
            )
        await self._logs.catch_up(live)
        entrant = live.state.entrants.get(user.name)
        if policy.may_enter_unasked(caller, user) or (entrant and entrant.is_sent_out and not team):
            self._refuse_engaged_bot(caller, user, live.id)
            await self.join(live, user, password=password, team=team, by_organiser=by_organiser)
            return []
        if entrant and (entrant.paused or team):
            raise Forbidden(f"Only {user.name} can change their own entry", code="ownEntry")
        return await self.enter_all(live, caller, [user])

    async def enter_all(
        self,
        live: LiveTournament,
        caller: Caller,
        users: Sequence[User],
        attempt: Attempt | None = None,
        *,
        first: Command = lambda tournament, now_ms: (),
    ) -> list[str]:
        """Enter whom the organiser may, and invite the rest: all or none. Gives the invited.

        `first` gives facts to store in the same step.
        """
        users = list({user.id: user for user in users}.values())
        unasked = [user for user in users if policy.may_enter_unasked(caller, user)]
        owners = {u.name: u.owner for u in users if not policy.may_enter_unasked(caller, u)}
        for user in unasked:
            self._refuse_engaged_bot(caller, user, live.id)
        newcomers = await asyncio.gather(*(self._newcomer(live.state, user) for user in unasked))

        def enter(tournament: Tournament, now_ms: int) -> list[Fact]:
            return [
                *first(tournament, now_ms),
                *desk.enter_all(tournament, _in_teams(tournament, newcomers), now_ms),
                *desk.invite(tournament, owners, now_ms, by=caller.user.name),
            ]

        await self._tournaments.submit(live, enter, attempt)
        await self._upkeep.settle_fees(live)
        return [name for name in owners if name in live.state.invited]

    async def withdraw(
        self,
        live: LiveTournament,
        named: Callable[[Tournament], str],
        attempt: Attempt | None = None,
        *,
        by_organiser: bool = False,
    ) -> None:
        await self._tournaments.submit(
            live, lambda t, now_ms: t.withdraw(named(t), now_ms, by_organiser=by_organiser), attempt
        )
        await self._upkeep.settle_fees(live)

    def invitations(self, user: User) -> list[tuple[str, Tournament]]:
        """Those of a user and of their bots."""
        return [
            (name, tournament)
            for tournament in self._tournaments.listed()
            if not (tournament.finished or tournament.settings.hidden)
            for name, owner in tournament.invited.items()
            if name == user.name or owner == user.id
        ]

    async def _newcomer(self, tournament: Tournament, user: User) -> desk.Newcomer:
        player = await player_of(self._accounts, user, tournament.settings.time_control.speed)
        held = await self._team_pass(tournament, user, None, by_organiser=True)
        return desk.Newcomer(player, await card_of(self._accounts, user, player), held)

    async def _team_pass(
        self, tournament: Tournament, user: User, asked: str | None, *, by_organiser: bool
    ) -> TeamPass | None:
        entrant, only = tournament.entrants.get(user.name), tournament.settings.entry.team
        if tournament.settings.battle:
            if not asked or (entrant and entrant.player.team == asked):
                return None
            return await team_pass(self._teams, user, asked, required=not by_organiser)
        if only and not entrant:
            is_guest = by_organiser or user.name in tournament.invited
            return await team_pass(self._teams, user, only, required=not is_guest)
        if only and entrant and entrant.paused and not (by_organiser or user.bot):
            # Nobody is kept from coming back because SQL is away.
            with suppress(Unavailable):
                await team_pass(self._teams, user, only, required=not entrant.is_guest)
        return None

    async def _check_code(self, live: LiveTournament, name: str, password: str | None) -> None:
        """Before all else, since any other refusal would tell a stranger about a private event."""
        state = live.state
        if name not in state.entrants:
            await self._logs.catch_up(live)
        if name not in state.entrants and name not in state.invited:
            self._code_guesses.count((name, live.id))
            require_code(state.settings.entry, name, password)
            self._code_guesses.forget((name, live.id))

    def _refuse_engaged_bot(self, caller: Caller, user: User, tournament: str) -> None:
        """A bot plays in the arena it entered last, so entering it elsewhere would carry it off."""
        if not user.bot or caller.is_admin or policy.answers_for(caller, user):
            return
        if any(
            (entrant := other.entrants.get(user.name)) and not entrant.paused
            for other in self._tournaments.listed()
            if other.id != tournament and other.started_ms is not None and not other.finished
            if other.creator != caller.user.name
        ):
            raise Refused(
                f"{user.name} is playing in another tournament; its owner can enter it, and so can"
                " its own token",
                code="engaged",
            )


def _in_teams(
    tournament: Tournament, newcomers: Sequence[desk.Newcomer]
) -> Sequence[desk.Newcomer]:
    """In a battle, only bots can be shared out among the teams."""
    if not isinstance(tournament, TeamBattle):
        return newcomers
    if not all(each.player.bot for each in newcomers):
        raise Refused("In a team battle, players enter one at a time", code="teamMissing")
    teams = tournament.neediest_teams(len(newcomers))
    return [
        replace(each, player=replace(each.player, team=team))
        for each, team in zip(newcomers, teams, strict=True)
    ]


def spelling(tournament: Tournament, name: str, *, invited: bool = False) -> str:
    """An entrant's name as they write it. With `invited`, that of one who is invited will do."""
    if name in tournament.entrants:
        return name
    for known in (*tournament.entrants, *(tournament.invited if invited else ())):
        if known.lower() == name.lower():
            return known
    raise NotFound(f"{name[:40]} is not in this tournament", code="notEntered")
