"""The documents of a tournament in rounds: pairings, crosstable, playoff, prize list and TRF."""

from collections import defaultdict
from collections.abc import Mapping

from app.api.views.fixtures import fixture_json, match_json, person_json
from app.api.views.json import Json, plain, present, text
from app.api.views.rounds import amount, tie_break_values
from app.api.views.sight import Sight
from app.api.views.steps import Steps, encoded
from arena.formats.match import Match
from arena.formats.playoff import Triangle
from arena.formats.rounds.events import Bye
from arena.formats.rounds.rounds import Rounds
from arena.formats.rounds.sheet import Round, numbered
from arena.formats.rounds.swiss import Swiss
from arena.formats.slots import Fixture


def rounds_steps(tournament: Rounds, only: int | None, sight: Sight) -> Steps[str]:
    rounds: list[Json] = []
    scores: dict[str, float] = defaultdict(float)
    for number, round in enumerate(tournament.rounds[:only], 1):
        if only in (None, number):
            rounds.append((yield from _round(tournament, number, scores, sight)))
        for name in round.by_player:
            scores[name] += round.points(name)
            yield
    return text({"version": tournament.version, "rounds": rounds})


def _round(
    tournament: Rounds, number: int, scores: Mapping[str, float], sight: Sight
) -> Steps[Json]:
    def board(place: int, fixture: Fixture) -> Json:
        fields: Json = {"board": place, **fixture_json(tournament, fixture, sight)}
        for side in (fields["white"], fields["black"]):
            side["score"] = plain(scores[side["name"]])
        return fields

    round = tournament.rounds[number - 1]
    boards = yield from encoded(board(*each) for each in enumerate(round.boards, 1))
    byes = yield from encoded(
        person_json(tournament, name, sight)
        | {"bye": _bye(bye, sight), "points": plain(round.points(name))}
        for name, bye in round.paired.byes.items()
    )
    return {
        "round": number,
        "pairedAt": round.paired.at_ms,
        "isOver": round.is_over,
        "byHand": round.paired.by_hand,
        "boards": boards,
        "byes": byes,
    }


def crosstable_steps(tournament: Rounds, sight: Sight) -> Steps[str]:
    numbers, ranks = numbered(tournament.seeds()), tournament.ranks
    players = yield from encoded(
        person_json(tournament, name, sight)
        | present(
            rank=ranks.get(name),
            lot=tournament.lot(name),
            number=numbers[name],
            ratingSource=tournament.everyone[name].card.rating_source,
            withdraw=tournament.everyone[name].paused or None,
            unpaid=sight.is_unpaid(tournament, name) or None,
            byes=tournament.byes_asked(name) if isinstance(tournament, Swiss) else None,
            score=plain(tournament.score(name)),
            tieBreaks=tie_break_values(tournament, name),
            rounds=[_cell(round, name, ranks, sight) for round in tournament.rounds],
        )
        for name in ranks | numbers
    )
    return text(
        {
            "version": tournament.version,
            "nbRounds": tournament.planned_rounds,
            "tieBreaks": tournament.settings.rounds.tie_breaks,
            "tieBreaksAfterRound": tournament.ranking.rounds,
            "players": players,
        }
    )


def playoff_json(tournament: Rounds, sight: Sight) -> Json:
    playoff = tournament.playoff
    names = playoff.players if playoff else tournament.tied_for_first
    by_lot = tournament.playoffs[frozenset(names)][1].by_lot if playoff else ()
    return present(
        version=tournament.version,
        players=[person_json(tournament, n, sight) | {"orderByLot": n in by_lot} for n in names],
        parts=[
            {"name": name, **_part(tournament, part, sight)}
            for name, part in (playoff.parts if playoff else ())
        ],
        chosenByLot=tournament.is_playoff_field_by_lot or None,
        champion=playoff and playoff.champion,
    )


def prizes_json(tournament: Rounds, sight: Sight) -> Json:
    awards = tournament.awards()
    return {
        "version": tournament.version,
        "isFinal": tournament.finished is not None,
        "currency": tournament.settings.prizes.currency,
        "total": amount(sum(award.cents for award in awards)),
        "awards": [
            person_json(tournament, award.name, sight)
            | present(
                prize="place" if award.places else "ratingGain",
                places=award.places,
                ratingGain=None if award.places else tournament.rating_gain(award.name),
                score=plain(tournament.score(award.name)),
                amount=amount(award.cents),
            )
            for award in awards
        ],
    }


def _bye(bye: Bye, sight: Sight) -> Bye:
    return Bye.ABSENT if bye is Bye.UNPAID and not sight.fees else bye


def _cell(round: Round, name: str, ranks: dict[str, int], sight: Sight) -> Json:
    turn = round.of_player(name)
    if isinstance(turn, Bye):
        return {"bye": _bye(turn, sight), "points": plain(round.points(name))}
    color, verdict = turn.slot.color_of(name), turn.verdict
    opponent = turn.slot.player(color.other)
    return present(
        slot=turn.slot.id,
        gameId=turn.record and turn.record.created.id,
        color=color,
        opponent=opponent,
        opponentRank=ranks.get(opponent),
        points=plain(turn.points(name)) if verdict else None,
        forfeit=(verdict and verdict.is_forfeit) or None,
    )


def _part(tournament: Rounds, part: Match | Triangle, sight: Sight) -> Json:
    if isinstance(part, Match):
        return match_json(tournament, part, sight)
    return {
        "players": [
            person_json(tournament, name, sight) | {"score": plain(part.points(name))}
            for name in part.players
        ],
        "games": [fixture_json(tournament, game, sight) | {"stage": 1} for game in part.games],
    }
