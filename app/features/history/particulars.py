"""What a fuller list says of a tournament: who could enter, and how its rounds went."""

from collections import Counter
from dataclasses import dataclass, replace

import msgspec

from app.transport.wire import Wire
from arena.tournament.rounds.events import Bye
from arena.tournament.rounds.rounds import Rounds
from arena.tournament.settings import Entry
from arena.tournament.tournament import Tournament
from arena.tournament.verdict import Verdict


class RoundsStats(Wire, kw_only=True):
    games: int
    white_wins: int
    black_wins: int
    draws: int
    byes: int
    absences: int
    average_rating: int


@dataclass(frozen=True, slots=True)
class Particulars:
    """`entry` has no entry code. Only a format with rounds has the last two."""

    entry: Entry
    invited: list[str]
    stats: RoundsStats | None = None
    open_boards: int = 0


read_particulars = msgspec.json.Decoder(Particulars).decode


def particulars_of(tournament: Tournament) -> Particulars:
    shared = Particulars(
        replace(tournament.settings.entry, password=None), list(tournament.invited)
    )
    if not isinstance(rounds := tournament.format, Rounds):
        return shared
    return replace(shared, stats=stats_of(rounds), open_boards=len(rounds.fixtures.open))


def stats_of(rounds: Rounds) -> RoundsStats:
    results = Counter(board.verdict for round in rounds.table.rounds for board in round.boards)
    byes = Counter(bye for round in rounds.table.rounds for bye in round.paired.byes.values())
    ratings = [entrant.player.rating for entrant in rounds.tournament.entrants.values()]
    return RoundsStats(
        games=results.total(),
        white_wins=results[Verdict.WHITE_WINS] + results[Verdict.BLACK_ABSENT],
        black_wins=results[Verdict.BLACK_WINS] + results[Verdict.WHITE_ABSENT],
        draws=results[Verdict.DRAW],
        byes=byes[Bye.PAIRING],
        absences=byes.total() - byes[Bye.PAIRING],
        average_rating=sum(ratings) // (len(ratings) or 1),
    )
