from typing import Annotated

from app.features.games.schemas import Title
from app.features.tournaments.schemas import Head, Listing, ResultRow, Row
from app.transport.wire import Instant, Wire, adds_to, doc
from arena.formats.arena.options import PairBy
from arena.formats.arena.scoring import Reason


class BattleTeamIds(Wire):
    teams: list[str]
    nb_leaders: int


class BattleTeams(Wire):
    teams: Annotated[dict[str, tuple[str, None]], doc("By id, a name and, as on Lichess, no flair")]
    nb_leaders: int


class TeamWinner(Wire):
    id: str
    name: str


class Scorer(Wire):
    id: str
    name: str
    title: Title | None = None


class TeamLeader(Wire):
    user: Scorer
    score: int
    performance: int


class TeamRow(Wire, kw_only=True):
    rank: int
    id: str
    name: str
    score: int
    performance: Annotated[int, doc("The tie-break: the sum of its scoring players'")]
    nb_players: int
    players: Annotated[list[TeamLeader], doc("Those whose scores count")]


class TeamStandings(Wire):
    id: str
    teams: list[TeamRow]


@adds_to(Listing, Head)
class ArenaListing(Wire, kw_only=True):
    minutes: float
    finishes_at: Instant
    berserkable: bool
    streakable: bool
    pair_by: PairBy
    handicap: Annotated[bool, doc("The higher-rated player of a game has less time")] = False
    team_winner: TeamWinner | None = None


@adds_to(Listing)
class BattleListing(Wire):
    team_battle: BattleTeamIds


@adds_to(Head)
class ArenaHead(Wire):
    pairings_closed: bool
    team_battle: BattleTeams | None = None
    team_standing: Annotated[list[TeamRow], doc("The best ten teams")] | None = None


class ArenaSheet(Wire):
    scores: Annotated[str, doc("A digit a game, newest first")]
    fire: Annotated[bool, doc("Whether the next game counts double. Not in results")] | None = None
    reasons: Annotated[list[Reason], doc("For the latest 20 scores. Not in results")] | None = None


@adds_to(Row, ResultRow)
class ArenaRow(Wire):
    sheet: ArenaSheet | None = None
    performance: int | None = None
