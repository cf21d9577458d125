from itertools import permutations

import pytest
from gacrux.berger import bergertables

from pairing.round_robin import berger_rounds


@pytest.mark.parametrize("players", range(4, 41, 2))
def test_the_rounds_are_fides_berger_tables(players):
    tables = bergertables(players)["pairing"].values()
    expected = [[(b["white"], b["black"]) for b in boards.values()] for boards in tables]
    assert berger_rounds(players) == expected


@pytest.mark.parametrize("players", [2, 3, 5, 6, 9, 10])
def test_a_double_round_robin_has_each_pair_once_with_each_colour(players):
    boards = [board for boards in berger_rounds(players, double=True) for board in boards]
    assert sorted(boards) == list(permutations(range(1, players + 1), 2))
    for player in range(1, players + 1):
        colors = "".join("wb"[board.index(player)] for board in boards if player in board)
        assert "www" not in colors and "bbb" not in colors
