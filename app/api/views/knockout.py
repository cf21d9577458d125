"""A cup's bracket, and what a cup adds to the shared views."""

from weakref import WeakKeyDictionary

from msgspec import Raw

from app.api.views import formats
from app.api.views.fixtures import fixture_json, ladder_text, match_json, person_json
from app.api.views.json import Json, present, text
from app.api.views.sight import Sight
from app.api.views.steps import Steps, encoded, gathered
from arena.formats.knockout.bracket import Bracket, Side, Tie
from arena.formats.knockout.cup import Knockout
from arena.tournament.settings import Draw

# Every watcher asks again after each result, which changes few of up to a thousand matches.
_ties: WeakKeyDictionary[Knockout, dict[tuple[str, bool], tuple[Tie, Sight, Raw]]] = (
    WeakKeyDictionary()
)


def bracket_steps(cup: Knockout, sight: Sight) -> Steps[str]:
    """Until the draw it is a preview, which leaves blank the lines that a lot will fill."""
    options = cup.settings.knockout
    entered = {name.lower() for name in cup.everyone}
    named = (*(name for name, _ in options.prequalified), *options.byes)
    fields = {
        "version": cup.version,
        "preview": cup.drawn is None,
        "draw": options.draw,
        "notEntered": [name for name in named if name not in entered],
    }
    if (bracket := cup.bracket or cup.preview()) is None:
        return text(fields | {"players": [], "rounds": []})
    plan, counted = bracket.plan, {g.slot.id for tie in bracket.ties for g in tie.games}
    players = yield from encoded(_player(cup, bracket, name, sight) for name in bracket.places)
    matches = []
    for ties in bracket.rounds:
        matches.append((yield from gathered(_tie(cup, bracket, tie, sight) for tie in ties)))
    fields |= present(
        size=plan.size,
        byes=plan.byes,
        prequalifiedEnterRound=plan.prequalified_round,
        adjustments=[{"code": change, "text": change.text} for change in plan.adjustments],
        drawnAt=cup.drawn and cup.drawn.at_ms,
        players=players,
        rounds=[
            present(
                round=number,
                drawnAt=cup.redraws[number].at_ms if number in cup.redraws else None,
                matches=made,
            )
            for number, made in enumerate(matches, 1)
        ],
        thirdPlace=bracket.third_place and _tie(cup, bracket, bracket.third_place, sight),
        winner=cup.champion,
        superseded=[
            fixture_json(cup, f, sight) for id, f in cup.fixtures.items() if id not in counted
        ],
    )
    return text(fields)


def _player(cup: Knockout, bracket: Bracket, name: str, sight: Sight) -> Json:
    place = bracket.places[name]
    return person_json(cup, name, sight) | present(
        seed=place.seed,
        entersRound=place.round,
        prequalified=place.prequalified or None,
        bye=(place.round > 1 and not place.prequalified) or None,
    )


def _tie(cup: Knockout, bracket: Bracket, tie: Tie, sight: Sight) -> Raw:
    kept, key = _ties.setdefault(cup, {}), (tie.id, sight.names is None)
    if key not in kept or kept[key][0] is not tie or kept[key][1].names != sight.names:
        fields = {"id": tie.id, "sides": [_side(cup, bracket, side) for side in tie.sides]}
        games = match_json(cup, tie.match, sight) if tie.match and cup.drawn else {}
        kept[key] = tie, sight, Raw(text(fields | games))
    return kept[key][2]


def _side(cup: Knockout, bracket: Bracket, side: Side) -> Json:
    if side.name is None or side.source is not None:
        return present(name=side.name, source=side.source)
    place = bracket.places[side.name]
    is_placed = cup.drawn is not None or cup.settings.knockout.draw is Draw.SEED
    entry = "prequalified" if place.prequalified else "bye" if place.round > 1 else "direct"
    return present(name=side.name if is_placed else None, entry=entry)


@formats.listing_fields.register
def _listing(cup: Knockout) -> Json:
    if (bracket := cup.bracket) is None:
        return {}
    rounds = bracket.plan.rounds
    playing = min((tie.round for tie in bracket.ties if not tie.winner), default=rounds)
    return {"round": playing, "nbRounds": rounds}


@formats.live_fields.register
def _live(cup: Knockout, now_ms: int, sight: Sight) -> Json:
    options = cup.settings.knockout
    in_a_hall = {"nbGames": len(cup.fixtures)} if cup.settings.over_the_board else {}
    return in_a_hall | {
        "version": cup.version,
        "isDrawn": cup.drawn is not None,
        "draw": options.draw,
        "ladder": ladder_text(options.ladder),
        "thirdPlace": options.third_place,
        "prequalified": [name if n == 1 else f"{name}:{n}" for name, n in options.prequalified],
        "byes": options.byes,
    }


@formats.row_fields.register
def _row(cup: Knockout, name: str, sight: Sight) -> Json:
    if (bracket := cup.bracket) is None:
        return {"seed": cup.rank(name)}
    third = bracket.third_place
    contenders = [side.name for side in third.sides] if third and not third.winner else []
    return present(playsForThird=name in contenders or None) | {
        "seed": bracket.places[name].seed,
        "round": min(bracket.reached[name], bracket.plan.rounds),
        "eliminated": name in bracket.eliminated,
    }
