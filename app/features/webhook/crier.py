"""Says when to post. Every node keeps the time, and the first to claim a message posts it."""

import asyncio

from app.engine.cluster.time import ServerTime
from app.engine.log.replica import LiveTournament
from app.engine.tournament.hosted import LiveTournaments
from app.features.accounts.service import Accounts
from app.features.webhook.messages import Topic
from app.features.webhook.service import Webhook
from app.platform.redis import keys
from app.platform.redis.store import Store
from app.platform.tasks import Duties
from arena.formats.arena.arena import Arena
from arena.tournament.events import Edited, Finished, TournamentEvent
from arena.tournament.tournament import Tournament

SOON_MS = 10 * 60_000
#: An event that is put off for longer is announced again, and so is the same winner.
_SAID_FOR_S = {"soon": 3600, "winner": 30 * 24 * 3600}


class Crier:
    def __init__(
        self,
        tournaments: LiveTournaments,
        webhook: Webhook,
        accounts: Accounts,
        store: Store,
        time: ServerTime,
        duties: Duties,
    ) -> None:
        self._webhook, self._accounts, self._store = webhook, accounts, store
        self._time, self._duties = time, duties
        self._alarms: dict[str, asyncio.Task[None]] = {}
        tournaments.on_follow.append(self._follow)

    def _follow(self, live: LiveTournament) -> None:
        live.listen(self._changed)
        self._set_alarm(live.state)

    def _changed(self, live: LiveTournament, event: TournamentEvent) -> None:
        tournament = live.state
        if isinstance(event, Edited | Finished):
            self._set_alarm(tournament)
        if event is tournament.finished and isinstance(event, Finished) and event.winner:
            winner = _winning_team(tournament) or event.winner
            self._duties.spawn(self._cry(tournament, "winner", winner=winner))

    def _set_alarm(self, tournament: Tournament) -> None:
        if earlier := self._alarms.pop(tournament.id, None):
            earlier.cancel()
        if tournament.started_ms is None and not tournament.finished:
            self._alarms[tournament.id] = self._duties.spawn(self._cry_when_soon(tournament))

    async def _cry_when_soon(self, tournament: Tournament) -> None:
        await asyncio.sleep((tournament.starts_ms - SOON_MS - self._time.now_ms()) / 1000)
        del self._alarms[tournament.id]
        if (left_ms := tournament.starts_ms - self._time.now_ms()) > 0:
            await self._cry(tournament, "soon", minutes=max(1, round(left_ms / 60_000)))

    async def _cry(
        self, tournament: Tournament, topic: Topic, *, winner: str = "", minutes: int = 0
    ) -> None:
        settings = tournament.settings
        if settings.is_restricted or not (hook := await self._webhook.current()).url:
            return
        creator = await self._accounts.find(tournament.creator)
        if not (hook.every_event or (creator and creator.is_staff)):
            return
        # A correction that changes the winner is news. The key holds no name.
        entrant = tournament.entrants.get(winner)
        key = f"{keys.prefix(tournament.id)}cried:{topic}:{entrant.joined_ms if entrant else 0}"
        if await self._store.call(self._store.redis.set(key, 1, nx=True, ex=_SAID_FOR_S[topic])):
            path = f"/tournament/{tournament.id}"
            await self._webhook.post(
                hook, topic, path, event=settings.name, winner=winner, minutes=minutes
            )


def _winning_team(tournament: Tournament) -> str | None:
    if isinstance(arena := tournament.format, Arena) and (battle := arena.battle):
        return battle.lineup.teams[battle.ranked_teams()[0].team]
    return None
