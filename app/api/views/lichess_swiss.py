"""A Swiss in Lichess's words."""

from collections import Counter
from datetime import UTC, datetime

from app.api.views.json import Json, plain, present
from app.api.views.rounds import tie_break_values
from app.api.views.sight import Sight
from app.api.views.tournament import listing
from arena.formats.rounds.events import Bye
from arena.formats.rounds.swiss import Swiss
from arena.scoring import Outcome, Sheet
from arena.tournament.verdict import Verdict


def swiss_json(swiss: Swiss, now_ms: int) -> Json:
    line = listing(swiss, Sight())
    next_ms = swiss.next_round_ms if swiss.is_between_rounds and not swiss.stalled else None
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
        nbOngoing=len(swiss.open),
        status=status,
        nextRound=next_ms and {"at": _instant(next_ms), "in": max(0, next_ms - now_ms) // 1000},
        stats=_stats(swiss) if swiss.finished else None,
    )


def result_json(swiss: Swiss, name: str) -> Json:
    entrant, sheet = swiss.entrants[name], Sheet()
    for record in entrant.games:
        if record.counted and (result := record.official):
            outcome = Outcome.of(record.color_of(name), result.winner)
            rating = record.opponent_of(name).rating
            sheet.add(outcome, plies=result.plies, berserk=False, opponent_rating=rating)
    return present(
        rank=swiss.rank(name),
        points=plain(swiss.score(name)),
        tieBreak=tie_break_values(swiss, name)[0],
        rating=entrant.player.rating,
        username=name,
        title="BOT" if entrant.player.bot else None,
        performance=sheet.performance,
        absent=entrant.paused or None,
    )


def _stats(swiss: Swiss) -> Json:
    results = Counter(board.verdict for round in swiss.rounds for board in round.boards)
    byes = Counter(bye for round in swiss.rounds for bye in round.paired.byes.values())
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
