"""Reading and running a tournament in rounds."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveTournament
from app.engine.tournament.hosted import LiveTournaments, until
from app.engine.tournament.hosts import Command
from app.engine.tournament.reopening import Reopening
from app.features.arbiter.service import Arbiter, refuse_own_game
from app.features.formats.rounds.documents import rounds_steps
from app.features.tournaments.documents import document
from app.features.tournaments.service import Finder, spelling
from app.features.tournaments.sight import Sight
from app.platform.errors import NotFound
from app.platform.identity.caller import Caller
from app.platform.redis.resends import Attempt
from app.transport.fields import YEAR_MINUTES
from app.transport.steps import Steps
from arena.errors import Refused, bad
from arena.tournament.events import Fact
from arena.tournament.rounds import repairs
from arena.tournament.rounds.rounds import Rounds
from arena.tournament.tournament import Tournament

Make = Callable[[Rounds, Sight], Steps[str]]


def in_rounds(tournament: Tournament) -> Rounds:
    if not isinstance(tournament.format, Rounds):
        raise Refused("Only a Swiss or a round robin has this", code="wrongSystem.rounds")
    return tournament.format


class RoundsDesk:
    def __init__(
        self,
        finder: Finder,
        tournaments: LiveTournaments,
        reopening: Reopening,
        arbiter: Arbiter,
        time: ServerTime,
    ) -> None:
        self._finder, self._tournaments, self._time = finder, tournaments, time
        self._reopening, self._arbiter = reopening, arbiter

    async def read(
        self, caller: Caller | None, id: str, make: Make, name: Hashable = None
    ) -> bytes:
        """The document that `make` makes. `name` is needed if `make` is a new function."""
        tournament, sight = await self._finder.seen(caller, id)
        steps = partial(make, in_rounds(tournament), sight)
        return await document(tournament, sight, name or make, steps)

    async def read_rounds(self, caller: Caller | None, id: str, only: int | None) -> bytes:
        def make(rounds: Rounds, sight: Sight) -> Steps[str]:
            if only and only > len(rounds.table.rounds):
                raise NotFound("Round {round} has not been paired", code="noSuchRound", round=only)
            return rounds_steps(rounds, sight, only)

        return await self.read(caller, id, make, ("rounds", only))

    async def call_round(
        self, caller: Caller, id: str, at_ms: int | None, attempt: Attempt
    ) -> None:
        live, now_ms = await self._finder.organised(caller, id), self._time.now_ms()
        if at_ms is not None and at_ms > now_ms + YEAR_MINUTES * 60_000:
            raise bad("date", "this is more than a year away", code="badField.farAway")
        starts_ms, by = max(at_ms or 0, now_ms), caller.user.name
        await self.submit(
            live, lambda t, now: in_rounds(t).call_round(starts_ms, now, by=by), attempt
        )

    async def unpair(self, caller: Caller, id: str, reason: str, attempt: Attempt) -> None:
        live, own = (
            await self._finder.organised(caller, id),
            await self._arbiter.own_accounts(caller),
        )

        def command(tournament: Tournament, now_ms: int) -> list[Fact]:
            table = in_rounds(tournament).table
            facts = repairs.unpair(table, now_ms, by=caller.user.name, reason=reason)
            for record in tournament.in_play.values():
                refuse_own_game(caller, own, tournament.seated(record.created))
            return facts

        await self._reopening.overrule(live, command, attempt)

    async def swap(
        self, caller: Caller, id: str, names: Sequence[str], reason: str, attempt: Attempt
    ) -> None:
        def command(tournament: Tournament, now_ms: int) -> list[Fact]:
            table, by = in_rounds(tournament).table, caller.user.name
            one, other = (spelling(tournament, name) for name in names)
            return repairs.swap(table, one, other, now_ms, by=by, reason=reason)

        await self._tournaments.submit(await self._finder.organised(caller, id), command, attempt)

    async def submit(
        self, live: LiveTournament, command: Command[Tournament], attempt: Attempt
    ) -> None:
        """Returns once a round that the command called for now has been paired, or has stalled."""
        rounds = in_rounds(live.state)
        paired = len(rounds.table.rounds)
        await self._tournaments.submit(live, command, attempt)

        def has_followed(_: Tournament) -> bool:
            return len(rounds.table.rounds) > paired or not rounds.is_round_due(self._time.now_ms())

        await until(live, has_followed)
