"""What an arbiter does in a hall besides entering results."""

import io

import chess.pgn
import pytest

from pairing.fide import TieBreak
from tests.http.test_ratings import Evening, rating
from tests.support.servers import wait_until


def field(club, count):
    """The strongest first."""
    people, admin = [club.person() for _ in range(count)], club.admin()
    for place, person in enumerate(people):
        admin.post(f"/api/user/{person.name}/rating/rapid", rating=2000 - 100 * place, reason="x")
    return people


def pairs(evening, people):
    """By place in `people`."""
    places = {person.name: place for place, person in enumerate(people)}
    return [(places[b["white"]["name"]], places[b["black"]["name"]]) for b in evening.boards()]


def refusal(evening, action, **fields):
    return evening.organiser.http.post(f"{evening.path}/{action}", json=fields).json().get("code")


def test_a_round_is_mended_and_every_mistake_undone(club):
    people = field(club, 6)
    evening = Evening(club.arbiter(), people, nbRounds=2, roundInterval=3600)
    first = evening.boards()[0]
    evening.win(first, people[0].name)
    assert rating(people[0]) > 2000 and refusal(evening, "unpair") == "hasResult"
    evening.post("clear", slot=first["slot"])
    evening.post("unpair")
    assert rating(people[0]) == 2000 and evening.boards() == []
    assert "nextRoundAt" not in evening.get()

    evening.post(f"player/{people.pop().name}/withdraw")
    evening.next_round()
    assert len(evening.seeds()) == 5
    (white, black), (third, fourth) = pairs(evening, people)
    evening.post("swap", players=[people[white].name, people[black].name])
    evening.post("swap", players=[people[4].name, people[third].name])
    assert pairs(evening, people) == [(black, white), (4, fourth)]
    [bye] = evening.get("/rounds")["rounds"][0]["byes"]
    assert (bye["name"], bye["points"]) == (people[third].name, 1)
    kinds = [ruling["type"] for ruling in evening.get("/rulings")["rulings"]]
    assert kinds == ["result", "clear", "unpair", "swap", "swap"]

    evening.play(*people)
    evening.next_round()
    assert refusal(evening, "clear", slot="1.1") == "tooLateToClear"
    evening.play(*people)
    evening.archived(club)
    winner = evening.get()["winner"]
    evening.post("clear", slot="2.1")
    assert (evening.get()["isFinished"], evening.get()["nbOpen"]) == (False, 1)
    evening.play(*people)
    evening.archived(club)
    assert evening.get()["winner"] == winner


@pytest.mark.parametrize("system", [{"nbRounds": 1}, {"system": "roundRobin", "nbRounds": None}])
def test_unpairing_online_aborts_the_games_and_rates_none(club, system):
    people = {person.name: person for person in (club.person(), club.person())}
    evening = Evening(club.arbiter(), people.values(), overTheBoard=False, **system)

    def opened():
        [board] = wait_until(lambda: [b for b in evening.boards() if "gameId" in b], "the game")
        white, black = (people[board[color]["name"]] for color in ("white", "black"))
        white.post(f"/api/board/game/{board['gameId']}/move/e2e4")
        black.post(f"/api/board/game/{board['gameId']}/move/e7e5")
        return board["gameId"], white, black

    first, white, _ = opened()
    assert refusal(evening, "swap", players=list(people)) == "wrongSystem"
    evening.post("unpair")
    called_off = white.http.get(f"/game/export/{first}", headers={"Accept": "application/json"})
    assert (called_off.json()["status"], evening.boards()) == ("aborted", [])
    evening.next_round()
    second, white, black = opened()
    assert refusal(evening, "result", game=first, result="0-1", reason="x") == "noSuchGame"
    black.post(f"/api/board/game/{second}/resign")
    evening.archived(club)
    assert evening.get()["winner"]["name"] == white.name
    assert white.get(f"/api/user/{white.name}")["perfs"]["rapid"]["games"] == 1


def test_online_nobody_unpairs_a_game_of_their_own_or_one_that_is_over(club):
    organiser, other = club.person(), club.person()
    evening = Evening(organiser, [organiser], False, overTheBoard=False, nbRounds=2)
    other.post(f"{evening.path}/join")
    evening.post("start")
    [board] = wait_until(lambda: [b for b in evening.boards() if "gameId" in b], "the game")
    assert refusal(evening, "unpair") == "ownGame"
    other.post(f"/api/board/game/{board['gameId']}/resign")
    wait_until(lambda: "result" in evening.boards()[0], "the result")
    assert refusal(evening, "unpair") == "hasResult"
    evening.post("terminate")


def test_moves_are_checked_attached_and_exported(club):
    evening = Evening(club.arbiter(), [club.person(), club.person()])
    for pgn in ("1. f3 e5 2. g4 Qh5#", "1. e4 1-0", '[White "a"] 1. e4 * [White "b"] 1. d4 *', "{"):
        assert refusal(evening, "result", slot="1.1", result="0-1", pgn=pgn) == "badField"
    evening.post("result", slot="1.1", result="0-1", pgn="1.f3 e5 2.g4?? (2.e4) Qh4# 0-1")
    evening.archived(club)

    def exported():
        text = evening.organiser.http.get(f"{evening.path}/games").text
        return str(chess.pgn.read_game(io.StringIO(text)).mainline_moves())

    assert exported() == "1. f3 e5 2. g4 Qh4#" and evening.boards()[0]["hasMoves"]
    evening.post("moves", slot="1.1", pgn='\ufeff[Result "0-1"]\r\n\r\n1. d4 {Resigns} 0-1')
    assert exported() == "1. d4" and evening.organiser.get(f"{evening.path}/moves", slot="1.1")[
        "moves"
    ] == ["d4"]


def test_acceleration_families_tie_breaks_and_fixed_numbers(club):
    people = field(club, 12)
    family = f"{people[0].name}, {people[3].name.upper()} absentee"
    fields = {"accelerated": True, "forbiddenPairings": family, "tieBreaks": list(TieBreak)}
    evening = Evening(club.arbiter(), people, nbRounds=5, **fields)
    assert all((white < 6) == (black < 6) for white, black in pairs(evening, people))
    assert "forbiddenPairings" not in people[0].get(evening.path)
    assert "forbiddenPairings" not in people[0].post(f"{evening.path}/duplicate")
    for round in range(1, 5):
        assert {0, 3} not in map(set, pairs(evening, people))
        evening.play(*people)
        if round < 4:
            evening.next_round()

    def lines():
        return {line["name"]: line for line in evening.get("/crosstable")["players"]}

    evening.post(f"player/{people[-1].name}/rating", rating=2900, reason="A new list")
    assert [lines()[person.name]["number"] for person in people] == list(range(1, 13))
    values = dict(zip(TieBreak, lines()[people[0].name]["tieBreaks"], strict=True))
    assert (values["PS"], values["WON"], values["BPG"]) == (10, 4, 2)
    assert values["TPR"] == values["ARO"] + 800 and values["BH"] > values["BH/C2"] > 0


def test_prizes_by_band_go_one_to_a_player(club):
    people = [*club.members(2, club=1900), *club.members(2, club=1400)]
    club.import_roster(people[1::2], born=1950)
    bands = ["rating:-1599=8", "age:60-=15", "age:60-=3"]
    fields = {"system": "roundRobin", "nbRounds": None, "prizes": [20, 10], "bandPrizes": bands}
    evening = Evening(club.arbiter(), people, **fields)
    for _ in range(2):
        evening.play(*people)
        evening.next_round()

    def won():
        names = [person.name for person in people]
        return sorted(
            (names.index(a["name"]), a["amount"]) for a in evening.get("/prizes")["awards"]
        )

    evening.organiser.post(evening.path, onePrizeEach=True)
    evening.play(*people)
    assert won() == [(0, 20), (1, 15), (2, 10), (3, 8)]


def test_no_game_counts_of_one_who_leaves_a_round_robin_before_half_way(club):
    leaver, *others = people = [club.person() for _ in range(4)]
    evening = Evening(club.arbiter(), people, system="roundRobin", nbRounds=None)
    evening.play(*people)
    evening.post(f"player/{leaver.name}/withdraw")
    for _ in range(2):
        evening.next_round()
        for board in evening.boards():
            if "result" not in board:
                names = [person.name for person in others]
                evening.win(
                    board, min(board["white"]["name"], board["black"]["name"], key=names.index)
                )
    wait_until(lambda: evening.get()["isFinished"], "the finish")
    lines = evening.get("/crosstable")["players"]
    assert [(x["name"], x["score"]) for x in lines] == list(
        zip([p.name for p in (*others, leaver)], (2, 1, 0, 0), strict=True)
    )
    assert lines[-1]["annulled"] and lines[-1]["rank"] == 4 and rating(leaver) > 1500
