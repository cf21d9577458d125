"""A team battle's standings: a team scores the sum of its best players."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sortedcontainers import SortedList

from arena.formats.arena.standings import Merit, Standings
from arena.tournament.settings import USUAL_LEADERS

MAX_LEADERS = 20
MAX_TEAMS = 200


@dataclass(frozen=True, slots=True)
class Leader:
    """`performance` is the rating until a first game."""

    name: str
    score: int
    performance: int


@dataclass(frozen=True, slots=True)
class TeamRow:
    """`performance`, the sum of the leaders', breaks ties."""

    team: str
    score: int
    performance: int
    players: int
    leaders: tuple[Leader, ...]
    has_played: bool


def team_row(team: str, best_first: Sequence[Merit], leaders: int) -> TeamRow:
    best = tuple(Leader(name, -score, -perf) for score, _, perf, _, name in best_first[:leaders])
    score, performance = sum(p.score for p in best), sum(p.performance for p in best)
    has_played = bool(best_first) and not best_first[0][1]
    return TeamRow(team, score, performance, len(best_first), best, has_played)


def rank_teams(rows: Iterable[TeamRow]) -> list[TeamRow]:
    return sorted(
        rows, key=lambda r: (not r.players, -r.score, not r.has_played, -r.performance, r.team)
    )


class TeamStandings:
    """Keeps each team's players in order, so that a result costs the same in any field."""

    def __init__(self, leaders: int = USUAL_LEADERS) -> None:
        self._leaders = leaders
        self._squads: defaultdict[str, SortedList[Merit]] = defaultdict(SortedList)
        self._places: dict[str, tuple[str, Merit]] = {}
        self._rows: dict[str, TeamRow] = {}

    def update(self, standings: Standings, name: str, team: str | None) -> None:
        """Call it whenever a player's line in `standings`, or their team, has changed."""
        if place := self._places.pop(name, None):
            self._squads[place[0]].remove(place[1])
            self._rows.pop(place[0], None)
        if team and name in standings:
            merit = standings.merit(name)
            self._places[name] = (team, merit)
            self._squads[team].add(merit)
            self._rows.pop(team, None)

    def count_leaders(self, leaders: int) -> None:
        self._leaders = leaders
        self._rows.clear()

    def size(self, team: str) -> int:
        return len(self._squads.get(team, ()))

    def ranked(self, teams: Iterable[str]) -> list[TeamRow]:
        return rank_teams(map(self._row, teams))

    def _row(self, team: str) -> TeamRow:
        if team not in self._rows:
            self._rows[team] = team_row(team, self._squads[team], self._leaders)
        return self._rows[team]
