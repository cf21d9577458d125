import secrets

import pytest

from tests.http.test_ratings import Evening, ledger
from tests.support.servers import wait_until

REPORT = """\
012 Open d'été
042 2019/07/06
052 2019/07/07
102 Odile Arbitre
122 25 min + 5 s a move
XXR 3
001    1 wWFM Côté, Léa NONCE                   2100 CAN             1990/00/00  1.5    1     3 w 1     2 b =
001    2      Bo NONCE                          1900                             1.5    2     4 b +     1 w =
001    3      Cy NONCE                          1700                             1.0    4     1 b 0     5 w W
001    4      Di NONCE                                                           1.0    3     2 w -  0000 - U  0000 - H
001    5      Ed NONCE                          1300                             0.5    5  0000 - H     3 b L
"""  # noqa: E501


def report():
    return REPORT.replace("NONCE", "".join(secrets.choice("bdfgklmnprst") for _ in range(5)))


def send(person, text, route="", **query):
    body = text if isinstance(text, bytes) else text.encode()
    return person.http.post(f"/api/tournament/import{route}", content=body, params=query)


def imported(person, text, **query):
    answer = send(person, text, **query)
    assert answer.is_success, answer.text
    evening = Evening.__new__(Evening)
    evening.organiser, evening.id = person, answer.json()["id"]
    evening.path = f"/api/tournament/{evening.id}"
    return evening


def exported(evening):
    return evening.organiser.http.get(f"{evening.path}/results.trf").text


def test_a_half_played_file_is_matched_to_the_roster_and_carried_on(club):
    admin, text, [lea] = club.admin(), report(), club.members(1)
    lea.real_name = f"Lea {text.split('Léa ')[1][:5]} COTE"
    club.import_roster([lea])
    preview = send(
        admin, text.replace("\n", "\r").replace("Cy ", "Cyrille ").encode("cp1252"), "/preview"
    ).json()
    assert (preview["name"], preview["round"], preview["nbRounds"]) == ("Open d'été", 2, 3)
    assert [p.get("isNew", p["username"]) for p in preview["players"]] == [lea.name] + [True] * 4
    assert admin.http.get(f"/api/user/{preview['players'][1]['username']}").status_code == 404

    evening = imported(admin, text)
    first = exported(evening)
    assert "   1.0    4     1 b 0     5 w W" in first and "102 Odile Arbitre" in first
    assert exported(imported(admin, first)) == first and len(ledger(lea)) == 1
    evening.next_round()
    [last] = evening.get("/rounds")["rounds"][2:]
    assert [bye["bye"] for bye in last["byes"]] == ["requested"]
    for board in last["boards"]:
        evening.post("result", slot=board["slot"], result="1-0")
    wait_until(lambda: evening.get()["isFinished"], "the finish")
    assert ledger(lea, "classical")[0]["cause"] == "game"


@pytest.mark.parametrize("fields", [{"nbRounds": 3, "accelerated": True}, {"system": "roundRobin"}])
def test_export_import_and_export_again_gives_the_same_file(club, fields):
    admin, people = club.admin(), [*club.members(2, club=1800, fed="FRA"), club.person()]
    evening = Evening(admin, people, **{"nbRounds": None, "name": "Trio"} | fields)
    for round in range(3):
        evening.play(*people[round:], *people[:round])
        if round == 1:
            assert exported(imported(admin, exported(evening))) == exported(evening)
        if round < 2:
            evening.next_round()
    evening.archived(club)
    again = imported(admin, exported(evening))
    assert again.get()["isFinished"] and again.get()["system"] == evening.get()["system"]
    assert exported(again) == exported(evening)
    again.post("cancel")
    assert again.get()["cancelled"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1 b 0", "1 b 1", "Line 7: round 1 has 'w 1', which does not fit 'b 1' on line 9"),
        ("3 w 1", "9 w 1", "Line 7: in round 1, player 9"),
        ("1900", "19OO", "Line 8: '19OO' cannot be read, at column 49"),
        ("0.5    5", "3.5    5", "Line 11: the results add up to 0.5"),
        ("001    5", "001    4", "Line 11: the number 4"),
        ("2019/07/06", "06/07/2019", "Line 2: '06/07/2019' is not one clear date"),
        ("      Bo", "\tBo", "Line 8 is not in TRF's columns"),
        ("\n001", "\n002", "not a TRF file"),
    ],
)
def test_a_bad_file_gets_its_line_and_cause_and_changes_nothing(club, old, new, cause):
    admin = club.admin()
    before = len(admin.get("/api/roster"))
    answer = send(admin, report().replace(old, new))
    assert answer.status_code == 400 and cause in answer.json()["error"]
    assert len(admin.get("/api/roster")) == before


def test_namesakes_are_told_apart_by_the_organiser(club):
    admin, text, twins = club.admin(), report(), [club.person(), club.person()]
    for twin in twins:
        twin.real_name = f"Bo {text.split('Bo ')[1][:5]}"
    club.import_roster(twins)
    assert send(admin, text).json()["case"] == "namesakes"
    lines = imported(admin, text, player=f"2={twins[1].name}").get("/crosstable")["players"]
    assert (lines[1]["name"], lines[1]["namesake"]) == (twins[1].name, True)


@pytest.mark.parametrize("played", [3, 4])
def test_a_match_of_several_cycles_comes_back_as_one(club, played):
    arbiter, people = club.arbiter(), [club.person(), club.person()]
    match = Evening(arbiter, people, system="roundRobin", nbRounds=None, gamesPerPairing=4)
    for round in range(played):
        if round:
            match.next_round()
        match.play(*people)
    wait_until(lambda: match.get()["phase"] != "round", "the round's end")
    file = arbiter.http.get(f"{match.path}/results.trf").text
    copy = arbiter.http.post("/api/tournament/import", content=file).json()
    assert (copy["system"], copy["gamesPerPairing"]) == ("roundRobin", 4)
    assert arbiter.http.get(f"/api/tournament/{copy['id']}/results.trf").text == file
