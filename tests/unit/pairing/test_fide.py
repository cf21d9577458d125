import json
from datetime import date
from itertools import groupby

import pytest

from pairing.fide import TieBreak, break_ties, pair_next_round
from pairing.trf import Cell, Crosstable, Line
from tests.support.trf import lines, read_trf

TODAY = date(2026, 11, 13)


@pytest.mark.parametrize(
    "name", ["round-robin", "swiss-direct-encounter", "swiss-rules2024", "swiss-rules2026"]
)
def test_the_tie_breaks_match_fides_exercises(shared_data, name):
    folder = shared_data / "swiss-tiebreaks"
    expected = json.loads((folder / f"tec-{name}.expected.json").read_text())
    records, players = read_trf((folder / f"tec-{name}.trf").read_text())
    rounds, starts = int(records["142"]), date(*map(int, records["042"].split("/")))
    table = Crosstable(lines(players, rounds), rounds, starts, is_round_robin=name == "round-robin")
    offered = [code for code in TieBreak if code in expected["values_by_start_number"]]
    assert offered or "order_by_PTS_then_DE" in expected

    places = break_ties(table, offered)

    for index, code in enumerate(offered):
        for number, value in expected["values_by_start_number"][code].items():
            assert places[int(number) - 1].values[index] == value, (code, number)
    if order := expected.get("order_by_PTS_then_DE"):
        places = break_ties(table, [TieBreak.DIRECT_ENCOUNTER])
        ranks = sorted((place.rank, number) for number, place in enumerate(places, 1))
        assert [[n for _, n in level] for _, level in groupby(ranks, lambda r: r[0])] == order


def test_two_who_have_met_cannot_be_paired_again():
    met = (Line((Cell("1", 2, "w"),)), Line((Cell("0", 1, "b"),)))
    assert pair_next_round(Crosstable(met, 2, TODAY), []) is None


def test_the_leaders_play_on_the_first_board():
    upsets = (Cell("0", 3, "w"), Cell("0", 4, "b"), Cell("1", 1, "b"), Cell("1", 2, "w"))
    table = Crosstable(tuple(Line((cell,)) for cell in upsets), 3, TODAY)
    assert pair_next_round(table, []).boards == [(3, 4), (2, 1)]
