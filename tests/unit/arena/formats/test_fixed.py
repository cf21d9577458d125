import pytest

from arena.errors import Refused
from arena.game.events import Status
from arena.tournament import control
from arena.tournament.events import Finished
from arena.tournament.fixtures.fixtures import Fixtures
from arena.tournament.fixtures.match import Stage, read_match
from arena.tournament.format import Format, Kind
from clocks.time_control import ARMAGEDDON
from tests.unit.arena.formats.hall import RAPID, Hall


class Duel(Format):
    """The smallest format: one match."""

    ladder = (Stage(RAPID, 2), Stage(ARMAGEDDON))
    ranked = rank = score = None

    def __init__(self, tournament):
        super().__init__(tournament)
        self.fixtures = Fixtures(tournament)
        self.parts = [self.fixtures]
        self.rule = self.fixtures.rule
        self.require_no_open_game = self.fixtures.require_no_open_game

    def direct(self, lobby):
        return self.fixtures.direct(lobby, self.advance)

    def advance(self, lobby):
        match = read_match("m", ("ann", "bob"), self.ladder, self.fixtures.by_slot)
        steps = self.fixtures.schedule([match.due.slot(lobby.rng)] if match.due else [], lobby)
        return steps if steps or self.fixtures.open else [Finished(match.winner, lobby.now_ms)]


class Replays(Duel):
    ladder = (Stage(RAPID),)


def duel(format=Duel, **settings):
    return Hall(["ann", "bob"], Kind("duel", None, {}, format), None, **settings)


def test_a_game_waits_for_a_busy_player_and_needs_no_ready():
    hall = duel()
    hall.busy.add("bob")
    assert hall.run().open and not hall.t.in_play
    hall.busy.clear()
    assert len(hall.run().t.in_play) == 1


def test_a_level_match_goes_to_armageddon_where_a_draw_is_blacks():
    hall, slots = duel(over_the_board=True), []
    while hall.run().open:
        slots += hall.open
        hall.rule(slots[-1], "1/2-1/2", reason="")
    assert [(s.time_control, s.by_lot) for s in slots] == [
        (RAPID, True),
        (RAPID, False),
        (ARMAGEDDON, True),
    ]
    assert slots[0].white == slots[1].black
    assert hall.t.finished.winner == slots[2].black and not hall.t.games


def test_a_draw_is_replayed_with_colours_swapped_until_someone_wins():
    hall, whites = duel(Replays), []
    for winner in (None, None, None, "bob"):
        [slot] = hall.run().open
        whites.append(slot.white)
        hall.end(slot, winner)
    assert whites[:2] == whites[2:] and whites[0] != whites[1]
    assert hall.run().t.finished.winner == "bob"


def test_a_player_who_does_not_appear_is_paused_and_forfeits_the_rest():
    hall = duel().run()
    hall.end(hall.open[0], "bob", Status.NO_START)
    assert hall.run().t.finished.winner == "bob"
    assert [f.verdict.is_forfeit for f in hall.fixtures.values()] == [True, True]


def test_the_higher_seed_goes_on_when_neither_appears():
    hall = duel(over_the_board=True).run()
    hall.rule(hall.open[0], "0-0F")
    assert hall.run().t.finished.winner == "ann"


def test_a_correction_drops_the_game_that_is_no_longer_needed():
    hall = duel(Replays, over_the_board=True).run()
    [first] = hall.open
    hall.rule(first, "1/2-1/2")
    assert hall.run().open
    with pytest.raises(Refused, match="say why"):
        hall.rule(first, "0-1", reason="")
    hall.rule(first, "0-1")
    assert hall.run().t.finished.winner == first.black
    assert list(hall.fixtures) == [first.id]


def test_a_correction_reopens_a_finished_tournament():
    hall = duel(Replays).run()
    [slot] = hall.open
    hall.end(slot, slot.white)
    assert hall.run().t.finished.winner == slot.white
    hall.rule(slot, "0-1")
    assert hall.run().t.finished.winner == slot.black


def test_the_organiser_cannot_finish_over_an_open_game():
    with pytest.raises(Refused, match="has no result"):
        control.call_end(duel().run().t, 0, by="arbiter")
