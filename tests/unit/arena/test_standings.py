import random

from arena.formats.arena.standings import Standings
from arena.game.events import GameCreated, GameResult, Player, Status
from clocks.color import BLACK, WHITE
from clocks.time_control import TimeControl


def standings_of(**ratings):
    standings = Standings()
    for name, rating in ratings.items():
        standings.enter(name, rating)
    return standings


def record(standings, white, black, winner, *, ratings=(1500, 1500), status=Status.RESIGN):
    players = Player(white, ratings[0]), Player(black, ratings[1])
    created = GameCreated("g", *players, TimeControl(60_000), 16_000, 0)
    return standings.record(created, GameResult("g", status, winner, 40, 0))


def test_before_any_game_the_order_is_rating_then_entry():
    standings = standings_of(zoe=1500, ana=1500, ben=1600)
    assert standings.names(0, 10) == ["ben", "zoe", "ana"]
    standings.rerate("ana", 1700)
    assert (standings.rank("ana"), standings.names(1, 2)) == (1, ["ben"])


def test_players_level_on_points_are_ordered_by_performance():
    standings = standings_of(ana=1900, ben=1400, cy=1500, di=1600)
    record(standings, "ana", "ben", WHITE, ratings=(1900, 1400))
    record(standings, "cy", "di", WHITE, ratings=(1500, 1600))
    assert standings.names() == ["cy", "ana", "ben", "di"]


def test_entering_again_keeps_the_sheet():
    standings = standings_of(ana=1500, ben=1500)
    record(standings, "ana", "ben", BLACK)
    standings.enter("ben", 900)
    assert (len(standings), standings.sheet("ben").total, standings.entry("ben")) == (2, 2, 2)


def test_the_opponent_of_a_removed_player_still_scores():
    standings = standings_of(ana=1500, ben=1500)
    standings.remove("ana")
    assert record(standings, "ana", "ben", BLACK)[1].points == 2
    assert "ana" not in standings
    assert standings.names() == ["ben"]


def test_an_aborted_game_goes_on_no_sheet():
    standings = standings_of(ana=1500, ben=1500)
    record(standings, "ana", "ben", None, status=Status.ABORTED)
    assert standings.sheet("ana").scores == []


def test_the_order_kept_result_by_result_equals_a_fresh_sort():
    lots, names = random.Random(7), [f"p{number}" for number in range(30)]
    standings = standings_of(**dict.fromkeys(names, 1500))

    def merit(name):
        sheet = standings.sheet(name)
        return -sheet.total, not sheet.scores, -(sheet.performance or standings.rating(name))

    for _ in range(200):
        record(standings, *lots.sample(names, 2), lots.choice([WHITE, BLACK, None]))
        standings.rerate(lots.choice(names), lots.randrange(1400, 1600))
        assert standings.names() == sorted(names, key=merit)
    assert [standings.rank(name) for name in standings.names()] == list(range(1, 31))
