from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from pairing.knockout.redraw import Survivor, redraw

kinds = st.tuples(st.sampled_from(["", "", "w", "b", "ww", "bb", "wb", "bw"]), st.booleans())
pools = st.integers(1, 4).flatmap(
    lambda half: st.lists(kinds, min_size=2 * half, max_size=2 * half)
)


def every_draw(players):
    if not players:
        yield []
    for index in range(1, len(players)):
        for rest in every_draw(players[1:index] + players[index + 1 :]):
            yield [(players[0], players[index]), *rest]


def faults(pairs):
    """Prequalified pairs with a first game in them, then pairs due the same colour."""
    return (
        sum(a.prequalified and b.prequalified and not (a.colors and b.colors) for a, b in pairs),
        sum(a.due == b.due != 0 for a, b in pairs),
    )


@settings(max_examples=400)
@given(pools, st.integers(0, 99))
def test_no_other_draw_keeps_the_prequalified_or_the_colours_further_apart(pool, seed):
    players = {str(n): Survivor(str(n), *kind) for n, kind in enumerate(pool)}
    pairs = redraw([*players.values()], Random(seed))
    assert sorted(name for pair in pairs for name in pair) == sorted(players)
    best = min(map(faults, every_draw([*players.values()])))
    assert faults([(players[a], players[b]) for a, b in pairs]) == best


def test_any_two_can_meet():
    players = [Survivor(name) for name in "abcd"]
    met = {frozenset(pair) for seed in range(40) for pair in redraw(players, Random(seed))}
    assert len(met) == 6
