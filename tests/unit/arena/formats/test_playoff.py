"""Every sequence of results of each ladder, against the rules written out a second time."""

from random import Random

import pytest

from arena.tournament.fixtures.match import read_match
from arena.tournament.fixtures.playoff import Ladders, Playoff
from arena.tournament.fixtures.slots import Fixture
from arena.tournament.verdict import Verdict
from clocks.time_control import TimeControl

AT_20, AT_15, AT_10 = (TimeControl(minutes * 60_000, 10_000) for minutes in (20, 15, 10))
ARMAGEDDON = TimeControl(300_000, 3_000, 240_000)
WHITES_POINTS = {Verdict.WHITE_WINS: 1, Verdict.DRAW: 0.5, Verdict.BLACK_WINS: 0}
LADDERS = Ladders()


def endings(players, rng, fixtures=None, stop=lambda playoff: playoff.champion):
    """Each way that the playoff can go until `stop`: its games in order, and the playoff then."""
    fixtures = fixtures or {}
    playoff = Playoff("p", players, LADDERS, fixtures)
    assert (playoff.champion is None) == bool(playoff.due)
    if stop(playoff):
        yield fixtures, playoff
        return
    slot = playoff.due[0].slot(rng)
    for verdict in WHITES_POINTS:
        yield from endings(players, rng, fixtures | {slot.id: Fixture(slot, default=verdict)}, stop)


def take(games, count, players, control):
    """The next games, which give each player both colours. Answers the points."""
    taken = [next(games) for _ in range(count)]
    assert [game.slot.time_control for game in taken] == [control] * count
    assert sorted(g.slot.white for g in taken) == sorted(g.slot.black for g in taken)
    assert sorted(g.slot.white for g in taken) == sorted(players)
    assert all(g.slot.white != g.slot.black for g in taken)
    assert [g.slot.by_lot for g in taken[1:]] == [False] * (count - 1)
    assert count == 2 or taken[0].slot.by_lot
    points = dict.fromkeys(players, 0)
    for game in taken:
        points[game.slot.white] += WHITES_POINTS[game.verdict]
        points[game.slot.black] += 1 - WHITES_POINTS[game.verdict]
    return points


def armageddon(games, players):
    game = next(games)
    slot = game.slot
    assert (slot.time_control, slot.by_lot) == (ARMAGEDDON, True)
    assert {slot.white, slot.black} == set(players)
    return slot.white if game.verdict is Verdict.WHITE_WINS else slot.black


def matches(games, players, *controls):
    for control in controls:
        points = take(games, 2, players, control)
        if max(points.values()) >= 1.5:
            return max(points, key=points.get)
    return armageddon(games, players)


def two(games):
    return matches(games, "AB", AT_20, AT_10)


def three(games):
    for control, then in ((AT_15, [AT_10]), (AT_10, [])):
        points = take(games, 3, "ABC", control)
        order = sorted(points, key=points.get, reverse=True)
        scores = [points[name] for name in order]
        if scores[0] == 2 or scores == [1.5, 1, 0.5]:
            return order[0]
        if scores == [1.5, 1.5, 0]:
            return matches(games, order[:2], *then)
        assert scores == [1, 1, 1]
    return armageddon(games, "A" + armageddon(games, "BC"))


def semifinals(games):
    return matches(games, "AC", AT_15, AT_10) + matches(games, "BD", AT_15, AT_10)


def by_the_rules(rules, fixtures, *more):
    """What `rules` make of these games, all of which they must call for."""
    games = iter(fixtures.values())
    answer = rules(games, *more)
    assert next(games, None) is None
    return answer


# A match can go 6 + 3 * (6 + 3 * 3) = 51 ways.
# Three can go 21 + 3 * 15 + 3 * (21 + 3 * 3 + 3 * 9) = 237 ways.
@pytest.mark.parametrize(("players", "rules", "ways"), [("AB", two, 51), ("ABC", three, 237)])
def test_every_sequence_of_results_ends_with_the_right_champion(players, rules, ways):
    champions = []
    for games, playoff in endings(players, Random(1)):
        assert by_the_rules(rules, games) == playoff.champion
        champions.append(playoff.champion)
    assert (len(champions), set(champions)) == (ways, set(players))


def test_every_sequence_of_results_between_four_ends_with_the_right_champion(monkeypatch):
    """Every final follows every pair of semifinals. What repeats among them is worked out once."""
    rng, finals, sequences = Random(1), {}, []
    for semis, playoff in endings("ABCD", rng, stop=lambda playoff: len(playoff.parts) == 3):
        finalists, [due] = by_the_rules(semifinals, semis), playoff.due
        assert set(due.players) == set(finalists)
        if due not in finals:
            rest = [dict(list(g.items())[len(semis) :]) for g, _ in endings("ABCD", rng, semis)]
            finals[due] = [(g, by_the_rules(matches, g, finalists, AT_15, AT_10)) for g in rest]
        sequences.append((semis, finals[due]))

    known = {}

    def read_once(key, players, ladder, phases):
        games = phases[key == "p.3"]
        if (match := known.get(mark := (key, players, id(games)))) is None:
            match = known[mark] = read_match(key, players, ladder, games)
        return match

    monkeypatch.setattr("arena.tournament.fixtures.playoff.read_match", read_once)
    champions = []
    for semis, ends in sequences:
        for final, champion in ends:
            assert Playoff("p", "ABCD", LADDERS, (semis, final)).champion == champion
            champions.append(champion)
    assert (len(champions), set(champions)) == (51**3, set("ABCD"))


def test_both_semifinals_are_played_at_once():
    assert [due.players for due in Playoff("p", "ABCD", LADDERS, {}).due] == [
        ("A", "C"),
        ("B", "D"),
    ]
