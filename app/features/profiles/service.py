from collections.abc import AsyncIterator, Sequence

from msgspec.structs import asdict

from app.engine.archive.archive import Archive
from app.engine.archive.ratings import Perf
from app.engine.tournament.hosts import Hosts
from app.features.accounts.service import Accounts
from app.features.accounts.users import no_such_user
from app.features.profiles import schemas
from app.features.roster.service import Roster
from app.features.teams.service import Teams
from app.features.teams.team import Seat
from app.features.tournaments.policy import may_see_game
from app.platform.identity.caller import Caller
from app.platform.identity.scopes import MANAGE_ACCOUNT, SEE_SCOPES
from app.platform.identity.user import User
from app.platform.settings import Settings
from arena.errors import Refused
from arena.game.events import GameCreated
from arena.tournament.ids import tournament_of

MAX_USERS = 300
_AT_ONCE = 200


class Profiles:
    def __init__(
        self,
        accounts: Accounts,
        teams: Teams,
        roster: Roster,
        archive: Archive,
        hosts: Hosts,
        settings: Settings,
    ) -> None:
        self._accounts, self._teams, self._roster = accounts, teams, roster
        self._archive, self._hosts, self._settings = archive, hosts, settings

    async def of(self, users: Sequence[User]) -> list[schemas.Profile]:
        ids = [user.id for user in users]
        perfs, progress = await self._accounts.perfs(ids), await self._accounts.progress(ids)
        return [
            schemas.Profile(
                id=user.id,
                username=user.name,
                title="BOT" if user.bot else None,
                owner=user.owner,
                house=user.is_house,
                arbiter=user.arbiter,
                disabled=user.banned or user.deleted,
                created_at=user.created_ms,
                perfs={
                    speed.value: _record(perf, progress.get((user.id, speed), 0))
                    for speed, perf in perfs[user.id].items()
                },
            )
            for user in users
        ]

    async def named(self, names: Sequence[str]) -> list[schemas.Profile]:
        if len(names) > MAX_USERS:
            raise Refused(
                "Ask for at most {limit} users at a time",
                code="tooManyAsked.users",
                limit=MAX_USERS,
            )
        return await self.of(await self._accounts.find_many(names))

    async def public(self, caller: Caller | None, name: str) -> schemas.FullProfile:
        if (user := await self._accounts.get(name)).deleted:
            raise no_such_user(name)
        return await self._full(caller, user, include_private=False)

    async def own(self, caller: Caller) -> schemas.OwnAccount:
        """Only this view has the full name, and counts the games of private events."""
        user = caller.user
        member = await self._roster.member(user) if caller.has("preference:read") else None
        return schemas.OwnAccount(
            **asdict(await self._full(caller, user, include_private=caller.has(*SEE_SCOPES))),
            admin=user.admin,
            blocking=tuple(sorted(caller.blocking)) if caller.has("follow:write") else (),
            moderator=user.admin or user.moderator,
            has_password=await self._accounts.sessions.has_password(user),
            profile=schemas.RealName(member.name) if member else None,
        )

    async def own_bots(self, caller: Caller) -> list[schemas.Profile]:
        caller.require(MANAGE_ACCOUNT)
        return await self.of(await self._accounts.bots_of(caller.user))

    async def team_members(self, id: str) -> AsyncIterator[schemas.TeamMember]:
        """The newest first."""
        async for seat, profile in self._seated((await self._teams.members(id))[::-1]):
            yield schemas.TeamMember(
                **asdict(profile), name=profile.username, joined_team_at=seat.since_ms
            )

    async def team_applicants(
        self, caller: Caller, id: str, *, declined: bool
    ) -> list[schemas.TeamApplicant]:
        seats = await self._teams.requests(caller, id, declined=declined)
        return [
            schemas.TeamApplicant(
                schemas.JoinRequest(seat.team_id, seat.user_id, seat.since_ms, seat.message),
                profile,
            )
            async for seat, profile in self._seated(seats)
        ]

    def games_in_view(self, caller: Caller | None, name: str) -> list[GameCreated]:
        """The games that `name` has in play, less those that the caller may not see."""
        return [
            host.games[game].created
            for game in self._hosts.playing.get(name, ())
            if may_see_game(caller, host := self._hosts.live[tournament_of(game)].state, game)
        ]

    async def _full(
        self, caller: Caller | None, user: User, *, include_private: bool
    ) -> schemas.FullProfile:
        [profile] = await self.of([user])
        played = await self._archive.count_games(user.id, include_private=include_private)
        meetings = 0
        if caller and caller.user.id != user.id:
            meetings = await self._archive.count_meetings(user.id, caller.user.id)
        count = schemas.GameCounts(
            all=played.all,
            rated=played.rated,
            win=played.win,
            draw=played.draw,
            loss=played.loss,
            playing=len(self.games_in_view(caller, user.name)),
            me=meetings,
            bookmark=0,
            imported=0,
        )
        url = f"{self._settings.base_url}/@/{user.name}"
        return schemas.FullProfile(**asdict(profile), count=count, url=url)

    async def _seated(self, seats: Sequence[Seat]) -> AsyncIterator[tuple[Seat, schemas.Profile]]:
        for start in range(0, len(seats), _AT_ONCE):
            batch = seats[start : start + _AT_ONCE]
            users = await self._accounts.find_many([seat.user_id for seat in batch])
            for pair in zip(batch, await self.of(users), strict=True):
                yield pair


def _record(perf: Perf, progress: int) -> schemas.SpeedRecord:
    rating = perf.rating
    return schemas.SpeedRecord(
        perf.games, rating.shown, int(rating.deviation), progress, rating.provisional
    )
