"""A tournament's conditions of entry, each with whether the reader meets it."""

from typing import Annotated

from msgspec import field

from app.features.accounts.service import Accounts
from app.features.entries.cards import player_of
from app.features.entries.teams import team_pass
from app.features.teams.service import Teams
from app.platform.identity.caller import Caller
from app.transport.wire import Wire, doc
from arena.errors import Refused
from arena.game.perf_type import PerfType
from arena.tournament.admission import admit
from arena.tournament.settings import Entry
from arena.tournament.tournament import Tournament

_MET = "ok"


class ConditionVerdict(Wire):
    condition: str
    verdict: Annotated[str, doc("`ok`, or why the reader does not meet it")]


class Verdicts(Wire):
    accepted: bool
    all: list[ConditionVerdict] = field(name="list")


class EntryConditions:
    def __init__(self, accounts: Accounts, teams: Teams) -> None:
        self._accounts, self._teams = accounts, teams

    async def verdicts(self, caller: Caller | None, tournament: Tournament) -> Verdicts:
        settings, name = tournament.settings, caller.user.name if caller else ""
        is_in = name in tournament.entrants or name in tournament.invited
        return await self.judge(caller, settings.entry, settings.perf_type, is_in=is_in)

    async def judge(
        self, caller: Caller | None, entry: Entry, perf_type: PerfType, *, is_in: bool
    ) -> Verdicts:
        found = [
            ConditionVerdict(
                words, _MET if is_in else await self._verdict(caller, perf_type, condition)
            )
            for words, condition in _conditions(entry).items()
        ]
        return Verdicts(all(each.verdict == _MET for each in found), found)

    async def _verdict(self, caller: Caller | None, perf_type: PerfType, condition: Entry) -> str:
        if caller is None:
            return "Sign in to enter"
        player = await player_of(self._accounts, caller.user, perf_type)
        try:
            admit(condition, player, password=None, by_organiser=False, is_member=caller.is_member)
            if condition.team:
                await team_pass(self._teams, caller.user, condition.team, required=True)
        except Refused as refusal:
            return str(refusal)
        return _MET


def _conditions(entry: Entry) -> dict[str, Entry]:
    """Each condition by itself. An entry code is none: it is asked for on joining."""
    alone = {
        f"Member of the team {entry.team}": Entry(team=entry.team),
        "Member of the club": Entry(members_only=entry.members_only),
        "On the organiser's list": Entry(allow_list=entry.allow_list),
        f"Rated at least {entry.min_rating}": Entry(min_rating=entry.min_rating),
        f"Rated at most {entry.max_rating}": Entry(max_rating=entry.max_rating),
        "Not a bot": Entry(bots=entry.bots),
    }
    return {words: condition for words, condition in alone.items() if condition != Entry()}
