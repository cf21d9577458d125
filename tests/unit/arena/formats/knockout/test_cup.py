from dataclasses import replace

import pytest

from arena.formats.knockout.options import Draw
from arena.game.events import GameResult, Status
from arena.tournament import control, entry_desk
from arena.tournament.fixtures.match import Stage
from arena.tournament.fixtures.slots import RollCalled
from arena.tournament.steps import Lobby
from clocks.color import BLACK
from clocks.time_control import ARMAGEDDON, TimeControl
from tests.unit.arena.formats.knockout.cups import Cup


def miss(cup, slot, *, black_came):
    """White lets the first-move countdown run out."""
    game = cup.fixtures[slot.id].record.created.id
    cup.store([GameResult(game, Status.NO_START, BLACK, 0, 0)])
    steps = cup.t.decide(replace(Lobby(0, cup.rng), is_online=lambda name: black_came))
    assert steps == [RollCalled(slot.id, black_came)]
    cup.store(steps)
    cup.run()


def test_a_draw_is_replayed_with_colours_swapped_until_someone_wins():
    cup = Cup("AB").run()
    whites = []
    for _ in range(4):
        whites.append(cup.open[0].white)
        cup.end(cup.open[0], None)
        cup.run()
    assert "".join(whites) in ("ABAB", "BABA")
    cup.win("B")
    assert (cup.winner, cup.t.ranked(0, 2)) == ("B", ["B", "A"])


def test_a_ladder_ends_in_an_armageddon_that_black_wins_with_a_draw():
    blitz = TimeControl(180_000, 2_000)
    cup = Cup("AB", ladder=(Stage(blitz, 2), Stage(ARMAGEDDON)), over_the_board=True).run()
    slots = []
    while cup.open:
        slots += cup.open
        cup.rule(slots[-1], "1/2-1/2")
        cup.run()
    assert [slot.time_control for slot in slots] == [blitz, blitz, ARMAGEDDON]
    assert (cup.winner, slots[-1].by_lot, cup.t.games) == (slots[-1].black, True, {})


def test_a_match_starts_as_soon_as_both_its_players_are_free():
    cup = Cup("ABCDEFGH").run()
    cup.busy = {"A"}
    cup.win("A", "D")
    assert cup.fixtures[cup.slot_of("A").id].record is None
    cup.busy = set()
    assert cup.run().pairs == {"AD", "BG", "CF"}
    assert len(cup.t.in_play) == 3


def test_a_fresh_draw_waits_for_the_whole_round():
    cup = Cup("ABCDEFGH", draw=Draw.EVERY_ROUND).run()
    *others, last = cup.open
    cup.win(*(slot.white for slot in others))
    assert cup.open == [last]
    cup.win(last.black)
    assert len(cup.open) == 2


def test_the_cup_waits_for_the_match_for_third_place():
    cup = Cup("ABCD", third_place=True).run()
    cup.win("A", "B", "B")
    assert not cup.t.finished
    cup.win("D")
    assert cup.t.ranked(0, 4) == ["B", "A", "D", "C"]
    assert [cup.t.score(name) for name in "BADC"] == [2, 1, 0, 0]


def test_three_players_need_no_match_for_third_place():
    cup = Cup("ABC", third_place=True).run()
    cup.win("C", "C")
    assert (cup.winner, cup.t.ranked(0, 3)) == ("C", ["C", "A", "B"])


@pytest.mark.parametrize("seed", range(4))
def test_one_who_does_not_appear_loses_the_whole_match(seed):
    cup = Cup("AB", seed=seed, ladder=(Stage(TimeControl(60_000), 2),)).run()
    slot = cup.open[0]
    miss(cup, slot, black_came=True)
    assert (cup.winner, len(cup.t.games)) == (slot.black, 1)


@pytest.mark.parametrize("seed", range(4))
def test_if_neither_appears_the_higher_seed_goes_on_and_is_called_again(seed):
    cup = Cup("ABC", seed=seed).run()
    miss(cup, cup.open[0], black_came=False)
    assert cup.pairs == {"AB"}
    assert cup.t.in_play


def test_a_no_show_whom_the_arbiter_excuses_plays_on():
    cup = Cup("ABCD").run()
    slot = cup.slot_of("A")
    miss(cup, slot, black_came=True)
    cup.award(slot, slot.white)
    cup.win("B")
    assert cup.t.entrants[slot.white].playing


def test_a_player_who_has_withdrawn_forfeits_unless_back_in_time():
    cup = Cup("ABCDEF").run()
    cup.store(entry_desk.withdraw(cup.t, "A", 0) + entry_desk.withdraw(cup.t, "B", 0))
    cup.store(entry_desk.join(cup.t, cup.t.entrants["B"].player, 0))
    cup.win("D", "C")
    assert (cup.pairs, cup.format.bracket.reached["D"]) == ({"BC"}, 3)


def test_a_correction_replays_only_the_matches_whose_players_it_changes():
    cup = Cup("ABCDEFGH").run()
    first = cup.slot_of("A")
    cup.win("A", "B", "C", "D", "D", "B", "D")
    assert cup.winner == "D"
    cup.award(first, "H")
    assert (cup.t.finished, cup.pairs) == (None, {"DH"})
    cup.win("D")
    assert (cup.winner, len(cup.t.games)) == ("D", 8)


def test_after_a_correction_a_game_in_play_ends_but_does_not_count():
    cup = Cup("ABC").run()
    first = cup.slot_of("B")
    cup.win("B")
    stale = cup.slot_of("A")
    cup.award(first, "C")
    cup.end(stale, "B")
    assert cup.run().pairs == {"AC"}
    cup.win("C")
    assert cup.t.ranked(0, 3) == ["C", "A", "B"]


def test_a_correction_after_a_fresh_draw_keeps_the_lot():
    cup = Cup("ABCDEFGH", draw=Draw.EVERY_ROUND, over_the_board=True).run()
    first = cup.open
    for slot in first:
        cup.award(slot, slot.white)
    old, new, drawn = first[0].white, first[0].black, cup.pairs
    cup.award(first[0], new)
    assert cup.pairs == {"".join(sorted(pair.replace(old, new))) for pair in drawn}


def test_a_removed_winner_leaves_the_cup_to_the_finalist():
    cup = Cup("AB").run()
    cup.win("A")
    cup.store(control.remove(cup.t, "A", 0, by="arbiter", reason="engine"))
    assert cup.run().winner == "B"


def test_an_abandoned_cup_has_no_winner():
    cup = Cup("ABCD", over_the_board=True).run()
    cup.store(control.call_end(cup.t, 0, by="arbiter"))
    assert (cup.run().winner, cup.open) == (None, [])
