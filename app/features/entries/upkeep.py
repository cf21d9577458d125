"""Keeps entries true to what changes outside the tournament: ratings, teams, the roster and fees.

One node does this for each tournament, once a second and just before its first pairing.
"""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

from app.engine.log.replica import LiveHost, LiveTournament
from app.engine.tournament.director import Directing
from app.engine.tournament.hosted import LiveTournaments
from app.engine.tournament.hosts import Hosts
from app.engine.tournament.lease_runner import LeaseRunner
from app.features.accounts.service import Accounts
from app.features.entries.cards import card_of, player_of
from app.features.roster.copy import RosterCopy
from app.features.roster.service import Roster
from app.features.teams.service import Teams
from app.features.tournaments import policy
from app.features.tournaments.service import Organising
from app.platform.errors import Unavailable
from app.platform.identity.caller import INSIDE
from arena.game.events import Player
from arena.tournament.card import Card
from arena.tournament.events import (
    Edited,
    EndCalled,
    Fact,
    FeeTicked,
    Joined,
    Rerated,
    Reseeded,
    TournamentEvent,
    Withdrew,
)
from arena.tournament.records import Entrant
from arena.tournament.tournament import Tournament

_AT_ONCE = 250
#: Play starts on the ratings that it has if SQL takes longer than this.
_PATIENCE_S = 1


class Upkeep:
    def __init__(
        self,
        tournaments: LiveTournaments,
        hosts: Hosts,
        accounts: Accounts,
        teams: Teams,
        roster: Roster,
        copy: RosterCopy,
        leases: LeaseRunner,
        directing: Directing,
        organising: Organising,
    ) -> None:
        self._tournaments, self._accounts, self._teams = tournaments, accounts, teams
        self._roster, self._copy, self._is_ours = roster, copy, leases.looks_after
        #: The ids of the users for whom something has changed since the last round.
        self._changed: set[str] = set()
        #: The tournaments whose entries were true as of the last round.
        self._kept: set[str] = set()
        self._turn = asyncio.Lock()
        accounts.access.on_revised.append(lambda user_id: self._changed.add(user_id))
        tournaments.on_follow.append(lambda live: live.listen(self._note))
        hosts.on_follow.append(lambda live: live.listen(self._note_ratings))
        directing.before_seeding.append(self.catch_up)
        organising.after_change.append(self.renew)
        for source in (teams, roster):
            source.after_change.append(partial(self.catch_up, everywhere=True))

    async def make_round(self, *, everywhere: bool = False) -> None:
        """With `everywhere`, for other nodes' tournaments too: the next read must show a change."""
        async with self._turn:
            await self._accounts.access.catch_up()
            await self._copy.refresh()
            changed, self._changed = self._changed, set()
            kept, self._kept = self._kept, set()
            for live in list(self._tournaments.live.values()):
                is_ours = self._is_ours(live.id)
                if is_ours and live.id not in kept:
                    await self.renew(live)
                elif changed and (is_ours or everywhere):
                    await self.renew(live, changed)
                if is_ours:
                    self._kept.add(live.id)

    async def catch_up(self, *, everywhere: bool = False) -> None:
        """A round that its caller waits for only a moment."""
        with suppress(TimeoutError, Unavailable):
            await asyncio.wait_for(self.make_round(everywhere=everywhere), _PATIENCE_S)

    async def renew(self, live: LiveTournament, user_ids: Collection[str] | None = None) -> None:
        """Bring up to date the entries of these users, or all of them."""
        entrants = [
            entrant
            for entrant in (live.state.entrants.values() if live.state.is_seeding else ())
            if user_ids is None
            or entrant.name.lower() in user_ids
            or (entrant.team_pass and entrant.team_pass.holder in user_ids)
        ]
        for start in range(0, len(entrants), _AT_ONCE):
            await self._renew_some(live, entrants[start : start + _AT_ONCE])
        await self._settle_fees(live)

    async def _renew_some(self, live: LiveTournament, entrants: Sequence[Entrant]) -> None:
        perf_type = live.state.settings.perf_type
        users = await self._accounts.find_many([entrant.name for entrant in entrants])
        players = await asyncio.gather(*(player_of(self._accounts, u, perf_type) for u in users))
        cards = await asyncio.gather(
            *(card_of(self._accounts, self._roster, u, perf_type) for u in users)
        )
        passes = {entrant.team_pass for entrant in entrants if entrant.team_pass}
        roles = await self._teams.roles_of([held.holder for held in passes])
        lapsed = {held for held in passes if roles[held.holder].get(held.team) not in INSIDE}

        def renew(tournament: Tournament, now_ms: int) -> list[Fact]:
            settings, facts, entries = (
                tournament.settings,
                list[Fact](),
                list[tuple[Player, Card]](),
            )
            if not tournament.is_seeding or settings.perf_type is not perf_type:
                return []
            for player, card in zip(players, cards, strict=True):
                if (entrant := tournament.entrants.get(player.name)) is None:
                    continue
                held = entrant.team_pass
                has_left_team = held and held in lapsed and held.team in settings.teams
                has_left_club = entrant.card.is_member and not card.is_member
                if has_left_team or (has_left_club and settings.entry.members_only):
                    facts += [] if entrant.paused else [Withdrew(player.name, now_ms)]
                elif entrant.reseeded(player, card) != (entrant.player, entrant.card):
                    entries.append((player, card))
            return [*facts, Reseeded(tuple(entries))] if entries else facts

        if renew(live.state, 0):
            await self._tournaments.submit(live, renew)

    async def settle_fees(self, live: LiveTournament) -> None:
        """For the caller's next read. If a store is away, a later round will do it."""
        with suppress(Unavailable):
            await self._settle_fees(live)

    async def _settle_fees(self, live: LiveTournament) -> None:
        """Spend entrants' ticks on the roster, and give back those that this event will not use."""
        tournament = live.state
        if not (tournament.settings.prizes.fee_cents or tournament.has_taken_fees):
            return
        await self._hear_roster()
        is_on = tournament.settings.prizes.fee_cents and not tournament.is_cancelled
        owing = {name.lower(): e for name, e in tournament.entrants.items()} if is_on else {}
        spent = {id for id, m in self._copy.members.items() if m.paid and m.paid_for == live.id}
        if unused := spent - owing.keys() - {name.lower() for name in tournament.removed}:
            await self._roster.release_fees(unused, live.id)
        due = [
            id
            for id, entrant in owing.items()
            if not (entrant.card.paid or tournament.finished)
            if (member := self._copy.members.get(id))
            and (member.has_unused_tick or (id in spent and not entrant.is_fee_settled))
        ]
        if due and await self._uses_club_fees(tournament):
            paid = await self._roster.claim_fees(due, live.id)
            names = [owing[id].name for id in paid]
            await self._tournaments.submit(
                live, lambda t, now_ms: [FeeTicked(name, True, "", now_ms) for name in names]
            )
        if due or unused:
            await self._hear_roster()

    async def _hear_roster(self) -> None:
        await self._accounts.access.catch_up()
        await self._copy.refresh()

    async def _uses_club_fees(self, tournament: Tournament) -> bool:
        creator = await self._accounts.get(tournament.creator)
        member = self._copy.members.get(creator.id)
        return policy.uses_club_fees(creator, is_member=bool(member and member.is_member))

    def _note_ratings(self, live: LiveHost, event: TournamentEvent) -> None:
        if isinstance(event, Rerated):
            self._changed.update(rating.name.lower() for rating in event.ratings)

    def _note(self, live: LiveTournament, event: TournamentEvent) -> None:
        if isinstance(event, Edited) or (
            live.state.settings.prizes.fee_cents
            and isinstance(event, Joined | Withdrew | EndCalled)
        ):
            self._kept.discard(live.id)
