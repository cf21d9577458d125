import csv
import json
import time

import pytest

from app.features.tournaments.results import csv_text
from tests.unit.arena.game.table import FOOLS_MATE

USUAL = {"clockTime": 3, "minutes": 10}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"clockTime": None}, "clockTime"),
        ({"clockTime": 0}, "no time"),
        ({"clockTime": -1}, "clockTime"),
        ({"clockTime": "soon"}, "clockTime"),
        ({"clockIncrement": 999}, "clockIncrement"),
        ({"minutes": None}, "minutes"),
        ({"minutes": 0}, "minutes"),
        ({"waitMinutes": -1}, "waitMinutes"),
        ({"startDate": 1_000}, "in the past"),
        ({"firstMoveSeconds": 0}, "firstMoveSeconds"),
        ({"blackClockTime": 2}, "only Armageddon"),
        ({"system": "ladder"}, "system"),
        ({"pairBy": "height"}, "pairBy"),
        ({"variant": "atomic"}, "variant"),
        ({"position": "8/8/8/8/8/8/k7/7K w - - 0 1"}, "position"),
        ({"conditions.titled": True}, "conditions.titled"),
        ({"conditions.minRating.rating": 2000, "conditions.maxRating.rating": 1000}, "above"),
    ],
)
def test_an_impossible_setting_is_refused_by_name(club, fields, cause):
    organiser = club.person()
    response = organiser.http.post("/api/tournament", json=USUAL | fields)
    assert response.status_code == 400
    assert cause in response.json()["error"]
    listed = [line for lines in organiser.get("/api/tournament").values() for line in lines]
    assert organiser.name not in [line["createdBy"] for line in listed]


def test_a_start_date_may_be_a_fraction(club):
    organiser, starts_ms = club.person(), round(time.time() * 1000) + 3_600_000
    made = organiser.post("/api/tournament", **USUAL, startDate=starts_ms + 0.25)
    assert made["startsAt"] == starts_ms


def test_an_edit_changes_what_it_names_and_what_follows_from_it(club):
    organiser = club.person()
    made = organiser.post("/api/tournament", **USUAL, name="Friday", clockIncrement=2)
    assert (made["firstMoveSeconds"], made["nbPlayers"], made["isStarted"]) == (21, 0, False)

    edited = organiser.post(f"/api/tournament/{made['id']}", clockTime=10)

    assert (edited["clock"]["limit"], edited["clock"]["increment"]) == (600, 2)
    assert (edited["fullName"], edited["startsAt"]) == ("Friday", made["startsAt"])
    assert edited["firstMoveSeconds"] == 25


def test_once_started_the_length_can_change_but_not_the_clock(club):
    organiser = club.person()
    path = f"/api/tournament/{organiser.create(waitMinutes=60)}"
    organiser.post(f"{path}/start")
    assert organiser.get(path)["isStarted"]
    assert organiser.http.post(path, data={"clockTime": 1}).json()["code"] == "alreadyStarted"
    edited = organiser.post(path, minutes=20)
    assert edited["finishesAt"] - edited["startsAt"] == 1_200_000


def test_only_the_organiser_edits_starts_ends_or_removes(club):
    organiser, other = club.person(), club.person()
    path = f"/api/tournament/{organiser.create()}"
    for action in ("", "/start", "/terminate", f"/player/{other.name}/remove"):
        assert other.http.post(path + action).status_code == 403
        assert club.visitor().http.post(path + action).status_code == 401


def test_ending_early_crowns_the_leader_and_closes_the_door(club):
    game = club.game()
    game.play(FOOLS_MATE)
    game.black.expect("score")
    path = f"/api/tournament/{game.tournament}"

    game.organiser.post(f"{path}/terminate")

    page = game.organiser.get(path)
    assert (page["isFinished"], page["winner"]["name"]) == (True, game.black_person.name)
    assert game.white.expect("tournamentEnd")["winner"] == {"name": game.black_person.name}
    assert game.organiser.http.post(f"{path}/join").json()["code"] == "tournamentOver"


def test_a_removed_player_loses_their_game_and_cannot_return(club):
    game = club.game()
    path = f"/api/tournament/{game.tournament}"
    game.organiser.post(f"{path}/player/{game.white_person.name}/remove", reason="Engine")
    assert game.black.expect("gameEnd")["winner"] == "black"
    assert game.organiser.get(path)["nbPlayers"] == 1
    assert game.white_person.http.post(f"{path}/join").json()["code"] == "removed"


def test_results_and_games_export_in_each_form(club):
    game = club.game(name='The "=SUM(1)" \\ cup')
    game.play(FOOLS_MATE)
    game.black.expect("score")
    http, path = club.visitor().http, f"/api/tournament/{game.tournament}"
    winner = game.black_person.name

    (row,) = map(json.loads, http.get(f"{path}/results?nb=1&sheet=True").text.splitlines())
    assert (row["username"], row["score"], row["performance"]) == (winner, 2, 2000)
    assert row["sheet"] == {"scores": "2"}
    table = csv.DictReader(http.get(f"{path}/results.csv").content.decode("utf-8-sig").splitlines())
    assert next((r["Rank"], r["Username"], r["Score"]) for r in table) == ("1", winner, "2")
    line = http.get(f"{path}/games", headers={"Accept": "application/x-ndjson"}).json()
    assert (line["moves"], line["status"], line["counted"]) == ("f3 e5 g4 Qh4#", "mate", True)
    pgn = http.get(f"{path}/games").text
    assert '[Event "The \\"=SUM(1)\\" \\\\ cup"]' in pgn
    assert "[%clk 0:03:00]" in pgn


def test_a_cell_never_becomes_a_formula():
    assert csv_text([["=1+1", " @a", "-x", -1, "a,b"]]) == "\ufeff'=1+1,' @a,'-x,-1,\"a,b\"\r\n"


def test_a_private_tournament_exists_only_for_those_let_in(club):
    game, outsider = club.game(password="sésame"), club.person()
    path = f"/api/tournament/{game.tournament}"
    for hidden in (path, f"{path}/results", f"{path}/games", f"/game/export/{game.id}"):
        assert outsider.http.get(hidden).status_code == 404
    assert game.tournament not in outsider.http.get("/api/tournament").text
    assert outsider.socket().refused("watch", game=game.id)["code"] == "noSuchGame"
    assert outsider.http.post(f"{path}/join").json()["code"] == "wrongPassword"

    outsider.post(f"{path}/join", password="sésame")

    assert outsider.get(path)["nbPlayers"] == 3
    assert "sésame" not in outsider.http.get(path).text


def test_an_unknown_route_or_tournament_is_a_json_404(club):
    for path in ("/api/nothing", "/api/tournament/AAAAAAAA", "/game/export/AAAAAAAA0000"):
        response = club.visitor().http.get(path)
        assert (response.status_code, "error" in response.json()) == (404, True)
