"""The documents of a tournament in rounds: pairings, crosstable, playoff, prize list and TRF."""

from dataclasses import replace

from app.api.views.fixtures import fixture_json, match_json, person_json
from app.api.views.json import Json, plain, present
from app.api.views.rounds import amount, tie_break_values
from app.api.views.sight import Sight
from arena.formats.match import Match
from arena.formats.playoff import Triangle
from arena.formats.rounds.events import Bye
from arena.formats.rounds.rounds import Rounds
from arena.formats.rounds.sheet import Round, numbered
from arena.formats.rounds.swiss import Swiss
from pairing.trf import NAME_WIDTH, write_trf


def round_json(tournament: Rounds, number: int, sight: Sight) -> Json:
    round, earlier = tournament.rounds[number - 1], tournament.rounds[: number - 1]
    boards = [
        {"board": board, **fixture_json(tournament, fixture, sight)}
        for board, fixture in enumerate(round.boards, 1)
    ]
    for side in (board[color] for board in boards for color in ("white", "black")):
        side["score"] = plain(sum(r.points(side["name"]) for r in earlier))
    return {
        "round": number,
        "pairedAt": round.paired.at_ms,
        "isOver": round.is_over,
        "byHand": round.paired.by_hand,
        "boards": boards,
        "byes": [
            person_json(tournament, name, sight)
            | {"bye": _bye(bye, sight), "points": plain(round.points(name))}
            for name, bye in round.paired.byes.items()
        ],
    }


def crosstable_json(tournament: Rounds, sight: Sight) -> Json:
    numbers = numbered(tournament.seeds())
    ranks = {n: tournament.rank(n) for n in tournament.ranked(0, len(tournament.entrants))}
    return {
        "version": tournament.version,
        "nbRounds": tournament.planned_rounds,
        "tieBreaks": tournament.settings.rounds.tie_breaks,
        "tieBreaksAfterRound": tournament.ranking.rounds,
        "players": [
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
        ],
    }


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


def trf_text(tournament: Rounds, sight: Sight) -> str:
    """The rounds so far. A playoff is not in it, but for the ranks."""
    settings, names = tournament.settings, tournament.seeds()
    table = tournament.crosstable(names, len(tournament.rounds), tournament.planned_rounds)
    ranks = numbered(list(dict.fromkeys([*tournament.ranked(0, len(names)), *names])))
    lines = tuple(
        replace(
            line,
            name=_trf_name(name, sight),
            rank=tournament.rank(name) if name in tournament.entrants else ranks[name],
        )
        for name, line in zip(names, table.lines, strict=True)
    )
    control = settings.time_control
    more = [
        ("102", tournament.creator),
        ("122", f"{control.initial_ms / 60_000:g} min + {control.increment_ms / 1000:g} s a move"),
    ]
    return write_trf(replace(table, lines=lines), settings.name, more)


def _trf_name(name: str, sight: Sight) -> str:
    room = NAME_WIDTH - len(f" ({name})")
    display_name = sight.real_name(name)
    return f"{display_name[:room]} ({name})" if display_name and room > 0 else name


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
