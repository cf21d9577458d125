"""Finding a tournament as the policy allows, and creating, editing and ending it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveHost, LiveTournament
from app.engine.tournament.hosted import LiveTournaments, until
from app.engine.tournament.hosts import Command, Hosts, id_for
from app.engine.tournament.reopening import Reopening
from app.features.community.service import Community
from app.features.roster.copy import RosterCopy
from app.features.teams.service import Teams
from app.features.tournaments import policy
from app.features.tournaments.copies import copied
from app.features.tournaments.fields.form import TournamentForm
from app.features.tournaments.sight import Sight
from app.platform.errors import Forbidden, NotFound, Unavailable
from app.platform.identity.caller import Caller
from app.platform.identity.powers import Power
from app.platform.limits import Places
from app.platform.redis.resends import Attempt
from app.platform.settings import Settings
from arena.errors import Refused
from arena.game.start import USUAL_SETUP
from arena.tournament import control
from arena.tournament.events import Fact
from arena.tournament.ids import is_game_id, tournament_of
from arena.tournament.settings import TournamentSettings
from arena.tournament.tournament import Tournament
from clocks.time_control import Speed


class Finder:
    """To someone who may not see a tournament or a game, it does not exist."""

    def __init__(
        self, tournaments: LiveTournaments, hosts: Hosts, heartbeat: Heartbeat, roster: RosterCopy
    ) -> None:
        self._tournaments, self._hosts = tournaments, hosts
        self._heartbeat, self._roster = heartbeat, roster

    async def visible(self, caller: Caller | None, id: str) -> LiveTournament:
        """With all that other nodes have stored, so that a reader sees their own write."""
        live, heartbeat = await self.watchable(caller, id), self._heartbeat
        if heartbeat.heard_ms and heartbeat.is_fresh and id in self._tournaments.live:
            with suppress(Unavailable):
                await self._tournaments.catch_up(live)
        return live

    async def watchable(self, caller: Caller | None, id: str) -> LiveTournament:
        """As this node knows it, which is enough for one who will hear of each change."""
        live = await self._tournaments.get(id)
        # Another node may have let the caller in a moment ago.
        if not policy.may_see(caller, live.state):
            await self._tournaments.catch_up(live)
        if not policy.may_see(caller, live.state):
            raise NotFound("No such tournament", code="noSuchTournament")
        return live

    async def seen(self, caller: Caller | None, id: str) -> tuple[Tournament, Sight]:
        tournament = (await self.visible(caller, id)).state
        return tournament, self.sight(caller, tournament)

    def sight(self, caller: Caller | None, tournament: Tournament) -> Sight:
        return Sight.of(caller, tournament, self._roster)

    async def joinable(self, caller: Caller, id: str) -> LiveTournament:
        """A private tournament's door can be tried by anyone, if it has an entry code."""
        live = await self._tournaments.get(id)
        settings = live.state.settings
        if settings.entry.password and not (live.state.finished or settings.hidden):
            return live
        return await self.watchable(caller, id)

    async def organised(self, caller: Caller, id: str) -> LiveTournament:
        live = await self.visible(caller, id)
        caller.require("tournament:write")
        if not policy.may_organise(caller, live.state):
            raise Forbidden("Only the organiser may do this", code="notOrganiser")
        policy.record_organising(caller, live.state)
        return live

    async def moderated(self, caller: Caller, id: str) -> LiveTournament:
        """For what a moderator may do as well as the organiser."""
        live = await self.visible(caller, id)
        if policy.may_organise(caller, live.state) or not policy.may_moderate(caller):
            return await self.organised(caller, id)
        caller.require_moderator()
        return live

    async def host_of_game(self, caller: Caller | None, game: str) -> LiveHost:
        """The tournament or the challenge that holds a game."""
        if is_game_id(game) and (live := await self._hosts.find(tournament_of(game))):
            if game not in live.state.games:
                await self._hosts.catch_up(live)
            if game in live.state.games and policy.may_see_game(caller, live.state, game):
                return live
        raise NotFound("No such game", code="noSuchGame")


class Organising:
    def __init__(
        self,
        finder: Finder,
        tournaments: LiveTournaments,
        reopening: Reopening,
        teams: Teams,
        time: ServerTime,
        settings: Settings,
        community: Community,
    ) -> None:
        self._community = community
        self._finder, self._tournaments, self._reopening = finder, tournaments, reopening
        self._teams, self._time = teams, time
        self._creating = Places(
            settings.tournaments_per_user,
            "You have {limit} tournaments to come or in play; end one first",
            code="tooManyTournaments",
        )
        #: Each is awaited after an edit or an end, so that the next read shows what follows.
        self.after_change: list[Callable[[LiveTournament], Awaitable[None]]] = []
        #: Each refuses a caller who may not add an event to the series with this id.
        self.before_joining_series: list[Callable[[Caller, str], Awaitable[object]]] = []

    def require_organiser(self, caller: Caller, form: TournamentForm) -> None:
        caller.require("tournament:write")
        self._community.require_events(caller)
        self._require_clean(form)

    async def settings_for(
        self, caller: Caller, form: TournamentForm, model: TournamentSettings | None = None
    ) -> TournamentSettings:
        """Those of a new tournament, if the caller may create it."""
        self.require_organiser(caller, form)
        await form.read_book(model.setup if model else USUAL_SETUP)
        with_teams, now_ms = await form.look_up_teams(self._teams, caller), self._time.now_ms()
        new = form.like(model, now_ms) if model else form.new_settings(caller.user.name, now_ms)
        settings = with_teams(new if caller.is_trusted else form.unrated_in_a_hall(new))
        _require_moderator_for(caller, settings.hidden)
        _require_admin_for(caller, settings.publish_names)
        _require_trust_for(caller, settings.official)
        return replace(settings, official=caller.is_trusted) if form.official is None else settings

    async def duplicate(
        self, caller: Caller, id: str, form: TournamentForm, attempt: Attempt
    ) -> Tournament:
        model = copied(caller, (await self._finder.visible(caller, id)).state)
        if form.system not in (None, model.system):
            raise Refused(
                "A tournament's system cannot change; create another one", code="systemFixed"
            )
        return await self.create(caller, form, attempt, model)

    async def create(
        self,
        caller: Caller,
        form: TournamentForm,
        attempt: Attempt,
        model: TournamentSettings | None = None,
    ) -> Tournament:
        name, settings = caller.user.name, await self.settings_for(caller, form, model)
        await self._check_series(caller, settings.series)
        # A resend may be of one that is already there.
        made = {t.id for t in self._tournaments.listed() if t.creator == name and not t.finished}
        with self._creating.hold(name, besides=len(made - {id_for(attempt)})):
            live = await self._tournaments.create(name, settings, attempt=attempt)
        if settings.starts_ms <= self._time.now_ms():
            await until(live, _has_begun)
        return live.state

    async def edit(
        self,
        caller: Caller,
        id: str,
        form: TournamentForm,
        attempt: Attempt,
        *,
        then: Command[Tournament] = lambda tournament, now_ms: (),
    ) -> Tournament:
        """`then` gives facts to store in the same step."""
        live, by = await self._finder.moderated(caller, id), caller.user.name
        self._require_clean(form)
        with_teams = await form.look_up_teams(self._teams, caller, live.state.settings)
        await form.read_book(live.state.settings.setup)
        if form.series != live.state.settings.series:
            await self._check_series(caller, form.series)

        def command(tournament: Tournament, now_ms: int) -> list[Fact]:
            old = tournament.settings
            new = with_teams(form.edited(old, now_ms))
            if not (caller.is_trusted or (old.over_the_board and old.rated)):
                new = form.unrated_in_a_hall(new)
            moderated = replace(old, name=new.name, description=new.description, hidden=new.hidden)
            if not policy.may_organise(caller, tournament) and (
                new != moderated or then(tournament, now_ms)
            ):
                raise Forbidden("Only the organiser may do this", code="notOrganiser")
            if new.host_team != old.host_team:
                require_own_event(caller, tournament)
            _require_moderator_for(caller, new.hidden != old.hidden)
            _require_admin_for(caller, new.publish_names != old.publish_names)
            _require_trust_for(caller, new.official != old.official)
            is_only_series = form.series is not None and new == replace(old, series=new.series)
            if tournament.finished and (is_only_series or policy.may_moderate(caller)):
                return control.amend(tournament, new, now_ms, by=by)
            facts = control.edit(tournament, new, now_ms, by=by, reason=form.reason or "")
            _refuse_new_terms(tournament, caller, new)
            return [*facts, *then(tournament, now_ms)]

        if live.state.finished:
            return (await self._reopening.overrule(live, command, attempt)).state
        await self._tournaments.submit(live, command, attempt)
        await self._follow_up(live)
        return live.state

    async def start(self, caller: Caller, id: str, attempt: Attempt) -> None:
        live, by = await self._finder.organised(caller, id), caller.user.name
        await self._tournaments.submit(
            live, lambda t, now: control.call_start(t, now, by=by), attempt
        )
        now = self._time.now_ms
        await until(live, lambda t: _has_begun(t) and not t.format.is_about_to_pair(now()))

    async def end(
        self, caller: Caller, id: str, attempt: Attempt, *, counts: bool | None, reason: str = ""
    ) -> None:
        by = caller.user.name
        await self._close(
            caller,
            id,
            lambda t, now: control.call_end(t, now, by=by, counts=counts, reason=reason),
            attempt,
        )

    async def cancel(self, caller: Caller, id: str, attempt: Attempt) -> None:
        await self._close(
            caller, id, lambda t, now: control.cancel(t, now, by=caller.user.name), attempt
        )

    async def _close(
        self, caller: Caller, id: str, command: Command[Tournament], attempt: Attempt
    ) -> None:
        live = await self._finder.organised(caller, id)
        live = await self._reopening.overrule(live, command, attempt)
        await until(live, lambda tournament: tournament.finished is not None)
        await self._follow_up(live)

    async def _check_series(self, caller: Caller, id: str | None) -> None:
        for check in self.before_joining_series:
            if id:
                await check(caller, id)

    def _require_clean(self, form: TournamentForm) -> None:
        self._community.require_clean(
            name=form.name, description=form.description, trophy=form.trophy
        )

    async def _follow_up(self, live: LiveTournament) -> None:
        for follow in self.after_change:
            with suppress(Unavailable):
                await follow(live)


def spelling(tournament: Tournament, name: str, *, invited: bool = False) -> str:
    """An entrant's name as they write it. With `invited`, that of one who is invited will do."""
    if name in tournament.entrants:
        return name
    for known in (*tournament.entrants, *(tournament.invited if invited else ())):
        if known.lower() == name.lower():
            return known
    raise NotFound("{name} has not entered this tournament", code="notEntered", name=name[:40])


def _has_begun(tournament: Tournament) -> bool:
    return tournament.started_ms is not None or tournament.finished is not None


def require_own_event(caller: Caller, tournament: Tournament) -> None:
    if policy.power_over(caller, tournament) is Power.CO_ORGANISER:
        raise Forbidden("A co-organiser cannot choose who else runs it", code="notOrganiser.co")


def _require_moderator_for(caller: Caller, is_needed: bool) -> None:
    if is_needed:
        if not policy.may_moderate(caller):
            raise Forbidden("Only a moderator may hide an event", code="adminOnly.hide")
        caller.require_moderator()


def _require_admin_for(caller: Caller, is_needed: bool) -> None:
    if is_needed:
        if not caller.is_admin:
            raise Forbidden("Only an admin may publish real names", code="adminOnly.publish")
        caller.use(Power.ADMIN)


def _require_trust_for(caller: Caller, is_needed: bool) -> None:
    if is_needed and not caller.is_trusted:
        raise Forbidden(
            "Only an admin or a trusted arbiter may make an event official",
            code="adminOnly.official",
        )


def _refuse_new_terms(tournament: Tournament, caller: Caller, wanted: TournamentSettings) -> None:
    """Those who have entered agreed to play at a place, and to stake one rating or none."""
    old, others = tournament.settings, tournament.entrants.items()
    name = next((n for n, e in others if n != caller.user.name and not e.player.bot), None)
    if caller.is_trusted or name is None:
        return

    def rated_speeds(settings: TournamentSettings) -> set[Speed]:
        controls = tournament.format.time_controls(settings) if settings.rated else ()
        return {each.speed for each in controls if not each.is_armageddon}

    if old.over_the_board and not wanted.over_the_board:
        raise Forbidden(
            "{field}: {name} entered to play over the board; only an admin can change that",
            code="enteredInHall",
            field="overTheBoard",
            name=name,
        )
    if wanted.rated and not old.rated:
        raise Forbidden(
            "{field}: {name} entered an unrated tournament; only an admin can change that",
            code="enteredUnrated",
            field="rated",
            name=name,
        )
    # A game that starts unannounced can be lost on time at these before its player has sat down.
    if (rated_speeds(wanted) - rated_speeds(old)) & {Speed.ULTRA_BULLET, Speed.BULLET}:
        raise Forbidden(
            "{field}: {name} entered for slower games; only an admin can change that",
            code="enteredAtSpeed",
            field="clockTime",
            name=name,
        )
