"""The matchmaking loop: asks a tournament's format what should happen now, and logs it."""

import asyncio
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from app.live.followed import LiveTournament
from app.live.isolated import run_isolated
from app.live.rulings import end_ruled_games
from arena.tournament.events import Decision, Paired, Pairing
from arena.tournament.steps import Board, Lobby, Step, Waiting, Work

if TYPE_CHECKING:
    from app.node import Node

TICK_S = 0.2
#: Redis runs one script at a time, and 250 games keep it from moves for about 7 ms.
_GAMES_AN_EVENT = 250
#: A pairing that has not reached Redis by then is void, and so are the seats claimed for it.
_PAIRING_LIFE_MS = 2_000


class Director:
    """Runs on the one node that holds the tournament's lease."""

    def __init__(self, node: "Node", live: LiveTournament, token: str) -> None:
        self._node, self._live, self._token = node, live, token
        self._rng = Random()
        self._reasons: dict[str, str] = {}
        self._in_step = False

    async def step(self) -> None:
        await end_ruled_games(self._node.games, self._node.time, self._live.state)
        started_ms = self._live.state.started_ms
        await self._decide()
        if self._live.state.started_ms != started_ms:
            # Everybody is waiting for the first boards.
            await self._decide()

    async def _decide(self) -> None:
        if not self._in_step:
            await self._node.logs.catch_up(self._live)
        await self._node.pulse.wait_until_fresh(self._live.id)
        self._in_step = False
        if self._live.state.is_seeding and self._live.state.decide(self._lobby()):
            await self._node.before_seeding()
        number = self._live.state.decisions
        fresh_until_ms = self._node.pulse.fresh_until_ms(self._live.id)
        steps = self._live.state.decide(self._lobby())
        while isinstance(steps, Work):
            steps = steps.then(await _do(steps), self._lobby())
            fresh_until_ms = self._node.pulse.fresh_until_ms(self._live.id)
        self._in_step = await self._carry_out(steps, number, fresh_until_ms)

    def _lobby(self) -> Lobby:
        node = self._node
        return Lobby(
            now_ms=node.time.now_ms(),
            rng=self._rng,
            asked_ms=partial(node.readiness.asked_ms, self._live.id),
            streaming_ms=partial(node.readiness.streaming_ms, self._live.id),
            is_busy=node.tournaments.playing.__contains__,
            is_online=node.presence.is_online,
            outages=node.pulse.unserved(self._live.id),
        )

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
        tournament, expires_ms = self._live.state, self._node.time.now_ms() + _PAIRING_LIFE_MS
        number, known = tournament.decisions, tournament.length
        pairings: Sequence[Pairing] = tournament.pair(boards, self._node.time.now_ms()).pairings
        if pairings:
            pairings = await self._node.seats.claim(tournament, pairings, expires_ms)
        if tournament.decisions != number:
            return False
        return not pairings or await self._append(Paired(tuple(pairings)), expires_ms, known)

    async def _append(self, decision: Decision, expires_ms: int, known: int | None = None) -> bool:
        live, logs = self._live, self._node.logs
        number = live.state.decisions
        stored = await logs.append_decision(
            live.id,
            decision,
            token=self._token,
            number=number,
            expires_ms=expires_ms,
            known=known or live.state.length,
            ordered=not isinstance(decision, live.state.unordered),
        )
        if stored and live.state.decisions == number:
            await logs.catch_up(live)
        return stored

    def _explain(self, reasons: dict[str, str]) -> None:
        changed = {name: why for name, why in reasons.items() if self._reasons.get(name) != why}
        self._reasons = reasons
        if changed:
            self._node.bus.broadcast("waiting", self._live.id, changed)


async def _do(work: Work) -> object:
    if work.limit_ms is None:
        return await asyncio.to_thread(work.run)
    return await run_isolated(work.run, work.limit_ms)
