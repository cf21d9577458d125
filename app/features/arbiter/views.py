"""What the arbiter has done, by whom and why."""

from app.features.arbiter import schemas
from app.features.tournaments.formats import view_of
from app.features.tournaments.schemas import Ruling
from app.transport.wire import Wire, extend, plain
from arena.tournament.events import (
    Counted,
    Disqualified,
    Fact,
    RatingOverridden,
    Reinstated,
    Removed,
    Ruled,
    TimeGranted,
)
from arena.tournament.fixtures.slots import Cleared, Fixture
from arena.tournament.tournament import Tournament


def ruling(tournament: Tournament, fact: Fact) -> Ruling:
    part: Wire
    match fact:
        case Ruled():
            kind = "correction" if fact.was else "result"
            part = schemas.ResultRuling(
                game_id=fact.game or None,
                slot=fact.slot or None,
                white=fact.white,
                black=fact.black,
                result=fact.verdict,
                was=fact.was,
            )
        case Cleared():
            kind, part = "clear", schemas.ClearRuling(fact.slot, fact.white, fact.black, fact.was)
        case TimeGranted():
            kind, part = (
                "time",
                schemas.TimeRuling(fact.game, fact.color, plain(fact.added_ms / 1000)),
            )
        case Disqualified():
            kind, part = "disqualification", schemas.PlayerRuling(fact.name)
        case Reinstated():
            kind, part = "reinstatement", schemas.PlayerRuling(fact.name)
        case Removed():
            kind, part = "removal", schemas.PlayerRuling(fact.name)
        case RatingOverridden():
            kind, part = "rating", schemas.PlayerRuling(fact.name, fact.rating, fact.was)
        case Counted():
            kind, part = "counts", schemas.CountsRuling(fact.counts)
        case _:
            return view_of(tournament).ruling(fact)
    return extend(Ruling(type=kind, by=fact.by, reason=fact.reason, at=fact.at_ms), part)


def moves(fixture: Fixture) -> schemas.BoardMoves:
    board, sans = fixture.slot.start.board(), []
    fens = [board.fen()]
    for uci in fixture.moves:
        sans.append(board.san_and_push(board.parse_uci(uci)))
        fens.append(board.fen())
    return schemas.BoardMoves(sans, fens)
