import pytest

from pairing.knockout.colors import claim_to_white


@pytest.mark.parametrize(
    ("white", "black"),
    [
        ("b", "w"),
        ("", "w"),
        ("wb", "bw"),
        ("wwbb", "bbwb"),  # A third Black running weighs more than an imbalance.
        ("bbwbb", "wbb"),  # Both would have a third: the greater imbalance wins.
        ("wbw", "wwbw"),
    ],
)
def test_the_first_has_the_better_claim_to_white(white, black):
    assert claim_to_white(white) > claim_to_white(black)


@pytest.mark.parametrize(("one", "other"), [("", ""), ("w", "wbw"), ("wbw", "wwb"), ("ww", "wbww")])
def test_equal_imbalances_are_left_to_the_lot(one, other):
    assert claim_to_white(one) == claim_to_white(other)
