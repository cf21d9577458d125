from random import Random

from arena.game.events import Player
from arena.pool import Seek, Terms, pair_seeks
from clocks.time_control import TimeControl

BLITZ, BULLET = (Terms(TimeControl(ms, 0), True, False) for ms in (180_000, 60_000))


def seek(name, rating, terms=BLITZ, **wishes):
    return Seek(Player(name, rating), terms, 0, **wishes)


def paired(seeks, seconds):
    pairs = pair_seeks(seeks, seconds * 1000, Random(0))
    return sorted("".join(sorted(each.player.name for each in pair)) for pair in pairs)


def test_neighbours_play_at_once_and_the_far_apart_after_a_wait():
    far = [seek("a", 1000), seek("c", 2000)]
    assert paired([*far, seek("b", 1040), seek("d", 2030)], 0) == ["ab", "cd"]
    assert paired(far, 10) == [] and paired(far, 60) == ["ac"]


def test_no_wait_undoes_a_block_and_nobody_gets_two_games():
    assert paired([seek("a", 1500, kept_from=frozenset("b")), seek("b", 1500)], 600) == []
    both = [seek("a", 1500), seek("b", 1500), seek("a", 1500, BULLET), seek("c", 1500, BULLET)]
    assert paired(both, 0) == ["ab"]
