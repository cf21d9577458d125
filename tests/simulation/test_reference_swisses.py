import json
from datetime import date

from pairing.fide import pair_next_round
from pairing.trf import Crosstable
from tests.support.trf import lines, read_trf

TODAY = date(2026, 11, 13)


def test_every_reference_round_is_paired_as_given(shared_data):
    folder, checked = shared_data / "swiss-pairings", 0
    for name, about in json.loads((folder / "index.json").read_text()).items():
        _, players = read_trf((folder / name).read_text(), about["rounds"])
        for played in range(about["rounds"]):
            turns = {player.number: player.rounds[played] for player in players}
            absent = [n for n, (opponent, _, r) in turns.items() if not opponent and r != "U"]
            white = about["initial_colour"] == "w"
            table = Crosstable(lines(players, played), about["rounds"], TODAY, white)

            draw = pair_next_round(table, absent)

            boards = {(n, opponent) for n, (opponent, color, _) in turns.items() if color == "w"}
            bye = next((n for n, (_, _, result) in turns.items() if result == "U"), None)
            assert (set(draw.boards), draw.bye) == (boards, bye), (name, played + 1)
            checked += 1
    assert checked == 183
