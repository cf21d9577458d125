"""The matchmaking loop: asks a tournament's format what should happen now, and logs it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from app.engine.cluster.heartbeat import Heartbeat
from app.engine.cluster.time import ServerTime
from app.engine.log.bus import Bus
from app.engine.log.logs import Logs
from app.engine.log.replica import LiveHost
from app.engine.play.games import Games
from app.engine.play.ruled_games import end_ruled_games
from app.engine.tournament.lobbies import Lobbies
from app.engine.tournament.seats import Seats
from app.platform.machine import Machine
from arena.tournament.events import Decision, Paired, Pairing
from arena.tournament.steps import Board, Lobby, Step, Waiting, Work
from arena.tournament.tournament import Tournament

TICK_S = 0.2
#: Redis runs one script at a time, and 250 games keep it from moves for about 7 ms.
_GAMES_AN_EVENT = 250
#: A pairing that has not reached Redis by then is void, and so are the seats claimed for it.
_PAIRING_LIFE_MS = 2_000


@dataclass(slots=True)
class Directing:
    """What every director of a node works with."""

    logs: Logs
    bus: Bus
    heartbeat: Heartbeat
    time: ServerTime
    lobbies: Lobbies
    seats: Seats
    games: Games
    machine: Machine
    #: Each is awaited before a decision that fixes the ratings by which players are paired.
    before_seeding: list[Callable[[], Awaitable[None]]] = field(default_factory=list, init=False)


class Director:
    """Runs on the one node that holds the lease of a tournament or a challenge."""

    def __init__(self, parts: Directing, live: LiveHost, token: str) -> None:
        self._parts, self._live, self._token = parts, live, token
        self._rng = parts.machine.random()
        self._reasons: dict[str, str] = {}
        self._in_step = False

    async def step(self) -> None:
        host = self._live.state
        if isinstance(host, Tournament):
            await end_ruled_games(self._parts.games, self._parts.time, host)
        decisions = host.decisions
        await self._decide()
        if host.decisions != decisions and not host.games:
            # Everybody is waiting for the first boards.
            await self._decide()

    async def _decide(self) -> None:
        if not self._in_step:
            await self._parts.logs.catch_up(self._live)
        await self._parts.heartbeat.wait_until_fresh(self._live.id)
        self._in_step = False
        host = self._live.state
        if isinstance(host, Tournament) and host.is_seeding and host.decide(self._lobby()):
            for prepare in self._parts.before_seeding:
                await prepare()
        number = self._live.state.decisions
        fresh_until_ms = self._parts.heartbeat.fresh_until_ms(self._live.id)
        steps = self._live.state.decide(self._lobby())
        while isinstance(steps, Work):
            steps = steps.then(await self._parts.machine.compute(steps), self._lobby())
            fresh_until_ms = self._parts.heartbeat.fresh_until_ms(self._live.id)
        self._in_step = await self._carry_out(steps, number, fresh_until_ms)

    def _lobby(self) -> Lobby:
        return self._parts.lobbies.of(self._live.id, self._rng)

    async def _carry_out(self, steps: Sequence[Step], number: int, expires_ms: int) -> bool:
        """Store the decisions, numbered from `number`, then start the boards. False if refused."""
        if self._live.state.decisions != number:
            return False
        for step in steps:
            if isinstance(step, Waiting):
                self._explain(step.reasons)
            elif isinstance(step, Decision) and not await self._append(step, expires_ms):
                return False
        boards = [step for step in steps if isinstance(step, Board)]
        for start in range(0, len(boards), _GAMES_AN_EVENT):
            if not await self._start(boards[start : start + _GAMES_AN_EVENT]):
                return False
        return True

    async def _start(self, boards: Sequence[Board]) -> bool:
        tournament, expires_ms = self._live.state, self._parts.time.now_ms() + _PAIRING_LIFE_MS
        number, known = tournament.decisions, (tournament.length, self._live.mark)
        pairings: Sequence[Pairing] = tournament.pair(boards, self._parts.time.now_ms()).pairings
        if pairings:
            pairings = await self._parts.seats.claim(tournament, pairings, expires_ms)
        if tournament.decisions != number:
            return False
        return not pairings or await self._append(Paired(tuple(pairings)), expires_ms, known)

    async def _append(
        self, decision: Decision, expires_ms: int, known: tuple[int, str] | None = None
    ) -> bool:
        live, logs = self._live, self._parts.logs
        number = live.state.decisions
        stored = await logs.append_decision(
            live.id,
            decision,
            token=self._token,
            number=number,
            expires_ms=expires_ms,
            known=known or (live.state.length, live.mark),
            ordered=not isinstance(decision, live.state.unordered),
        )
        if stored and live.state.decisions == number:
            await logs.catch_up(live)
        return stored

    def _explain(self, reasons: dict[str, str]) -> None:
        changed = {name: why for name, why in reasons.items() if self._reasons.get(name) != why}
        self._reasons = reasons
        if changed:
            self._parts.bus.broadcast("waiting", self._live.id, changed)
