"""The ways into and out of a tournament."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from app.engine.cluster.presence import Presence
from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveTournament
from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.hosts import Command
from app.features.accounts.service import Accounts
from app.features.entries import standby
from app.features.entries.cards import card_of, player_of
from app.features.entries.schemas import Invitation
from app.features.entries.teams import battle_of, team_pass, team_to_play_for
from app.features.entries.upkeep import Upkeep
from app.features.roster.service import Roster
from app.features.teams.service import Teams
from app.features.tournaments import policy
from app.features.tournaments.service import Finder, spelling
from app.features.tournaments.sight import Sight
from app.features.tournaments.views import listing
from app.platform.errors import Forbidden, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import ENTER_SCOPES, SEE_SCOPES
from app.platform.identity.user import User
from app.platform.limits import ENTRY_CODE_GUESSES, GUESS_WINDOW_MS
from app.platform.redis.resends import Attempt
from app.platform.redis.store import Store
from app.platform.shared_limit import SharedLimit
from arena.errors import Refused
from arena.formats.arena.arena import Arena
from arena.tournament import entry_desk
from arena.tournament.admission import require_code
from arena.tournament.card import TeamPass
from arena.tournament.events import Fact
from arena.tournament.tournament import Tournament


class Entries:
    def __init__(
        self,
        finder: Finder,
        tournaments: LiveTournaments,
        accounts: Accounts,
        roster: Roster,
        teams: Teams,
        upkeep: Upkeep,
        presence: Presence,
        time: ServerTime,
        store: Store,
    ) -> None:
        self._finder, self._tournaments, self._accounts = finder, tournaments, accounts
        self._teams, self._upkeep, self._presence = teams, upkeep, presence
        self._roster, self._time = roster, time
        self._code_guesses = SharedLimit(
            "Too many wrong entry codes; try again in {minutes} min",
            ENTRY_CODE_GUESSES,
            GUESS_WINDOW_MS,
            time.now_ms,
            store,
            code="tooManyAttempts.entryCode",
        )

    async def join(
        self,
        caller: Caller,
        id: str,
        *,
        password: str | None = None,
        team: str | None = None,
        stand_by: bool = False,
        attempt: Attempt | None = None,
    ) -> LiveTournament:
        """Enter, accept an invitation, or come back from a pause."""
        caller.require(*ENTER_SCOPES)
        live = await self._finder.joinable(caller, id)
        await self._enter(live, caller.user, attempt, password=password, team=team)
        if stand_by and isinstance(live.state.format, Arena):
            standby.stand_by(self._presence, caller.user.name, live.id)
        return live

    async def leave(self, caller: Caller, id: str, attempt: Attempt | None = None) -> None:
        """Before the start, leave or decline. After it, pause."""
        live = await self._finder.watchable(caller, id)
        caller.require(*ENTER_SCOPES)
        await self._withdraw(live, lambda _: caller.user.name, attempt)

    async def withdraw_another(self, caller: Caller, id: str, name: str, attempt: Attempt) -> None:
        live = await self._finder.visible(caller, id)
        caller.require("tournament:write")
        user = await self._accounts.find(name)
        by_owner = user is not None and policy.answers_for(caller, user)
        if not (by_owner or policy.may_organise(caller, live.state)):
            raise Forbidden("Only the organiser may do this", code="notOrganiser")
        if not by_owner:
            policy.record_organising(caller, live.state)
        await self._withdraw(
            live, lambda t: spelling(t, name, invited=True), attempt, by_organiser=not by_owner
        )

    async def _enter(
        self,
        live: LiveTournament,
        user: User,
        attempt: Attempt | None,
        *,
        password: str | None = None,
        team: str | None = None,
        by_organiser: bool = False,
    ) -> None:
        self._accounts.require_active(user)
        if not by_organiser and live.state.settings.entry.password:
            await self._check_code(live, user.name, password)
        team = team.lower() if team else None
        # Coming back from a pause needs no rating, and so works while SQL is away.
        entrant = live.state.entrants.get(user.name)
        perf_type = live.state.settings.perf_type
        player = entrant.player if entrant else await player_of(self._accounts, user, perf_type)
        card = None if entrant else await card_of(self._accounts, self._roster, user, perf_type)
        held = await self._team_pass(live.state, user, team, by_organiser=by_organiser)

        def join(tournament: Tournament, now_ms: int) -> list[Fact]:
            tournament.require_open()
            side = team_to_play_for(tournament, user.name, team, by_organiser=by_organiser)
            return entry_desk.join(
                tournament,
                replace(player, team=side),
                now_ms,
                password=password,
                by_organiser=by_organiser,
                card=card,
                team_pass=held,
            )

        await self._tournaments.submit(live, join, attempt)
        await self._upkeep.settle_fees(live)

    async def enter_another(
        self,
        caller: Caller,
        id: str,
        name: str,
        attempt: Attempt | None,
        *,
        password: str | None = None,
        team: str | None = None,
    ) -> list[str]:
        """An owner enters their bot; the organiser enters or invites anyone. Gives the invited."""
        caller.require("tournament:write")
        live, user = await self._finder.joinable(caller, id), await self._accounts.get(name)
        self._accounts.require_active(user)
        by_organiser = policy.may_organise(caller, live.state)
        if not (by_organiser or policy.answers_for(caller, user)):
            raise Forbidden(
                "Only the organiser, or a bot's owner, may enter another",
                code="notOrganiser.enterAnother",
            )
        policy.record_organising(caller, live.state)
        await self._tournaments.catch_up(live)
        entrant = live.state.entrants.get(user.name)
        if policy.may_enter_unasked(caller, user) or (entrant and entrant.is_sent_out and not team):
            self._refuse_engaged_bot(caller, user, live.id)
            await self._enter(
                live, user, attempt, password=password, team=team, by_organiser=by_organiser
            )
            return []
        if entrant and (entrant.paused or team):
            raise Forbidden(
                "Only {name} can change their own entry", code="ownEntry", name=user.name
            )
        return await self.enter_all(live, caller, [user], attempt)

    async def enter_all(
        self,
        live: LiveTournament,
        caller: Caller,
        users: Sequence[User],
        attempt: Attempt | None = None,
        *,
        first: Command[Tournament] = lambda tournament, now_ms: (),
    ) -> list[str]:
        """Enter whom the organiser may, and invite the rest: all or none. Gives the invited.

        `first` gives facts to store in the same step.
        """
        now_ms = self._time.now_ms()
        users = list({user.id: user for user in users if not user.is_barred(now_ms)}.values())
        unasked = [user for user in users if policy.may_enter_unasked(caller, user)]
        owners = {
            u.name: u.owner
            for u in users
            if not (policy.may_enter_unasked(caller, u) or u.id in caller.blocked_by)
        }
        for user in unasked:
            self._refuse_engaged_bot(caller, user, live.id)
        newcomers = await asyncio.gather(*(self._newcomer(live.state, user) for user in unasked))

        def enter(tournament: Tournament, now_ms: int) -> list[Fact]:
            return [
                *first(tournament, now_ms),
                *entry_desk.enter_all(tournament, _in_teams(tournament, newcomers), now_ms),
                *entry_desk.invite(tournament, owners, now_ms, by=caller.user.name),
            ]

        await self._tournaments.submit(live, enter, attempt)
        await self._upkeep.settle_fees(live)
        return [name for name in owners if name in live.state.invited]

    async def _withdraw(
        self,
        live: LiveTournament,
        named: Callable[[Tournament], str],
        attempt: Attempt | None = None,
        *,
        by_organiser: bool = False,
    ) -> None:
        await self._tournaments.submit(
            live,
            lambda t, now_ms: entry_desk.withdraw(t, named(t), now_ms, by_organiser=by_organiser),
            attempt,
        )
        await self._upkeep.settle_fees(live)

    def invitations(self, caller: Caller) -> list[Invitation]:
        """Those of the caller and of their bots."""
        caller.require(*SEE_SCOPES)
        user = caller.user
        return [
            Invitation(name, listing(tournament, Sight()))
            for tournament in self._tournaments.listed()
            if not (tournament.finished or tournament.settings.hidden)
            for name, owner in tournament.invited.items()
            if name == user.name or owner == user.id
        ]

    async def _newcomer(self, tournament: Tournament, user: User) -> entry_desk.Newcomer:
        perf_type = tournament.settings.perf_type
        player = await player_of(self._accounts, user, perf_type)
        card = await card_of(self._accounts, self._roster, user, perf_type)
        held = await self._team_pass(tournament, user, None, by_organiser=True)
        return entry_desk.Newcomer(player, card, held)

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
            await self._tournaments.catch_up(live)
        if name not in state.entrants and name not in state.invited:
            await self._code_guesses.count((name, live.id))
            require_code(state.settings.entry, name, password)
            await self._code_guesses.forget((name, live.id))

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
                "{name} is playing in another tournament; its owner can enter it, and so"
                " can its own token",
                code="engaged",
                name=user.name,
            )


def _in_teams(
    tournament: Tournament, newcomers: Sequence[entry_desk.Newcomer]
) -> Sequence[entry_desk.Newcomer]:
    """In a battle, only bots can be shared out among the teams."""
    if (battle := battle_of(tournament)) is None:
        return newcomers
    if not all(each.player.bot for each in newcomers):
        raise Refused(
            "In a team battle, players enter one at a time", code="teamMissing.oneAtATime"
        )
    teams = battle.neediest_teams(len(newcomers))
    return [
        replace(each, player=replace(each.player, team=team))
        for each, team in zip(newcomers, teams, strict=True)
    ]
