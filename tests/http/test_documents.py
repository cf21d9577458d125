"""Documents are shared between readers, and yet each reader gets their own, up to date."""

import csv
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from gacrux.trf2json import trf2json

from tests.support.club import Club
from tests.support.servers import Server, wait_until
from tests.support.trf import read_trf

HALL = {"clockTime": 3, "overTheBoard": True, "waitMinutes": 60}
IN_ROUNDS = ["rounds", "crosstable", "results.trf", "results.csv", "results", "games"]


def enrol(admin, family, players):
    rows = [f"Ann{'e' * n} {family},{2000 - n}" for n in range(players)]
    imported = admin.http.post("/api/roster/import", content="\n".join(["name,rating", *rows]))
    return [row["username"] for row in imported.json()["rows"]]


def start(admin, names, **settings):
    path = f"/api/tournament/{admin.create(**HALL | settings)}"
    admin.post(f"{path}/players", usernames=names)
    admin.post(f"{path}/start")
    wait_until(lambda: admin.get(path).get("round"), "round 1")
    return path


def slots(reader, path):
    return [board["slot"] for board in reader.get(f"{path}/rounds")["rounds"][-1]["boards"]]


def table(reader, path):
    text = reader.http.get(f"{path}/results.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


@pytest.fixture
def admin(club):
    return club.person(admin=True)


@pytest.fixture
def family():
    return "".join(secrets.choice("bcdfghklmn") for _ in range(8)).title()


def test_no_reader_gets_the_names_that_another_was_shown(club, admin, family):
    names, visitor = enrol(admin, family, 4), club.visitor()
    swiss = start(admin, names, system="swiss", nbRounds=2)
    cup = start(admin, names, system="knockout")
    admin.post(f"{swiss}/result", slot=slots(admin, swiss)[0], result="1-0")
    routes = [*(f"{swiss}/{route}" for route in IN_ROUNDS), f"{cup}/bracket"]

    def shown(reader, name=f" {family}"):
        return {name in reader.http.get(route).raise_for_status().text for route in routes}

    assert [shown(reader) for reader in (admin, visitor, admin)] == [{True}, {False}, {True}]
    for published in (True, False):
        for path in (swiss, cup):
            admin.post(path, publishNames=published)
        assert shown(visitor) == {published}
    for name in names:
        admin.post(f"/api/roster/member/{name}", name=f"{name} Renamed")
    wait_until(lambda: shown(admin, " Renamed") == {True}, "the corrected names")


def test_an_arbiter_sees_each_result_at_once_while_a_crowd_reads(club, admin, family):
    path = start(admin, enrol(admin, family, 20), system="swiss", nbRounds=2)
    boards, is_reading = slots(admin, path), True

    def read():
        while is_reading:
            players = admin.get(f"{path}/crosstable")["players"]
            points = {p["name"]: p["rounds"][0].get("points") for p in players}
            for p in players:
                pair = {points[p["name"]], points[p["rounds"][0]["opponent"]]}
                assert pair in ({None}, {0, 1})

    with ThreadPoolExecutor(3) as crowd:
        readers = [crowd.submit(read) for _ in range(3)]
        try:
            for done, slot in enumerate(boards, 1):
                admin.post(f"{path}/result", slot=slot, result="1-0")
                seen = [
                    sum(p["score"] for p in admin.get(f"{path}/crosstable")["players"]),
                    sum(float(row["Score"]) for row in table(admin, path)),
                    sum(p.points for p in read_trf(admin.http.get(f"{path}/results.trf").text)[1]),
                    admin.http.get(f"{path}/games").text.count('[Result "1-0"]'),
                    len(admin.get(f"{path}/rulings")["rulings"]),
                ]
                assert seen == [done] * 5
        finally:
            is_reading = False
    for reader in readers:
        reader.result()
    lengths = [len(admin.http.get(f"{path}/results?nb={n}").text.splitlines()) for n in (2, 3)]
    assert lengths == [2, 3]


def test_the_pgn_follows_moves_corrections_and_a_new_name(club):
    game = club.game()
    path = f"/api/tournament/{game.tournament}"

    def pgn(**query):
        text = game.organiser.http.get(f"{path}/games", params={"clocks": False} | query).text
        return text[text.rindex("[Event ") :]

    game.play("e2e4")
    assert "1. e4 *" in pgn()
    game.play("e7e5")
    assert "1. e4 e5 *" in pgn()
    game.black.send("resign", game=game.id)
    game.white.expect("gameEnd")
    wait_until(lambda: "e5 1-0" in pgn(), "the result")
    assert " e5" not in pgn(moves=False)
    game.organiser.post(f"{path}/result", game=game.id, result="0-1", reason="A slip")
    assert "e5 0-1" in pgn()
    game.organiser.post(path, name="Renamed")
    assert '[Event "Renamed"]' in pgn()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_the_trf_has_what_a_rating_officer_needs(club, admin, family, zone):
    long_name, fide_id = f"Émilie Côté-Desrosiers {family}", 10**7 + secrets.randbelow(10**7)
    file = (
        "Name,FIDE ID,Title,Sex,Birth date,Federation,Rating\n"
        f"{long_name},{fide_id},WCM,F,2015-03-04,nor,1700\nBo {family},,,,1990,,"
    )
    names = [
        r["username"] for r in admin.http.post("/api/roster/import", content=file).json()["rows"]
    ]
    path = start(admin, names, system="swiss", nbRounds=1, timeZone=zone, publishNames=True)
    admin.post(f"{path}/result", slot=slots(admin, path)[0], result="1/2-1/2")
    wait_until(lambda: admin.get(path)["isFinished"], "the finish")

    text = admin.http.get(f"{path}/results.trf").text
    records, players = read_trf(text)
    paired_s = admin.get(f"{path}/rounds")["rounds"][0]["pairedAt"] / 1000
    day = datetime.fromtimestamp(paired_s, UTC).astimezone(ZoneInfo(zone))
    assert (records["052"], records["132"]) == (f"{day:%Y/%m/%d}", f"{day:%y/%m/%d}")
    assert [(p.name, p.rating) for p in players] == [(long_name, 1700), (f"Bo {family}", None)]
    (gacrux := trf2json()).parse_file(text, 0)
    assert not gacrux.get_status()
    assert gacrux.get_tournament(1)["rounds"][0]["startTime"] == f"{day:%Y-%m-%d}"
    first, second = [p for p in gacrux.chessjson["event"]["profiles"] if "birth" in p]
    details = [first[key] for key in ("fideId", "federation", "fideTitle", "sex", "birth")]
    assert (details, second["birth"]) == ([fide_id, "NOR", "WCM", "w", "2015-03-04"], "1990-00-00")

    public = club.visitor().http.get(f"{path}/results.trf").text
    assert long_name in public and "2015/03/04" not in public and str(fide_id) not in public
    ratings = {row["Username"]: row["Rating"] for row in table(admin, path)}
    assert ratings == {names[0]: "1700", names[1]: ""}
    rows = map(json.loads, admin.http.get(f"{path}/results").text.splitlines())
    assert {row["username"]: row.get("pairingRating") for row in rows} == {
        names[0]: 1700,
        names[1]: None,
    }


def test_a_resignation_before_any_move_is_no_played_game_in_the_trf(club, admin):
    people = [club.person(), club.person()]
    path = start(admin, [p.name for p in people], system="swiss", nbRounds=1, overTheBoard=False)
    socket = people[0].socket()
    socket.send("resign", game=socket.expect("gameStart")["game"])
    wait_until(lambda: admin.get(path)["isFinished"], "the finish")
    text = admin.http.get(f"{path}/results.trf").text
    assert {p.name: (p.rounds[0][2], p.points) for p in read_trf(text)[1]} == {
        people[0].name: ("L", 0),
        people[1].name: ("W", 1),
    }
    (gacrux := trf2json()).parse_file(text, 0)
    assert not gacrux.get_status()


def test_an_arenas_spreadsheet_has_no_rating_for_a_newcomer(club):
    rated, newcomer = club.person(rating=1800), club.person()
    path = f"/api/tournament/{rated.create(waitMinutes=60)}"
    for person in (rated, newcomer):
        person.post(f"{path}/join")
    ratings = {row["Username"]: row["Rating"] for row in table(rated, path)}
    assert ratings == {rated.name: "1800", newcomer.name: ""}


def test_the_home_listing_is_paged_with_ones_own_first():
    with Server() as server, Club(server) as club:
        people = [club.person(admin=True) for _ in range(3)]
        made = [people[n % 3].create(waitMinutes=60) for n in range(201)]
        first, second = (club.visitor().get("/api/tournament", page=n) for n in (1, 2))
        assert (len(first["created"]), first["nextPage"], "nextPage" in second) == (200, 2, False)
        assert {line["id"] for line in first["created"] + second["created"]} == set(made)
        [last] = second["created"]
        [creator] = [person for person in people if person.name == last["createdBy"]]
        assert last in creator.get("/api/tournament")["created"]
