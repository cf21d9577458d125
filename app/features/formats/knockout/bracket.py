"""A cup's bracket as a document."""

from weakref import WeakKeyDictionary

from msgspec.structs import asdict, replace

from app.features.formats.fixtures import views
from app.features.formats.knockout import schemas
from app.features.tournaments.sight import Sight
from app.transport.steps import Steps, gathered
from app.transport.wire import text
from arena.formats.knockout.bracket import Bracket, Side, Tie
from arena.formats.knockout.cup import Cup
from arena.formats.knockout.options import Draw

# Every watcher asks again after each result, which changes few of up to a thousand matches.
_ties: WeakKeyDictionary[Cup, dict[tuple[str, bool], tuple[Tie, Sight, schemas.Tie]]] = (
    WeakKeyDictionary()
)


def bracket_steps(cup: Cup, sight: Sight) -> Steps[str]:
    """Until the draw it is a preview, which leaves blank the lines that a lot will fill."""
    options, drawn, fixtures = cup.field.options, cup.field.drawn, cup.fixtures
    entered = {name.lower() for name in fixtures.everyone}
    named = (*(name for name, _ in options.prequalified), *options.byes)
    empty = schemas.Bracket(
        version=sight.version_of(cup.tournament),
        preview=drawn is None,
        draw=options.draw,
        not_entered=[name for name in named if name not in entered],
        players=[],
        rounds=[],
    )
    if (bracket := cup.bracket or cup.preview()) is None:
        return text(empty)
    plan, counted = bracket.plan, {g.slot.id for tie in bracket.ties for g in tie.games}
    players = yield from gathered(_player(cup, bracket, name, sight) for name in bracket.places)
    rounds = []
    for number, ties in enumerate(bracket.rounds, 1):
        matches = yield from gathered(_tie(cup, bracket, tie, sight) for tie in ties)
        drawn_ms = cup.redraws[number].at_ms if number in cup.redraws else None
        rounds.append(schemas.CupRound(round=number, drawn_at=drawn_ms, matches=matches))
    set_aside = (fixture for id, fixture in fixtures.by_slot.items() if id not in counted)
    full = replace(
        empty,
        size=plan.size,
        byes=plan.byes,
        prequalified_enter_round=plan.prequalified_round,
        adjustments=[schemas.PlanAdjustment(change, change.text) for change in plan.adjustments],
        drawn_at=drawn.at_ms if drawn else None,
        players=players,
        rounds=rounds,
        third_place=bracket.third_place and _tie(cup, bracket, bracket.third_place, sight),
        winner=cup.champion,
        superseded=[views.fixture(fixtures, fixture, sight) for fixture in set_aside],
    )
    return text(full)


def _player(cup: Cup, bracket: Bracket, name: str, sight: Sight) -> schemas.CupPlayer:
    place = bracket.places[name]
    return schemas.CupPlayer(
        **asdict(views.person(cup.fixtures, name, sight)),
        seed=place.seed,
        enters_round=place.round,
        prequalified=place.prequalified,
        bye=place.round > 1 and not place.prequalified,
    )


def _tie(cup: Cup, bracket: Bracket, tie: Tie, sight: Sight) -> schemas.Tie:
    kept, key = _ties.setdefault(cup, {}), (tie.id, sight.names is None)
    if key not in kept or kept[key][0] is not tie or kept[key][1].names != sight.names:
        match = (
            asdict(views.match(cup.fixtures, tie.match, sight))
            if tie.match and cup.field.drawn
            else {}
        )
        sides = [_side(cup, bracket, side) for side in tie.sides]
        kept[key] = tie, sight, schemas.Tie(id=tie.id, sides=sides, **match)
    return kept[key][2]


def _side(cup: Cup, bracket: Bracket, side: Side) -> schemas.Side:
    if side.name is None or side.source is not None:
        return schemas.Side(name=side.name, source=side.source)
    place = bracket.places[side.name]
    is_placed = cup.field.drawn is not None or cup.field.options.draw is Draw.SEED
    return schemas.Side(
        name=side.name if is_placed else None,
        entry="prequalified" if place.prequalified else "bye" if place.round > 1 else "direct",
    )
