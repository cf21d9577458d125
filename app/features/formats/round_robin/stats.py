"""A round robin as a measure of strength."""

from typing import Annotated

from app.features.tournaments.sight import Sight
from app.transport.steps import Steps, gathered
from app.transport.wire import Wire, doc, plain, text
from arena.errors import Refused
from arena.formats.round_robin import elo
from arena.tournament.rounds.rounds import Rounds

Elo = Annotated[float | None, doc("Null where it has no bound, as for a perfect score")]


class Strength(Wire, kw_only=True):
    """Against the field. `eloLow` and `eloHigh` bound the 95% interval."""

    name: str
    games: Annotated[int, doc("Those counted: no forfeit, and only whole pairs")]
    points: float
    elo: Elo
    elo_low: Elo
    elo_high: Elo


class MatchStats(Wire, kw_only=True):
    """With two entrants, `pentanomial` and `los` are those of the first of `players`."""

    players: Annotated[list[Strength], doc("Best first")]
    pentanomial: Annotated[list[int], doc("Pairs that scored 0, ½, 1, 1½ and 2")] | None = None
    los: Annotated[float, doc("The likelihood of superiority, from 0 to 1")] | None = None


def stats_steps(rounds: Rounds, sight: Sight) -> Steps[str]:
    table = rounds.table
    if not table.is_round_robin:
        raise Refused("Only a round robin has this", code="wrongSystem.roundRobin")
    games_each = min(2, rounds.tournament.settings.options.games_per_pairing)
    boards = (board for round in table.rounds for board in round.boards)
    scores = elo.trials(boards, games_each)
    players = yield from gathered(_strength(name, scores[name], games_each) for name in table.ranks)
    players.sort(key=lambda each: -each.points / each.games if each.games else 1)
    if len(players) != 2 or len(table.drawn) > 2:
        return text(MatchStats(players=players))
    best = scores[players[0].name]
    counts = elo.pentanomial(best) if games_each == 2 else None
    los = round(elo.estimate(best).los, 6) if best else 0.5
    return text(MatchStats(players=players, pentanomial=counts, los=los))


def _strength(name: str, scores: list[float], games_each: int) -> Strength:
    found = elo.estimate(scores or [0])
    middle, low, high = (each and round(each, 2) for each in (found.elo, found.low, found.high))
    games, points = len(scores) * games_each, plain(sum(scores) * games_each)
    return Strength(name=name, games=games, points=points, elo=middle, elo_low=low, elo_high=high)
