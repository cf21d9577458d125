"""What a Swiss and a round robin both add to the shared views."""

from collections import ChainMap, defaultdict
from collections.abc import Iterator

from app.features.formats.fixtures import views
from app.features.formats.fixtures.views import ladder_text
from app.features.formats.rounds import schemas
from app.features.formats.rounds.prize_fields import band_text
from app.features.tournaments.formats import FormatView, Unplayed
from app.features.tournaments.schemas import Ruling, Worth
from app.features.tournaments.sight import Sight
from app.transport.wire import extend, plain
from arena.tournament.events import Fact
from arena.tournament.records import GameRecord
from arena.tournament.rounds.events import Stall, Swapped, Unpaired
from arena.tournament.rounds.rounds import Rounds
from arena.tournament.rounds.sheet import cells
from arena.tournament.rounds.table import Table
from clocks.color import Color

_STALLS = {
    Stall.TOO_FEW_PLAYERS: "Fewer than two players are present and have paid.",
    Stall.DEAD_END: "No legal pairing is left. The organiser can pair by hand, or finish.",
    Stall.ENGINE_FAILED: "The pairing engine failed, and will be tried again in a minute:",
}


class RoundsView(FormatView[Rounds]):
    def listing(self, rounds: Rounds) -> schemas.Progress:
        return schemas.Progress(len(rounds.table.rounds), rounds.table.planned_rounds)

    def head(self, rounds: Rounds, now_ms: int, sight: Sight) -> schemas.RoundsHead:
        options, prizes = rounds.table.options, rounds.tournament.settings.prizes
        interval_ms, is_due = options.interval_ms, rounds.is_between_rounds and not rounds.stalled
        is_pairing = len(rounds.table.rounds) < rounds.table.planned_rounds
        return schemas.RoundsHead(
            version=sight.version_of(rounds.tournament),
            phase=_phase(rounds),
            next_round_at=rounds.next_round_ms if is_due else None,
            nb_open=len(rounds.fixtures.open),
            stalled=_stalled(rounds),
            warnings=self.warnings(rounds, sight)
            if is_pairing and not rounds.tournament.finished
            else [],
            round_interval="manual" if interval_ms is None else plain(interval_ms / 1000),
            tie_breaks=options.tie_breaks,
            playoff=options.playoff,
            playoff_two=ladder_text(options.ladders.two),
            playoff_three=ladder_text(options.ladders.three),
            playoff_four=ladder_text(options.ladders.four),
            currency=prizes.currency,
            entry_fee=amount(prizes.fee_cents),
            prizes=[amount(cents) for cents in prizes.place_cents],
            rating_prize=amount(prizes.gain_cents),
            share_prizes=prizes.shared,
            band_prizes=[f"{band_text(p.band)}={amount(p.cents)}" for p in prizes.by_band],
            one_prize_each=prizes.one_each,
        )

    def ruling(self, fact: Fact) -> Ruling:
        match fact:
            case Unpaired():
                kind, part = "unpair", schemas.RepairRuling(fact.number)
            case Swapped():
                kind, part = "swap", schemas.RepairRuling(fact.number, (fact.one, fact.other))
            case _:
                return super().ruling(fact)
        return extend(Ruling(type=kind, by=fact.by, reason=fact.reason, at=fact.at_ms), part)

    def warnings(self, rounds: Rounds, sight: Sight) -> list[schemas.RoundsWarning]:
        """For as long as a round is still to be paired."""
        tournament = rounds.tournament
        players = tournament.entrants if sight.fees else ()
        if not (unpaid := sum(sight.is_unpaid(tournament, name) for name in players)):
            return []
        text = f"{unpaid} of {len(players)} have not paid, and are not paired until they have."
        return [schemas.RoundsWarning("unpaid", text)]

    def row(self, rounds: Rounds, name: str, sight: Sight) -> schemas.RoundsRow:
        card, line = (
            rounds.tournament.entrants[name].card,
            cells(rounds.table.rounds, name, defaultdict(int)),
        )
        return schemas.RoundsRow(
            pairing_rating=card.rating,
            rating_source=card.rating_source,
            unpaid=sight.is_unpaid(rounds.tournament, name),
            lot=rounds.lot(name),
            tie_breaks=tie_break_values(rounds.table, name),
            sheet=schemas.RoundsSheet("".join(cell.result.strip() or "*" for cell in line)),
            byes=rounds.pairer.byes_asked(name),
        )

    def csv_cells(self, rounds: Rounds, name: str) -> dict[str, object]:
        table, card = rounds.table, rounds.tournament.entrants[name].card
        # An opponent who was removed has no rank.
        line = cells(table.rounds, name, ChainMap(table.ranks, defaultdict(int)))
        return {
            **dict(zip(table.options.tie_breaks, tie_break_values(table, name), strict=False)),
            **{
                f"Round {number}": f"{c.opponent}{c.color}{c.result}"
                if c.color != "-"
                else c.result
                for number, c in enumerate(line, 1)
            },
            "Pairing rating": card.rating,
            "Rating source": card.rating_source,
        }

    def worth(self, rounds: Rounds, record: GameRecord, color: Color) -> Worth:
        return views.worth(rounds.fixtures, record, color)

    def pgn_tags(self, rounds: Rounds, record: GameRecord, sight: Sight) -> dict[str, str]:
        return views.pgn_tags(rounds.fixtures, record, sight)

    def unplayed(self, rounds: Rounds, sight: Sight) -> Iterator[Unplayed]:
        return views.unplayed(rounds.fixtures, sight)


def amount(cents: int) -> float:
    return plain(cents / 100)


def tie_break_values(table: Table, name: str) -> list[float]:
    """As of the last round that is over, in the order of the settings."""
    _, values = table.ranking.places.get(name, (0, ()))
    return [plain(value) for value in values] or [0] * len(table.options.tie_breaks)


def _stalled(rounds: Rounds) -> schemas.Stalled | None:
    if (stalled := rounds.stalled) is None:
        return None
    return schemas.Stalled(stalled.stall, f"{_STALLS[stalled.stall]} {stalled.cause}".strip())


def _phase(rounds: Rounds) -> schemas.Phase:
    if rounds.tournament.finished:
        return "finished"
    if rounds.tournament.started_ms is None:
        return "entries"
    if rounds.is_between_rounds:
        return "break"
    return "playoff" if rounds.table.playoff else "round"
