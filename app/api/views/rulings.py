"""What the arbiter has done, by whom and why."""

from app.api.views.json import Json, plain, present, text
from app.api.views.steps import Steps, encoded
from arena.formats.rounds.events import HandPaired, RoundsChanged
from arena.tournament.events import Counted, Fact, RatingOverridden, Removed, Ruled, TimeGranted
from arena.tournament.tournament import Tournament


def rulings_steps(tournament: Tournament) -> Steps[str]:
    return text({"rulings": (yield from encoded(map(_ruling, tournament.rulings)))})


def _ruling(fact: Fact) -> Json:
    match fact:
        case Ruled():
            fields = present(
                type="correction" if fact.was else "result",
                gameId=fact.game or None,
                slot=fact.slot or None,
                white=fact.white,
                black=fact.black,
                result=fact.verdict,
                was=fact.was,
            )
        case TimeGranted():
            seconds = plain(fact.added_ms / 1000)
            fields = present(type="time", gameId=fact.game, color=fact.color, seconds=seconds)
        case Removed():
            fields = present(type="removal", name=fact.name)
        case RatingOverridden():
            fields = present(type="rating", name=fact.name, rating=fact.rating, was=fact.was)
        case HandPaired():
            fields = present(type="pairing", round=fact.number, pairs=fact.pairs, byes=fact.byes)
        case RoundsChanged():
            fields = present(type="rounds", nbRounds=fact.count, was=fact.was)
        case Counted():
            fields = present(type="counts", counts=fact.counts)
        case _:
            raise TypeError(f"{type(fact).__name__} is not a ruling")
    return fields | {"by": fact.by, "reason": fact.reason, "at": fact.at_ms}
