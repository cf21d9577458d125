from dataclasses import replace
from random import Random

import pytest

from app.engine.log import codec
from app.features.formats.fixtures import views as fixtures
from app.features.formats.rounds.trf import trf_steps
from app.features.roster.member import Member
from app.features.tournaments.sight import Sight
from app.transport.steps import at_once
from arena.errors import Refused
from arena.formats import KINDS, open_tournament
from arena.game.events import GameResult, Player, Status
from arena.tournament import control
from arena.tournament import entry_desk as desk
from arena.tournament.card import Card
from arena.tournament.events import NewRating, Rerated
from arena.tournament.fixtures.fixtures import LAST_CALL_MS
from arena.tournament.rounds.events import Bye, Stall
from arena.tournament.settings import Entry, Prizes
from arena.tournament.steps import Failure, Lobby
from clocks.color import BLACK
from tests.support.trf import read_trf
from tests.unit.arena.formats.hall import Hall


def swiss(names, count, *, options=None, **settings):
    return with_rounds("swiss", names, {"count": count} | (options or {}), **settings)


def with_rounds(system, names, options=None, **settings):
    kind = KINDS[system]
    options = kind.options(**{"interval_ms": 0} | (options or {}))
    return Hall(names, kind, options, **{"over_the_board": True} | settings)


def play(hall, result=None):
    """Give every open board a result: by default, the higher rated wins."""
    for slot in hall.run().open:
        hall.rule(slot, result or ("1-0" if slot.white < slot.black else "0-1"))


def join(hall, name, rating=1500, **how):
    hall.store(desk.join(hall.t, Player(name, rating), hall.now_ms, **how))


def ask_bye(hall, name, number, by_organiser=False):
    hall.store(
        hall.format.pairer.ask_bye(name, number, 0, wanted=True, by=name, by_organiser=by_organiser)
    )


def turns(hall, name):
    return [round.of_player(name) for round in hall.format.table.rounds]


@pytest.mark.parametrize("seed", range(3))
def test_nobody_gets_a_second_pairing_bye_or_one_after_a_forfeit_win(seed):
    hall = swiss("ABCDEFGHI", 7, seed=seed)
    ask_bye(hall, "C", 2)
    for number in range(1, 8):
        for slot in hall.run().open:
            hall.rule(slot, hall.rng.choice(["1-0", "0-1", "1/2-1/2"] * 3 + ["1-0F"]))
        if number == 3:
            hall.store(desk.withdraw(hall.t, "I", 0))
        if number == 4:
            join(hall, "I")
    assert len(hall.run().format.table.rounds) == 7 and hall.t.finished
    for player in read_trf(trf_text(hall.t, Sight()))[1]:
        results = "".join(result for _, _, result in player.rounds)
        assert results.count("U") <= 1 and "U" not in results.partition("+")[2]
    assert (turns(hall, "C")[1], turns(hall, "I")[3]) == (Bye.REQUESTED, Bye.ABSENT)


def test_leaving_and_rejoining_around_every_pairing_earns_nothing():
    hall = swiss("ABCDEFGHI", 5)
    play(hall)
    earned = hall.t.score("E")
    for _ in range(4):
        hall.store(desk.withdraw(hall.t, "E", 0))
        hall.run()
        join(hall, "E")
        play(hall)
    assert turns(hall, "E")[1:] == [Bye.ABSENT] * 4 and hall.t.score("E") == earned


def test_half_point_byes_are_limited_unless_the_organiser_grants_them():
    hall = swiss("ABCDEFGH", 4)
    with pytest.raises(Refused, match="last round"):
        ask_bye(hall, "A", 4)
    ask_bye(hall, "A", 1)
    with pytest.raises(Refused, match="limit"):
        ask_bye(hall, "A", 2)
    ask_bye(hall, "A", 2, by_organiser=True)
    play(hall)
    assert hall.run().t.score("A") == 1
    with pytest.raises(Refused, match="not still to be paired"):
        ask_bye(hall, "B", 2)


def test_late_entry_scores_nothing_for_missed_rounds_and_closes_half_way():
    hall = swiss("ABCDEFG", 4)
    play(hall)
    join(hall, "Late")
    assert hall.t.score("Late") == 0 and hall.t.rank("Late") == 8
    play(hall)
    assert turns(hall, "Late")[0] is Bye.NOT_ENTERED and turns(hall, "Late")[1].verdict
    play(hall)
    with pytest.raises(Refused, match="only the organiser"):
        join(hall, "Later")
    join(hall, "Later", by_organiser=True)


def test_at_a_dead_end_the_organiser_pairs_by_hand_or_finishes():
    hall = swiss("ABCDEFGH", 7)
    assert hall.format.pairer.players_advised == 13
    # After five rounds, those who have not met form a ring of three and a ring of five.
    for pairs in ("AD BE CF GH", "AE BF CG DH", "AF BG CH DE", "AG BH CD EF", "AH BD CE FG"):
        pairs = [tuple(pair) for pair in pairs.split()]
        hall.store(hall.format.pairer.pair_by_hand(pairs, [], 0, by="arbiter", reason=""))
        play(hall)
    assert hall.run().format.stalled.stall is Stall.DEAD_END and not hall.t.finished
    pairs = [("B", "A"), ("D", "C"), ("G", "E"), ("H", "F")]
    hall.store(hall.format.pairer.pair_by_hand(pairs, [], 0, by="arbiter", reason="no other way"))
    play(hall)
    assert hall.format.table.rounds[5].paired.by_hand
    assert (
        hall.run().format.stalled.stall is Stall.DEAD_END and hall.format.table.ranking.rounds == 6
    )
    hall.store(control.call_end(hall.t, 0, by="arbiter"))
    assert hall.run().t.finished.winner == "A"


def test_an_engine_that_fails_stalls_the_round_and_is_tried_again():
    hall, lobby = swiss("ABCD", 2), Lobby(0, Random(0))
    hall.store(hall.t.decide(lobby))
    hall.store(hall.t.decide(lobby).then(Failure("no answer"), lobby))
    assert hall.run().format.stalled.cause == "no answer" and not hall.format.table.rounds
    hall.now_ms = 61_000
    assert len(hall.run().format.table.rounds) == 1 and not hall.format.stalled


def test_the_organiser_can_finish_though_the_engine_keeps_failing():
    hall = swiss("ABCD", 2)
    play(hall)
    hall.store(control.call_end(hall.t, 0, by="arbiter", counts=True))
    lobby = Lobby(0, hall.rng)
    hall.store(hall.t.decide(lobby).then(Failure("no answer"), lobby))
    assert hall.run().t.finished.winner == "A"


def test_a_round_paired_as_the_end_is_called_does_not_hold_the_end_up():
    hall = with_rounds("roundRobin", "ABCD")
    lobby = Lobby(0, hall.rng)
    hall.store(hall.t.decide(lobby))
    paired = hall.t.decide(lobby)
    hall.store([*control.call_end(hall.t, 0, by="arbiter"), *paired])
    assert hall.format.table.rounds and hall.run().t.finished


def test_one_who_leaves_while_the_engine_pairs_gives_nobody_a_forfeit_win():
    hall = swiss("ABCDE", 2)
    lobby = Lobby(0, hall.rng)
    hall.store(hall.t.decide(lobby))
    pairing = hall.t.decide(lobby)
    hall.store(desk.withdraw(hall.t, "A", 0))
    hall.store(pairing.then(pairing.run(), lobby))
    assert len(hall.run().open) == 2 and turns(hall, "A") == [Bye.ABSENT]


@pytest.mark.parametrize(("system", "options"), [("swiss", {"count": 1}), ("roundRobin", {})])
@pytest.mark.parametrize("is_seen_empty", [False, True])
def test_an_event_that_starts_empty_waits_until_players_stop_coming(system, options, is_seen_empty):
    hall = with_rounds(system, "", options)
    hall.store(hall.t.decide(Lobby(0, hall.rng)))
    if is_seen_empty:
        hall.run()
    for pair in ("AB", "CD"):
        hall.now_ms += LAST_CALL_MS - 1
        for name in pair:
            join(hall, name)
        assert not hall.run().open
    if is_seen_empty:
        hall.store(control.call_start(hall.t, hall.now_ms, by="arbiter"))
    else:
        hall.now_ms += LAST_CALL_MS
    assert len(hall.run().open) == 2


def test_when_neither_player_comes_both_forfeit_and_are_left_out():
    hall = swiss("ABCDEF", 2, over_the_board=False).run()
    empty, *others = hall.open
    for slot in others:
        hall.end(slot, None)
    game = hall.fixtures[empty.id].record.created.id
    hall.store([GameResult(game, Status.NO_START, BLACK, 0, 0)])
    hall.store(hall.t.decide(Lobby(0, hall.rng, is_online=lambda name: False)))
    hall.run()
    for name in (empty.white, empty.black):
        assert (hall.t.score(name), turns(hall, name)[1]) == (0, Bye.ABSENT)


def test_the_last_results_count_once_however_they_arrive():
    hall = swiss("ABCD", 1, over_the_board=False).run()
    with pytest.raises(Refused, match="has no result"):
        control.call_end(hall.t, 0, by="arbiter")
    hall.store([GameResult(game, Status.DRAW, None, 40, 5) for game in hall.t.games] * 2)
    assert [hall.run().t.score(name) for name in "ABCD"] == [0.5] * 4 and hall.t.finished


def test_reversing_round_two_during_round_four_recomputes_the_standings():
    hall = swiss("ABCDEFGH", 4)
    for _ in range(3):
        play(hall)
    fourth, before = hall.run().open, hall.format.table.ranking.places
    game = turns(hall, "A")[1]
    hall.rule(game.slot, "0-1" if game.slot.white == "A" else "1-0", reason="sheets swapped")
    assert hall.run().t.score("A") == 2 and hall.open == fourth
    assert hall.format.table.ranking.places != before and hall.format.table.ranking.rounds == 3
    assert (hall.t.rulings[-1].by, hall.t.rulings[-1].reason) == ("arbiter", "sheets swapped")


def test_a_finish_decided_just_before_a_correction_is_void():
    hall = swiss("AB", 1)
    play(hall)
    lobby = Lobby(0, hall.rng)
    ranking = hall.t.decide(lobby)
    hall.store(ranking.then(ranking.run(), lobby))
    finish, slot = hall.t.decide(lobby), hall.format.table.rounds[0].boards[0].slot
    hall.rule(slot, "1-0" if slot.white == "B" else "0-1")
    hall.store(finish)
    assert (finish[0].winner, hall.run().t.finished.winner) == ("A", "B")


def test_rounds_follow_the_timer_or_the_organisers_word():
    hall = swiss("ABCDEF", 3, options={"interval_ms": 60_000})
    hall.now_ms = 500
    play(hall)
    hall.now_ms = 60_499
    assert not hall.run().open
    hall.now_ms += 1
    assert hall.run().open
    manual = replace(hall.t.settings.options, interval_ms=None)
    hall.store(control.edit(hall.t, replace(hall.t.settings, options=manual), 0))
    play(hall)
    hall.now_ms *= 100
    assert not hall.run().open
    hall.store(hall.format.call_round(hall.now_ms, hall.now_ms, by="arbiter"))
    assert len(hall.run().format.table.rounds) == 3


def test_only_members_enter_and_only_the_paid_are_paired():
    hall = swiss("AB", 2, entry=Entry(members_only=True), prizes=Prizes(fee_cents=200))
    with pytest.raises(Refused, match="club members"):
        join(hall, "Guest")
    join(hall, "Unrated", 2500, card=Card(is_member=True, paid=True))
    assert hall.run().format.stalled.stall is Stall.TOO_FEW_PLAYERS
    hall.store(desk.tick_fee(hall.t, "B", 0, paid=True, by="arbiter"))
    hall.store(desk.override_rating(hall.t, "B", 2100, 0, by="arbiter", reason="junior"))
    paired = hall.run().format.table.rounds[0].paired
    assert paired.byes == {"A": Bye.UNPAID}
    assert paired.seeds == (("B", 2100), ("A", 2000), ("Unrated", None))


def test_a_swiss_takes_three_hundred_players():
    crowd = [desk.Newcomer(Player(f"p{n}", 1500), Card()) for n in range(299)]
    hall = swiss("AB", 5)
    with pytest.raises(Refused, match="at most 300"):
        desk.enter_all(hall.t, crowd, 0)
    assert len(desk.enter_all(hall.t, crowd[1:], 0)) == 298


def test_the_best_four_of_six_play_off_for_the_trophy_and_not_the_money():
    hall = swiss("ABCDEF", 2, options={"playoff": True}, prizes=Prizes(place_cents=(2000, 1000)))
    play(hall, "1/2-1/2")
    play(hall, "1/2-1/2")
    semifinals = [{slot.white, slot.black} for slot in hall.run().open]
    # Nothing separates the six, so the lot picks four, whom their ratings then order.
    first, second, third, fourth = sorted(hall.format.table.ranking.lot[:4])
    assert (
        semifinals == [{first, third}, {second, fourth}]
        and hall.format.table.is_playoff_field_by_lot
    )
    while hall.run().open:
        for slot in hall.open:
            hall.rule(slot, "1-0" if slot.white > slot.black else "0-1")
    assert hall.t.finished.winner == fourth and not hall.format.lot(fourth)
    assert [hall.t.rank(name) for name in hall.t.ranked(0, 6)] == [1, 2, 2, 2, 2, 2]
    assert [award.cents for award in hall.format.table.awards()] == [500] * 6


def test_a_tie_that_a_late_correction_makes_is_played_off_at_the_organisers_word():
    hall = swiss("AB", 1, options={"playoff": True})
    play(hall)
    assert hall.run().t.finished.winner == "A"
    hall.rule(hall.format.table.rounds[0].boards[0].slot, "1/2-1/2")
    assert not hall.run().t.finished and not hall.open
    hall.store(hall.format.call_round(0, 0, by="arbiter"))
    assert [slot.rated for slot in hall.run().open] == [False]
    for _ in range(2):
        play(hall)
    assert hall.run().t.finished.winner == "A"
    last = list(hall.fixtures.values())[-1].slot
    hall.rule(last, "1-0" if last.white == "B" else "0-1")
    assert hall.run().format.is_between_rounds and not hall.open
    without = replace(hall.t.settings.options, playoff=False)
    hall.store(control.edit(hall.t, replace(hall.t.settings, options=without), 0))
    assert hall.run().t.finished


def test_a_forfeit_ruled_on_a_game_in_play_is_exported_once():
    hall = swiss("AB", 1, over_the_board=False).run()
    [slot] = hall.open
    hall.rule(slot, "0-1F")
    hall.end(slot, None, Status.ABORTED)
    assert hall.run().t.finished.winner == slot.black
    assert len(hall.t.games) == 1 and not list(fixtures.unplayed(hall.format.fixtures, Sight()))


def test_the_unrated_cannot_win_the_rating_prize():
    hall = swiss("ABC", 1, over_the_board=False, prizes=Prizes(gain_cents=500))
    join(hall, "New", card=Card())
    hall.run()
    for name, diff in (("New", 200), ("A", 7), ("B", -7), ("C", 3)):
        game = hall.t.entrants[name].games[0].created.id
        hall.store([Rerated((NewRating(game, name, 1500, False, diff),))])
    assert [(award.name, award.cents) for award in hall.format.table.awards()] == [("A", 500)]


def test_a_double_round_robin_goes_on_when_a_player_is_removed():
    hall = with_rounds("roundRobin", "ABCDE", {"double": True})
    play(hall)
    with pytest.raises(Refused, match="no late entry"):
        join(hall, "Late")
    hall.store(control.remove(hall.t, "E", 0, by="arbiter", reason="left town"))
    while hall.run().open:
        play(hall)
    assert len(hall.format.table.rounds) == 10 and turns(hall, "A").count(Bye.REST) == 2
    assert {name: hall.t.score(name) for name in hall.t.ranked(0, 5)} == {
        "A": 6,
        "B": 4,
        "C": 2,
        "D": 0,
    }


def eventful():
    """A Swiss with every kind of unplayed round, and a corrected result."""
    hall = swiss("ABCDEFG", 3)
    ask_bye(hall, "B", 2)
    forfeit, double, played = hall.run().open
    hall.rule(forfeit, "1-0F")
    hall.rule(double, "0-0F")
    hall.rule(played, "1-0")
    hall.store(desk.withdraw(hall.t, "D", 0))
    join(hall, "Late", card=Card())
    play(hall)
    hall.rule(played, "1/2-1/2")
    play(hall)
    return hall.run()


def trf_text(tournament, sight):
    return at_once(trf_steps(tournament.format, sight))


def test_another_reader_gets_the_same_rounds_and_scores_from_the_trf():
    tournament = eventful().t
    late = Member(None, "Émilie Côté-Desrosiers de la Rivière")
    records, players = read_trf(trf_text(tournament, Sight(members={"late": late})))
    names = tournament.format.table.seeds()
    assert records["142"] == "3" and players[-1].name == "Émilie Côté-Desrosiers de la Rivi"
    assert {result for p in players for _, _, result in p.rounds} == set("10=+-UHZ")
    for name, player in zip(names, players, strict=True):
        assert (player.points, player.rank) == (tournament.score(name), tournament.rank(name))
        for round, (opponent, color, result) in zip(
            tournament.format.table.rounds, player.rounds, strict=True
        ):
            assert round.points(name) == (result in "1+U") + (result in "=H") / 2
            if opponent:
                pair = (name, names[opponent - 1])[:: 1 if color == "w" else -1]
                assert pair in [(slot.white, slot.black) for slot in round.paired.slots]


def test_a_stored_log_gives_the_same_standings_without_the_engine():
    hall = eventful()
    created, *events = (codec.decode(codec.encode(event)) for event in hall.log)
    again = open_tournament(created, events)
    assert (again.format.table.ranking, again.finished) == (
        hall.format.table.ranking,
        hall.t.finished,
    )
    assert trf_text(again, Sight()) == trf_text(hall.t, Sight())
