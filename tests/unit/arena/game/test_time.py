from random import Random

import pytest

from arena.errors import Refused
from arena.game.game import Game
from clocks.color import BLACK, WHITE
from clocks.time_control import ARMAGEDDON, TimeControl
from tests.unit.arena.game.table import START_MS, Table, quiet_moves

OPENING = "e2e4 e7e5"


def test_berserk_is_applied_once_however_often_it_is_asked_for():
    table = Table()
    table.do("berserk", WHITE)
    table.game = Game.replay(table.log)
    assert table.do("berserk", WHITE) == []
    table.play(OPENING).play("g1f3 b8c6", think_ms=1_000)
    assert table.do("berserk", WHITE) == []
    assert table.game.clocks_ms == [90_000, 180_000, 89_000, 181_000]
    assert (table.game.increment_ms(WHITE), table.game.increment_ms(BLACK)) == (0, 2_000)


def test_white_may_berserk_until_black_replies():
    table = Table().play("e2e4")
    table.do("berserk", WHITE)
    assert table.game.clocks_ms == [90_000]
    with pytest.raises(Refused, match="too late"):
        table.play("e7e5").do("berserk", BLACK)


@pytest.mark.parametrize(
    "table", [Table(berserkable=False), Table(ARMAGEDDON), Table(TimeControl(0, 1_000))]
)
def test_berserk_is_refused_where_it_is_not_allowed(table):
    with pytest.raises(Refused, match="does not allow"):
        table.do("berserk", WHITE)


def test_an_armageddon_game_earns_increment_on_plies_121_and_122():
    game = Table(ARMAGEDDON).play(quiet_moves(122)).game
    assert game.clocks_ms[118:] == [300_000, 240_000, 303_000, 243_000]


def test_a_late_board_gives_back_five_seconds_at_most_and_once():
    table = Table().wait(8_000)
    table.do("board_late", WHITE, 8_000)
    assert table.do("board_late", WHITE, 1_000) == []
    assert table.game.countdown_ms(table.now_ms) == 17_000


def test_a_late_board_lengthens_only_that_players_own_countdown():
    table = Table()
    table.do("board_late", BLACK, 1_500)
    assert table.game.deadline_ms == START_MS + 20_000
    assert table.play("e2e4").game.deadline_ms == START_MS + 21_500
    assert table.do("board_late", WHITE, 1_500) == []


def test_an_outage_longer_than_the_clock_costs_nothing():
    table = Table().play(OPENING).wait(600_000)
    table.do("credit", START_MS + 5_000, table.now_ms)
    assert table.do("time_out") == []
    assert table.play("g1f3", think_ms=1_000).left(WHITE) == 176_000


def test_an_outage_is_credited_once_and_only_within_the_turn():
    table = Table().play(OPENING, think_ms=5_000).wait(30_000)
    assert table.do("credit", START_MS, START_MS + 20_000)[0].credit_ms == 10_000
    assert table.do("credit", START_MS, START_MS + 20_000) == []
    assert table.do("credit", START_MS, START_MS + 23_000)[0].credit_ms == 3_000
    assert (table.game.charged_from_ms, table.left(WHITE)) == (START_MS + 23_000, 163_000)


def test_an_earlier_outage_that_comes_to_light_later_is_credited_too():
    table = Table().play(OPENING).wait(30_000)
    table.do("credit", START_MS + 10_000, START_MS + 15_000)
    assert table.do("credit", START_MS + 4_000, START_MS + 20_000)[0].credit_ms == 6_000
    assert table.do("credit", START_MS + 4_000, START_MS + 20_000)[0].credit_ms == 5_000
    assert table.do("credit", START_MS + 4_000, START_MS + 20_000) == []
    assert table.left(WHITE) == 180_000 - 30_000 + 16_000


@pytest.mark.parametrize("seed", range(20))
def test_outages_in_any_order_give_back_each_second_once(seed):
    rng, table = Random(seed), Table().play(OPENING).wait(60_000)
    outages = [sorted(rng.sample(range(61), 2)) for _ in range(4)]
    for since_s, until_s in outages:
        while table.do("credit", START_MS + 1000 * since_s, START_MS + 1000 * until_s):
            pass
    lost_s = {second for outage in outages for second in range(*outage)}
    assert table.left(WHITE) == 120_000 + 1000 * len(lost_s)


def test_a_clock_stands_still_until_a_credit_ends_and_an_earlier_move_gains_nothing():
    table = Table().play(OPENING).wait(60_000)
    table.do("credit", START_MS + 4_000, table.now_ms + 10_000)
    assert table.left(WHITE) == table.wait(3_000).left(WHITE) == 176_000
    assert table.play("g1f3").left(WHITE) == 178_000
    assert table.wait(1_000).left(BLACK) == 179_000


def test_an_outage_stops_the_countdown_too():
    table = Table().wait(60_000)
    table.do("credit", START_MS + 4_000, table.now_ms)
    assert table.game.countdown_ms(table.now_ms) == 16_000


def test_an_outage_does_not_save_a_player_whose_time_had_run_out():
    table = Table().wait(60_000)
    assert table.do("credit", START_MS + 20_000, table.now_ms + 10_000) == []
    assert table.do("time_out")


def test_the_arbiter_adds_time_to_a_running_clock():
    table = Table().play(OPENING).wait(10_000)
    table.do("add_time", WHITE, 120_000)
    assert (table.left(WHITE), table.game.deadline_ms) == (290_000, START_MS + 300_000)
    with pytest.raises(Refused, match="more than zero"):
        table.do("add_time", WHITE, 0)
