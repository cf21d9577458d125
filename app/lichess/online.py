"""Who is online or playing, as Lichess tells it."""

from collections.abc import Sequence

from app.engine.cluster.presence import Presence
from app.features.accounts.service import Accounts
from app.features.profiles.schemas import Profile
from app.features.profiles.service import Profiles
from app.lichess import views
from app.lichess.schemas import UserStatus
from app.platform.identity.caller import Caller

#: A signal has one bar, and one more for each of these that its lag is within.
_SIGNAL_STEPS_MS = (150, 300, 500)


class Online:
    def __init__(self, accounts: Accounts, profiles: Profiles, presence: Presence) -> None:
        self._accounts, self._profiles, self._presence = accounts, profiles, presence

    async def statuses(
        self,
        caller: Caller | None,
        names: Sequence[str],
        *,
        game_ids: bool,
        game_metas: bool,
        signal: bool,
    ) -> list[UserStatus]:
        rows = []
        for user in await self._accounts.find_many(names):
            status = UserStatus(
                id=user.id,
                name=user.name,
                title="BOT" if user.bot else None,
                online=self._presence.is_online(user.name),
            )
            if games := self._profiles.games_in_view(caller, user.name):
                status.playing = views.game_meta(games[0]) if game_metas else True
                status.playing_id = games[0].id if game_ids and not game_metas else None
            if signal and (lag_ms := self._presence.ping_ms(user.name)) is not None:
                status.signal = 1 + sum(lag_ms <= step_ms for step_ms in _SIGNAL_STEPS_MS)
            rows.append(status)
        return rows

    async def bots(self, most: int) -> list[Profile]:
        """Those that have an event stream open."""
        presence = self._presence
        names = [n for n in presence.online() if any(a.streaming for a in presence.attendances(n))]
        bots = [user for user in await self._accounts.find_many(sorted(names)) if user.bot]
        return await self._profiles.of(bots[:most])
