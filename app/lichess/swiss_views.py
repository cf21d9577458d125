"""A Swiss in Lichess's words."""

from collections import Counter
from datetime import UTC, datetime

from msgspec import to_builtins

from app.features.formats.rounds.service import in_rounds
from app.features.formats.rounds.view import tie_break_values
from app.features.tournaments.sight import Sight
from app.features.tournaments.views import listing
from app.transport.json import Json, present
from app.transport.wire import plain
from arena.formats.arena.scoring import Outcome, Sheet
from arena.tournament.rounds.events import Bye
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict


def swiss_json(swiss: Tournament, now_ms: int) -> Json:
    line = to_builtins(listing(swiss, Sight()))
    next_ms = (
        in_rounds(swiss).next_round_ms
        if in_rounds(swiss).is_between_rounds and not in_rounds(swiss).stalled
        else None
    )
    if swiss.started_ms is None and not swiss.finished:
        next_ms = swiss.settings.starts_ms
    status = "finished" if swiss.finished else "created" if swiss.started_ms is None else "started"
    return present(
        **{key: line[key] for key in ("id", "round", "nbRounds", "nbPlayers", "rated")},
        createdBy=swiss.creator.lower(),
        name=swiss.settings.name,
        startsAt=_instant(line["startsAt"]),
        clock={key: line["clock"][key] for key in ("limit", "increment")},
        variant="standard",
        nbOngoing=len(in_rounds(swiss).fixtures.open),
        status=status,
        nextRound=next_ms and {"at": _instant(next_ms), "in": max(0, next_ms - now_ms) // 1000},
        stats=_stats(swiss) if swiss.finished else None,
    )


def result_json(swiss: Tournament, name: str) -> Json:
    entrant, sheet = swiss.entrants[name], Sheet()
    for record in entrant.games:
        if record.counted and (result := record.official):
            outcome = Outcome.of(record.color_of(name), result.winner)
            rating = record.opponent_of(name).rating
            sheet.add(outcome, plies=result.plies, berserk=False, opponent_rating=rating)
    return present(
        rank=swiss.rank(name),
        points=plain(swiss.score(name)),
        tieBreak=tie_break_values(in_rounds(swiss).table, name)[0],
        rating=entrant.player.rating,
        username=name,
        title="BOT" if entrant.player.bot else None,
        performance=sheet.performance,
        absent=entrant.paused or None,
    )


def _stats(swiss: Tournament) -> Json:
    results = Counter(
        board.verdict for round in in_rounds(swiss).table.rounds for board in round.boards
    )
    byes = Counter(
        bye for round in in_rounds(swiss).table.rounds for bye in round.paired.byes.values()
    )
    ratings = [entrant.player.rating for entrant in swiss.entrants.values()]
    return {
        "games": results.total(),
        "whiteWins": results[Verdict.WHITE_WINS] + results[Verdict.BLACK_ABSENT],
        "blackWins": results[Verdict.BLACK_WINS] + results[Verdict.WHITE_ABSENT],
        "draws": results[Verdict.DRAW],
        "byes": byes[Bye.PAIRING],
        "absences": byes.total() - byes[Bye.PAIRING],
        "averageRating": sum(ratings) // (len(ratings) or 1),
    }


def _instant(at_ms: int) -> str:
    return f"{datetime.fromtimestamp(at_ms // 1000, UTC):%Y-%m-%dT%H:%M:%S}.{at_ms % 1000:03}Z"
