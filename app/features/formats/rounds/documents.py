"""The documents of a tournament in rounds: pairings, crosstable, playoff and prize list."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import asdict, replace

from app.features.formats.fixtures import views
from app.features.formats.fixtures.schemas import Fixture
from app.features.formats.rounds import schemas
from app.features.formats.rounds.prize_fields import band_text
from app.features.formats.rounds.view import amount, tie_break_values
from app.features.tournaments.sight import Sight
from app.transport.steps import Steps, gathered
from app.transport.wire import plain, text
from arena.tournament.fixtures import slots
from arena.tournament.fixtures.match import Match
from arena.tournament.fixtures.playoff import Triangle
from arena.tournament.rounds.events import Bye
from arena.tournament.rounds.rounds import Rounds
from arena.tournament.rounds.sheet import Round, numbered


def rounds_steps(rounds: Rounds, sight: Sight, only: int | None = None) -> Steps[str]:
    shown: list[schemas.Round] = []
    scores: dict[str, float] = defaultdict(float)
    for number, round in enumerate(rounds.table.rounds[:only], 1):
        if only in (None, number):
            shown.append((yield from _round(rounds, number, scores, sight)))
        for name in round.by_player:
            scores[name] += rounds.table.points(round, name)
            yield
    return text(schemas.RoundList(rounds.tournament.length, shown))


def _round(
    rounds: Rounds, number: int, scores: Mapping[str, float], sight: Sight
) -> Steps[schemas.Round]:
    fixtures, round = rounds.fixtures, rounds.table.rounds[number - 1]

    def board(place: int, fixture: slots.Fixture) -> Fixture:
        shown = views.fixture(fixtures, fixture, sight)
        white, black = (replace(p, score=plain(scores[p.name])) for p in (shown.white, shown.black))
        return replace(shown, board=place, white=white, black=black)

    def bye(name: str, why: Bye) -> schemas.RoundBye:
        person, points = views.person(fixtures, name, sight), plain(round.points(name))
        return schemas.RoundBye(**asdict(person), bye=_bye(why, sight), points=points)

    return schemas.Round(
        round=number,
        paired_at=round.paired.at_ms,
        is_over=round.is_over,
        by_hand=round.paired.by_hand,
        boards=(yield from gathered(board(*each) for each in enumerate(round.boards, 1))),
        byes=(yield from gathered(bye(*each) for each in round.paired.byes.items())),
    )


def crosstable_steps(rounds: Rounds, sight: Sight) -> Steps[str]:
    table, everyone = rounds.table, rounds.fixtures.everyone
    numbers, ranks = numbered(table.seeds()), table.ranks
    players = yield from gathered(
        schemas.CrosstableLine(
            **asdict(views.person(rounds.fixtures, name, sight, table.score(name))),
            rank=ranks.get(name),
            lot=table.lot(name),
            number=numbers[name],
            rating_source=everyone[name].card.rating_source,
            withdraw=everyone[name].paused,
            annulled=name in table.annulled,
            unpaid=sight.is_unpaid(rounds.tournament, name),
            byes=rounds.pairer.byes_asked(name),
            tie_breaks=tie_break_values(table, name),
            rounds=[_cell(round, name, ranks, sight) for round in table.rounds],
        )
        for name in ranks | numbers
    )
    crosstable = schemas.Crosstable(
        version=sight.version_of(rounds.tournament),
        nb_rounds=table.planned_rounds,
        tie_breaks=table.options.tie_breaks,
        tie_breaks_after_round=table.ranking.rounds,
        players=players,
    )
    return text(crosstable)


def playoff_steps(rounds: Rounds, sight: Sight) -> Steps[str]:
    yield
    table, playoff = rounds.table, rounds.table.playoff
    names = playoff.players if playoff else table.tied_for_first
    by_lot = table.playoffs[frozenset(names)][1].by_lot if playoff else ()
    people = (views.person(rounds.fixtures, name, sight) for name in names)
    shown = schemas.Playoff(
        version=sight.version_of(rounds.tournament),
        players=[schemas.PlayoffPlayer(**asdict(p), order_by_lot=p.name in by_lot) for p in people],
        parts=[_part(rounds, *part, sight) for part in (playoff.parts if playoff else ())],
        chosen_by_lot=table.is_playoff_field_by_lot,
        champion=playoff.champion if playoff else None,
    )
    return text(shown)


def prizes_steps(rounds: Rounds, sight: Sight) -> Steps[str]:
    table, awards = rounds.table, rounds.table.awards()
    shown = yield from gathered(
        schemas.Award(
            **asdict(views.person(rounds.fixtures, award.name, sight, table.score(award.name))),
            prize="band" if award.band else "place" if award.places else "ratingGain",
            band=band_text(award.band) if award.band else None,
            places=award.places,
            rating_gain=None if award.places else table.rating_gain(award.name),
            amount=amount(award.cents),
        )
        for award in awards
    )
    prizes = schemas.PrizeList(
        version=sight.version_of(rounds.tournament),
        is_final=rounds.tournament.finished is not None,
        currency=rounds.tournament.settings.prizes.currency,
        total=amount(sum(award.cents for award in awards)),
        awards=shown,
    )
    return text(prizes)


def _bye(bye: Bye, sight: Sight) -> Bye:
    return Bye.ABSENT if bye is Bye.UNPAID and not sight.fees else bye


def _cell(round: Round, name: str, ranks: dict[str, int], sight: Sight) -> schemas.CrosstableCell:
    turn = round.of_player(name)
    if isinstance(turn, Bye):
        return schemas.CrosstableCell(bye=_bye(turn, sight), points=plain(round.points(name)))
    color, verdict = turn.slot.color_of(name), turn.verdict
    opponent = turn.slot.player(color.other)
    return schemas.CrosstableCell(
        slot=turn.slot.id,
        game_id=turn.record.created.id if turn.record else None,
        color=color,
        opponent=opponent,
        opponent_rank=ranks.get(opponent),
        points=plain(turn.points(name)) if verdict else None,
        forfeit=bool(verdict and verdict.is_forfeit),
    )


def _part(rounds: Rounds, name: str, part: Match | Triangle, sight: Sight) -> schemas.PlayoffPart:
    fixtures = rounds.fixtures
    if isinstance(part, Match):
        return schemas.PlayoffPart(**asdict(views.match(fixtures, part, sight)), name=name)
    return schemas.PlayoffPart(
        name=name,
        players=[views.person(fixtures, n, sight, part.points(n)) for n in part.players],
        games=[replace(views.fixture(fixtures, game, sight), stage=1) for game in part.games],
    )
