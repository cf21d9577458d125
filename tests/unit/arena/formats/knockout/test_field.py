import pytest

from arena.errors import Refused
from arena.formats.knockout.field import WAIT_FOR_PLAYERS_MS
from arena.game.events import Player
from arena.tournament import control, entry_desk
from arena.tournament.events import Joined
from arena.tournament.fixtures.fixtures import LAST_CALL_MS
from tests.unit.arena.formats.knockout.cups import Cup


def enter(cup, name):
    cup.store(entry_desk.join(cup.t, Player(name, 1500), cup.now_ms))
    cup.run()


def test_a_cup_of_one_cannot_be_started_and_is_called_off_in_the_end():
    cup = Cup("A")
    with pytest.raises(Refused, match="at least two"):
        control.call_start(cup.t, 0, by="arbiter")
    assert not cup.run().t.finished
    cup.now_ms = WAIT_FOR_PLAYERS_MS
    assert cup.run().winner is None


def test_a_cup_that_starts_empty_is_drawn_once_players_stop_coming():
    cup = Cup("").run()
    for name in "ABCD":
        cup.now_ms += LAST_CALL_MS - 1
        enter(cup, name)
    assert not cup.open
    cup.now_ms += LAST_CALL_MS
    assert cup.run().pairs == {"AD", "BC"}


def test_the_organiser_can_cut_the_last_call_short_and_one_who_left_is_not_drawn():
    cup = Cup("A").run()
    cup.now_ms += 1
    enter(cup, "B")
    enter(cup, "C")
    cup.store(entry_desk.withdraw(cup.t, "A", 1) + control.call_start(cup.t, 1, by="arbiter"))
    assert cup.run().pairs == {"BC"}
    assert cup.t.ranked(0, 9) == ["B", "C"]


def test_nobody_enters_after_the_draw_even_in_a_race_with_it():
    cup = Cup("AB").run()
    with pytest.raises(Refused, match="draw is made"):
        enter(cup, "C")
    cup.store([Joined(Player("C", 1500), 0)])
    assert (cup.t.ranked(0, 9), cup.t.length) == (["A", "B"], len(cup.log))


def test_a_cup_takes_1024_players_and_no_more():
    cup = Cup([f"p{number}" for number in range(1024)])
    with pytest.raises(Refused, match="1024"):
        enter(cup, "late")
    assert len(cup.run().t.in_play) == 512


def test_qualifiers_are_seeded_as_they_finished_ahead_of_the_rest():
    cup = Cup("ABCD")
    cup.store(cup.format.field.qualify("ijklmnop", ["D", "B"]))
    assert cup.t.ranked(0, 9) == ["D", "B", "A", "C"]
    assert cup.run().pairs == {"CD", "AB"}


def test_names_that_have_not_entered_are_passed_over():
    cup = Cup("ABC", prequalified=(("z", 2),), byes=("y", "c"))
    assert cup.run().pairs == {"AB"}
