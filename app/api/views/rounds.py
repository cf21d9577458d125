"""What a Swiss or a round robin adds to the shared views."""

from collections import ChainMap, defaultdict

from app.api.views import formats
from app.api.views.fixtures import ladder_text
from app.api.views.json import Json, plain, present
from app.api.views.sight import Sight
from arena.formats.rounds.events import Stall
from arena.formats.rounds.rounds import Rounds
from arena.formats.rounds.sheet import cells
from arena.formats.rounds.swiss import Swiss

_STALLS = {
    Stall.TOO_FEW_PLAYERS: "Fewer than two players are present and have paid.",
    Stall.DEAD_END: "No legal pairing is left. The organiser can pair by hand, or finish.",
    Stall.ENGINE_FAILED: "The pairing engine failed, and will be tried again in a minute:",
}


def amount(cents: int) -> float:
    return plain(cents / 100)


def tie_break_values(tournament: Rounds, name: str) -> list[float]:
    """As of the last round that is over, in the order of the settings."""
    _, values = tournament.ranking.places.get(name, (0, ()))
    return [plain(value) for value in values] or [0] * len(tournament.settings.rounds.tie_breaks)


@formats.listing_fields.register
def _listing(tournament: Rounds) -> Json:
    return present(round=len(tournament.rounds), nbRounds=tournament.planned_rounds)


@formats.live_fields.register
def _live(tournament: Rounds, now_ms: int, sight: Sight) -> Json:
    options, prizes = tournament.settings.rounds, tournament.settings.prizes
    stalled, is_swiss = tournament.stalled, isinstance(tournament, Swiss)
    interval_ms = options.interval_ms
    is_due = tournament.is_between_rounds and not stalled
    return present(
        version=tournament.version,
        phase=_phase(tournament),
        nextRoundAt=tournament.next_round_ms if is_due else None,
        nbOpen=len(tournament.open),
        stalled=stalled
        and {"code": stalled.stall, "text": f"{_STALLS[stalled.stall]} {stalled.cause}".strip()},
        warnings=_warnings(tournament, sight),
        roundInterval="manual" if interval_ms is None else plain(interval_ms / 1000),
        maxByes=options.most_byes if is_swiss else None,
        doubleRoundRobin=None if is_swiss else options.double,
        tieBreaks=options.tie_breaks,
        playoff=options.playoff,
        playoffTwo=ladder_text(options.ladders.two),
        playoffThree=ladder_text(options.ladders.three),
        playoffFour=ladder_text(options.ladders.four),
        currency=prizes.currency,
        entryFee=amount(prizes.fee_cents),
        prizes=[amount(cents) for cents in prizes.place_cents],
        ratingPrize=amount(prizes.gain_cents),
        sharePrizes=prizes.shared,
    )


@formats.row_fields.register
def _row(tournament: Rounds, name: str, sight: Sight) -> Json:
    card = tournament.entrants[name].card
    return present(
        pairingRating=card.rating,
        ratingSource=card.rating_source,
        unpaid=sight.is_unpaid(tournament, name) or None,
        lot=tournament.lot(name),
        tieBreaks=tie_break_values(tournament, name),
        sheet={"scores": "".join(_letters(tournament, name))},
        byes=tournament.byes_asked(name) if isinstance(tournament, Swiss) else None,
    )


@formats.csv_cells.register
def _cells(tournament: Rounds, name: str) -> dict[str, object]:
    card, codes = tournament.entrants[name].card, tournament.settings.rounds.tie_breaks
    # An opponent who was removed has no rank.
    line = cells(tournament.rounds, name, ChainMap(tournament.ranks, defaultdict(int)))
    return {
        **dict(zip(codes, tie_break_values(tournament, name), strict=False)),
        **{
            f"Round {number}": f"{c.opponent}{c.color}{c.result}" if c.color != "-" else c.result
            for number, c in enumerate(line, 1)
        },
        "Pairing rating": card.rating,
        "Rating source": card.rating_source,
    }


def _letters(tournament: Rounds, name: str) -> list[str]:
    return [cell.result.strip() or "*" for cell in cells(tournament.rounds, name, defaultdict(int))]


def _phase(tournament: Rounds) -> str:
    if tournament.finished:
        return "finished"
    if tournament.started_ms is None:
        return "entries"
    if tournament.is_between_rounds:
        return "break"
    return "playoff" if tournament.playoff else "round"


def _warnings(tournament: Rounds, sight: Sight) -> list[Json]:
    warnings = []
    players, rounds = len(tournament.entrants), tournament.planned_rounds
    if tournament.finished or len(tournament.rounds) >= rounds:
        return []
    if isinstance(tournament, Swiss) and players < tournament.players_advised:
        text = (
            f"With fewer than {tournament.players_advised} players, {rounds} rounds may run out "
            "of legal pairings. Play fewer rounds, or a round robin."
        )
        warnings.append({"code": "tooManyRounds", "text": text})
    if sight.fees and (
        unpaid := sum(sight.is_unpaid(tournament, name) for name in tournament.entrants)
    ):
        text = f"{unpaid} of {players} have not paid, and are not paired until they have."
        warnings.append({"code": "unpaid", "text": text})
    return warnings
