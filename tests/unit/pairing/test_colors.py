from random import Random

import pytest

from pairing.colors import gets_white, required_color


@pytest.mark.parametrize(
    ("history", "needed"),
    [("", None), ("ww", None), ("bwww", "b"), ("bbb", "w"), ("wwwb", None), ("bbbb", "w")],
)
def test_a_colour_is_required_after_three_of_the_other(history, needed):
    assert required_color(history) == needed


@pytest.mark.parametrize(
    ("white", "black"),
    [
        ("b", "w"),
        ("", "w"),
        ("b", ""),
        ("wb", "bw"),
        ("bbwb", "wbwb"),
        ("wwbb", "wbwb"),
        ("wwwwwwwwwbbb", "bbwbbwbbwbb"),
    ],
)
def test_the_better_claim_gets_white_whoever_is_asked_first(white, black):
    for seed in range(10):
        assert gets_white(white, black, Random(seed))
        assert not gets_white(black, white, Random(seed))


def test_equal_claims_are_settled_by_a_fair_lot():
    rng = Random(1)
    assert 450 < sum(gets_white("wb", "wb", rng) for _ in range(1000)) < 550
