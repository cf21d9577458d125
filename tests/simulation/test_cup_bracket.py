"""Whole cups, over field sizes, exemptions, options and results."""

from collections import Counter, defaultdict
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.engine.log import codec
from arena.formats import open_tournament
from arena.formats.knockout.bracket import Bracket
from arena.formats.knockout.options import Draw
from arena.game.events import Status
from arena.tournament import control, entry_desk
from arena.tournament.fixtures.match import Stage
from arena.tournament.verdict import Verdict
from clocks.time_control import ARMAGEDDON, TimeControl
from tests.unit.arena.formats.knockout.cups import Cup
from tests.unit.pairing.knockout.fields import fields, names

LADDER = (Stage(TimeControl(60_000), 2), Stage(ARMAGEDDON))
draws, seeds = st.sampled_from(Draw), st.integers(0, 9999)


def play(cup):
    while cup.run().open:
        for slot in cup.open:
            cup.end(slot, cup.rng.choice([slot.white, slot.black, None]))
    return cup.format.bracket


def assert_decided(cup, players):
    ties = [tie for round in cup.format.bracket.rounds for tie in round]
    assert cup.t.is_settled
    assert Counter([*(tie.loser for tie in ties), ties[-1].winner]) == Counter(players)


@settings(max_examples=25)
@given(fields(most=70), draws, seeds)
@example((names(1024), {}), Draw.LOT, 0)
def test_everyone_but_the_winner_is_eliminated_once(field, draw, seed):
    players, prequalified = field
    cup = Cup(players, seed=seed, draw=draw, prequalified=tuple(prequalified.items()))
    bracket = play(cup)
    assert_decided(cup, players)
    assert cup.winner == bracket.winner == cup.t.ranked(0, 1)[0]
    due = {name: place.round for name, place in bracket.places.items()}
    for tie in bracket.ties:
        assert due.pop(tie.winner) == due.pop(tie.loser) == tie.round
        due[tie.winner] = tie.round + 1


@settings(max_examples=25)
@given(fields(most=70), draws, seeds)
def test_colours_follow_the_rules(field, draw, seed):
    players, prequalified = field
    cup = Cup(players, seed=seed, draw=draw, prequalified=tuple(prequalified.items()))
    had = defaultdict(str)
    for tie in play(cup).ties:
        for number, game in enumerate(tie.games):
            white, black = had[game.slot.white], had[game.slot.black]
            surplus = [colors.count("w") - colors.count("b") for colors in (white, black)]
            if number:
                assert (white[-1], black[-1]) == ("b", "w")
            elif white.endswith("ww") or black.endswith("bb"):
                assert white[-2:] == black[-2:]
                assert surplus[0] <= surplus[1]
            elif not (white.endswith("bb") or black.endswith("ww")):
                assert surplus[0] <= surplus[1]
            had[game.slot.white] += "w"
            had[game.slot.black] += "b"


@settings(max_examples=12)
@given(st.sampled_from([25, 31]), st.sampled_from([Draw.LOT, Draw.EVERY_ROUND]), seeds)
def test_the_prequalified_of_the_examples_never_open_against_each_other(size, draw, seed):
    exempt = Random(seed).sample(names(size), 6)
    bracket = play(Cup(names(size), seed=seed, draw=draw, prequalified=[(n, 1) for n in exempt]))
    ties = bracket.rounds[bracket.plan.prequalified_round - 1]
    assert sum(any(name in exempt for name in tie.match.players) for tie in ties) == 6


@settings(max_examples=60)
@given(fields(most=20), draws, st.sampled_from([(), LADDER]), st.booleans(), seeds)
def test_no_mishap_leaves_a_cup_stuck_and_its_log_replays(field, draw, ladder, in_a_hall, seed):
    players, prequalified = field
    options = {"prequalified": tuple(prequalified.items()), "ladder": ladder, "third_place": True}
    cup = Cup(players, seed=seed, draw=draw, over_the_board=in_a_hall, **options)
    mishaps = 12
    while not cup.run().t.finished:
        assert cup.open
        afresh = Bracket(
            cup.format.field.drawn, cup.format.redraws, cup.t.settings, cup.fixtures, {}
        )
        for kept, read in zip(cup.format.bracket.ties, afresh.ties, strict=True):
            assert (kept.sides, kept.games, kept.winner) == (read.sides, read.games, read.winner)
        assert cup.format.bracket.ranking() == afresh.ranking()
        if mishaps and cup.rng.random() < 0.4:
            mishaps -= 1
            mishap(cup)
        elif in_a_hall:
            cup.rule(cup.rng.choice(cup.open), cup.rng.choice(list(Verdict)))
        else:
            slot = cup.fixtures[cup.rng.choice([*cup.t.in_play.values()]).slot].slot
            winner = cup.rng.choice([slot.white, slot.black, None])
            cup.end(slot, winner, Status.NO_START if winner and not seed % 3 else Status.RESIGN)
    assert_decided(cup, players)
    created, *events = (codec.decode(codec.encode(event)) for event in cup.log)
    again = open_tournament(created, events)
    assert (again.format.bracket.rounds, again.finished) == (
        cup.format.bracket.rounds,
        cup.t.finished,
    )


def mishap(cup):
    kind, present = cup.rng.randrange(4), [*cup.t.entrants]
    if kind < 2 or not present:
        fixture = cup.rng.choice([*cup.fixtures.values()])
        cup.rule(fixture.slot, cup.rng.choice(list(Verdict)))
    elif kind == 2:
        cup.store(entry_desk.withdraw(cup.t, cup.rng.choice(present), 0))
    else:
        cup.store(control.remove(cup.t, cup.rng.choice(present), 0, by="arbiter", reason=""))
