"""Rating lists: of the site, the roster or a team."""

from collections.abc import Sequence
from functools import partial

from app.engine.archive.ratings import Perf, load_perfs
from app.engine.cluster.time import ServerTime
from app.features.accounts.service import Accounts
from app.features.ratings import schemas, store
from app.features.roster.copy import RosterCopy
from app.features.teams.service import Teams
from app.features.tournaments import policy
from app.features.tournaments.results import csv_text
from app.features.tournaments.sight import Sight
from app.platform.errors import Forbidden
from app.platform.identity.caller import Caller
from app.platform.identity.user import User
from app.platform.sql.database import Database
from arena.game.perf_type import PerfType
from arena.pairing_rating import Source

_AT_ONCE = 100


class RatingLists:
    def __init__(
        self,
        database: Database,
        accounts: Accounts,
        teams: Teams,
        roster: RosterCopy,
        time: ServerTime,
    ) -> None:
        self._database, self._accounts, self._teams = database, accounts, teams
        self._roster, self._time = roster, time

    async def of_site(
        self, caller: Caller | None, perf_type: PerfType, most: int, *, bots: bool = False
    ) -> list[schemas.ListedRating]:
        ids = await self._database.read(lambda c: store.best_players(c, perf_type, most, bots=bots))
        return await self._ranked(caller, ids, perf_type)

    async def of_team(
        self, caller: Caller | None, id: str, perf_type: PerfType
    ) -> list[schemas.ListedRating]:
        return await self._ranked(
            caller, [s.user_id for s in await self._teams.members(id)], perf_type
        )

    async def of_roster(
        self, caller: Caller | None, perf_type: PerfType
    ) -> list[schemas.ListedRating]:
        """With the ratings that would pair them."""
        if caller is None or not policy.may_invite_roster(caller):
            raise Forbidden("Only the club's members may see its list", code="notMember.ratingList")
        await self._accounts.access.catch_up()
        await self._roster.refresh()
        return await self._ranked(caller, list(self._roster.members), perf_type, of_club=True)

    async def _ranked(
        self,
        caller: Caller | None,
        ids: Sequence[str],
        perf_type: PerfType,
        *,
        of_club: bool = False,
    ) -> list[schemas.ListedRating]:
        sight, lines = Sight.of_event(caller, "", self._roster, published=False), []
        for start in range(0, len(ids), _AT_ONCE):
            some = ids[start : start + _AT_ONCE]
            perfs = await self._database.read(partial(load_perfs, user_ids=some))
            progress = await self._accounts.progress(some)
            for user in await self._accounts.find_many(some):
                perf = perfs[user.id][perf_type]
                line = self._line(user, perf, progress.get((user.id, perf_type), 0))
                if of_club and (member := self._roster.members.get(user.id)):
                    line.rating, line.source = member.latest_rating(perf)
                    line.provisional &= line.source == perf.basis
                line.display_name = sight.real_name(user.name)
                lines.append(line)
        lines.sort(key=lambda line: (-(line.rating or 0), line.username.lower()))
        ranks: dict[int, int] = {}
        for place, line in enumerate(lines, 1):
            line.rank = ranks.setdefault(line.rating, place) if line.rating else None
        return lines

    def _line(self, user: User, perf: Perf, progress: int) -> schemas.ListedRating:
        is_rated = perf.is_established
        return schemas.ListedRating(
            username=user.name,
            title="BOT" if user.bot else None,
            rating=perf.rating.shown if is_rated else None,
            provisional=is_rated and perf.rating_at(self._time.now_ms()).provisional,
            source=perf.basis.value if is_rated else Source.UNRATED.value,
            games=perf.games,
            progress=progress,
        )


def as_csv(lines: Sequence[schemas.ListedRating]) -> str:
    heading = ("Rank", "Username", "Name", "Rating", "Provisional", "Source", "Games", "Progress")
    rows = (
        (
            x.rank,
            x.username,
            x.display_name,
            x.rating,
            int(x.provisional),
            x.source,
            x.games,
            x.progress,
        )
        for x in lines
    )
    return csv_text([heading, *rows])
