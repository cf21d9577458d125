import csv
import time

import berserk
import pytest

from tests.support.servers import is_live, wait_until
from tests.support.trf import read_trf

SWISS = {"system": "swiss", "clockTime": 3, "nbRounds": 2}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"nbRounds": None}, "nbRounds"),
        ({"pairBy": "rank"}, "pairBy: this does not apply to system=swiss"),
        ({"system": "arena", "minutes": 10}, "nbRounds: this does not apply"),
        ({"system": "roundRobin", "maxByes": 2}, "maxByes: this does not apply"),
        ({"system": "roundRobin", "nbRounds": None, "tieBreaks": "BH"}, "Buchholz"),
        ({"roundInterval": -5}, "roundInterval"),
        ({"playoffTwo": "fast"}, "playoffTwo"),
        ({"playoffFour": "2x5/4+3"}, "single game"),
        ({"playoffThree": "5/4+3"}, "playoffThree"),
        ({"prizes": "5,10"}, "prizes"),
        ({"entryFee": 1.005}, "two decimals"),
        ({"overTheBoard": True, "ratingPrize": 5}, "ratingPrize"),
        ({"overTheBoard": True, "rated": True}, "rated"),
    ],
)
def test_an_impossible_setting_is_refused_by_name(club, fields, cause):
    response = club.person().http.post("/api/tournament", json=SWISS | fields)
    assert response.status_code == 400 and cause in response.json()["error"]


@pytest.mark.parametrize("system", ["swiss", "roundRobin", "knockout"])
def test_one_request_serves_every_system_with_rounds(club, system):
    fields = {"minutes": 10, "berserkable": False, "roundInterval": 0.5, "playoff": True}
    made = club.person().post("/api/tournament", **SWISS | fields | {"system": system})
    assert made["system"] == system and not {"minutes", "finishesAt"} & made.keys()


def test_the_championship_preset_has_the_clubs_numbers(club):
    made = club.person().post("/api/tournament", preset="championship")
    assert (made["clock"]["limit"], made["clock"]["increment"]) == (900, 10)
    assert made["conditions"]["membersOnly"] and made["warnings"][0]["code"] == "tooManyRounds"
    expected = {
        "system": "swiss",
        "nbRounds": 4,
        "firstMoveSeconds": 120,
        "entryFee": 2,
        "prizes": [20, 10, 5],
        "ratingPrize": 5,
        "playoff": True,
        "playoffTwo": "2x20+10,2x10+10,5/4+3",
        "playoffThree": "2x15+10,2x10+10,5/4+3",
        "playoffFour": "2x15+10,2x10+10,5/4+3",
    }
    assert {field: made[field] for field in expected} == expected


def test_a_hall_plays_a_swiss_with_no_clock_and_nobody_signed_in(club):
    organiser, names = club.arbiter(), [club.person().name for _ in range(5)]
    made = organiser.post("/api/tournament", **SWISS, overTheBoard=True, entryFee=2, prizes=[9])
    path = f"/api/tournament/{made['id']}"
    organiser.post(f"{path}/players", usernames=names[1:])
    organiser.post(f"{path}/player/{names[0]}")
    for name in names[:4]:
        organiser.post(f"{path}/player/{name}/fee")
    organiser.post(f"{path}/player/{names[0]}/rating", rating=2000, reason="back from abroad")
    organiser.post(f"{path}/start")

    [first] = wait_until(lambda: organiser.get(f"{path}/rounds")["rounds"], "round 1")
    assert [(bye["name"], bye["bye"]) for bye in first["byes"]] == [(names[4], "unpaid")]
    assert organiser.http.post(f"{path}/next-round").json()["code"] == "openGames"
    assert organiser.http.post(f"{path}/terminate").json()["code"] == "openGames"
    for board, result in zip(first["boards"], ("1/2-1/2", "0-0F"), strict=True):
        assert board["status"] == "waiting" and board["clock"] == {"initial": 180, "increment": 0}
        organiser.post(f"{path}/result", slot=board["slot"], result=result)
    page = organiser.get(path)
    assert (page["phase"], page["nbGames"], "nextRoundAt" in page) == ("break", 0, False)
    organiser.post(f"{path}/player/{names[1]}/bye", round=2)
    organiser.post(f"{path}/pairings", pairs=[f"{names[0]} {names[2]}"], reason="a rematch")
    organiser.post(f"{path}/result", slot="2.1", result="1-0")

    page = wait_until(lambda: (p := organiser.get(path))["isFinished"] and p, "the finish")
    assert page["winner"]["name"] == names[0] and page["version"] > made["version"]
    [award] = organiser.get(f"{path}/prizes")["awards"]
    assert (award["name"], award["amount"]) == (names[0], 9)
    best = organiser.get(f"{path}/crosstable")["players"][0]
    assert (best["score"], best["ratingSource"], len(best["tieBreaks"])) == (1.5, "override", 4)
    text = organiser.http.get(f"{path}/results.csv").content.decode("utf-8-sig")
    row = next(csv.DictReader(text.splitlines()))
    assert (row["Username"], row["Score"], row["Round 2"][1:]) == (names[0], "1.5", "w1")
    pgn = organiser.http.get(f"{path}/games").text
    assert [line for line in pgn.splitlines() if line[:1] not in "["] == ["1-0", "*", "1/2-1/2"]


@pytest.mark.parametrize(
    ("are_connected", "sheets", "result"), [(True, ["++", "--"], "0-1"), (False, ["--", "--"], "*")]
)
def test_in_a_round_robin_games_start_unasked_and_a_no_show_forfeits(
    club, are_connected, sheets, result
):
    organiser, players = club.person(), [club.person(), club.person()]
    fields = {"system": "roundRobin", "doubleRoundRobin": True, "firstMoveSeconds": 0.1}
    made = organiser.post("/api/tournament", clockTime=3, roundInterval=0, **fields)
    path = f"/api/tournament/{made['id']}"
    for player in players:
        if are_connected:
            player.socket().settled()
        player.post(f"{path}/join")
    organiser.post(f"{path}/start")

    page = wait_until(lambda: (p := organiser.get(path))["isFinished"] and p, "the finish")

    assert [row["sheet"]["scores"] for row in page["standing"]["players"]] == sheets
    assert organiser.http.get(f"{path}/games").text.count(f'[Result "{result}"]') >= 1
    wait_until(lambda: not is_live(club.server, made["id"]), "the archive to take it")
    assert organiser.get(f"/api/user/{players[0].name}")["perfs"]["blitz"]["games"] == 0


def test_a_swiss_for_a_team_that_does_not_exist_is_refused(club):
    person, fields = club.person(), {"clock.limit": 60, "nbRounds": 3}
    assert person.http.post("/api/swiss/new/no-such-team", json=fields).status_code == 404
    assert not person.http.get(f"/api/user/{person.name}/tournament/created").text


def test_berserk_runs_a_swiss(club, server):
    people = [club.person() for _ in range(3)]
    organiser, *players = (
        berserk.Client(berserk.TokenSession(p.token), base_url=server.url).tournaments
        for p in people
    )
    team = people[0].post("/api/team", name=f"Team {people[0].name}")["id"]
    id = organiser.create_swiss(team, 180, 2, 3, name="Friday", roundInterval=99_999_999)["id"]
    with pytest.raises(berserk.exceptions.ResponseError, match="not in the team"):
        players[0].join_swiss(id)
    for person, player in zip(people[1:], players, strict=True):
        person.post(f"/team/{team}/join")
        player.join_swiss(id)
    white, black = people[1].name, people[2].name
    organiser.edit_swiss(id, 300, 2, 4, manualPairings=f"{white} {black}")
    people[0].post(f"/api/tournament/{id}/start")

    start = people[2].socket().expect("gameStart", color="black", tournament=id)
    assert organiser.get_swiss(id)["nbOngoing"] == 1
    people[0].post(f"/api/tournament/{id}/result", game=start["game"], result="1-0", reason="ill")
    organiser.schedule_swiss_next_round(id, int(time.time() + 3_600) * 1000)
    assert 3_500 < organiser.get_swiss(id)["nextRound"]["in"] <= 3_600
    players[1].withdraw_swiss(id)
    organiser.terminate_swiss(id)

    info = organiser.get_swiss(id)
    assert (info["status"], info["round"], info["nbRounds"]) == ("finished", 1, 4)
    assert (info["clock"], info["stats"]["whiteWins"]) == ({"limit": 300, "increment": 2}, 1)
    results = [(r["username"], r["points"]) for r in organiser.stream_swiss_results(id)]
    assert results == [(white, 1), (black, 0)]
    assert [game["winner"] for game in organiser.export_swiss_games(id)] == ["white"]
    assert '[Round "1"]' in next(organiser.export_swiss_games(id, as_pgn=True))
    _, lines = read_trf(organiser.export_swiss_trf(id))
    assert {line.name: line.points for line in lines} == {white: 1, black: 0}
    assert [swiss["id"] for swiss in organiser.swiss_by_team(team)] == [id]
