"""A command's answer means that it is done, once, and an event that nobody played has no winner."""

import pytest

from tests.support.servers import wait_until

HALL = {"overTheBoard": True, "waitMinutes": 30}


def hall(club, players=4, **fields):
    organiser = club.arbiter()
    path = f"/api/tournament/{organiser.create(**HALL | fields)}"
    names = [club.person().name for _ in range(players)]
    organiser.post(f"{path}/players", usernames=names)
    return organiser, path, names


@pytest.mark.parametrize("fields", [{"system": "swiss", "nbRounds": 2}, {"system": "roundRobin"}])
def test_round_one_takes_a_result_as_soon_as_the_start_is_answered(club, fields):
    organiser, path, _ = hall(club, **fields)
    organiser.post(f"{path}/start")
    assert organiser.post(f"{path}/result", slot="1.1", result="1-0")["ok"]


def test_a_cup_has_its_games_as_soon_as_the_start_is_answered(club):
    organiser, path, _ = hall(club, system="knockout")
    organiser.post(f"{path}/start")
    assert organiser.get(path)["nbGames"] == 2


def test_a_keyed_entry_or_fee_that_comes_again_undoes_nothing(club):
    organiser, path, [name] = hall(club, 1, system="swiss", nbRounds=2, entryFee=2)
    player, key = club.person(), {"Idempotency-Key": "one"}
    for is_resend in (False, True):
        assert player.http.post(f"{path}/join", headers=key).is_success
        assert organiser.http.post(f"{path}/player/{name}/fee", headers=key).is_success
        if not is_resend:
            player.post(f"{path}/withdraw")
            organiser.post(f"{path}/player/{name}/fee", paid=False)
    [row] = organiser.get(path)["standing"]["players"]
    assert (row["name"], row["unpaid"]) == (name, True)


def test_nobody_wins_an_event_to_which_nobody_came(club):
    organiser, path, _ = hall(club, 2, system="swiss", nbRounds=1, prizes=[20, 10])
    organiser.post(f"{path}/start")
    organiser.post(f"{path}/result", slot="1.1", result="0-0F")
    page = wait_until(lambda: (page := organiser.get(path))["isFinished"] and page, "the finish")
    assert not page.keys() & {"winner", "podium"}
    assert not organiser.get(f"{path}/prizes")["awards"]


def test_an_arena_with_no_game_has_no_podium(club):
    organiser = club.person()
    path = f"/api/tournament/{organiser.create()}"
    club.person().post(f"{path}/join")
    organiser.post(f"{path}/terminate")
    assert not organiser.get(path).keys() & {"winner", "podium"}


def test_nobody_qualifies_from_an_event_that_does_not_count(club):
    organiser, path, _ = hall(club, system="swiss", nbRounds=3)
    organiser.post(f"{path}/terminate", counts=False)
    cup = organiser.create(system="knockout", **HALL)
    fields = {"from": path.rpartition("/")[2], "nb": 2}
    refusal = organiser.http.post(f"/api/tournament/{cup}/qualify", json=fields).json()
    assert refusal["error"] == "from: that tournament does not count"


def test_an_open_page_is_told_to_read_again_when_a_name_is_corrected(club):
    organiser, path, _ = hall(club, 1, system="swiss", nbRounds=1)
    [member] = club.members(1)
    member.post(f"{path}/join")
    socket = organiser.socket()
    socket.send("watch", tournament=path.rpartition("/")[2])
    first = socket.expect("tournament")
    member.real_name += "x"
    club.import_roster([member])
    assert socket.expect("tournament", lambda frame: frame["version"] != first["version"])


def test_a_gap_among_prizes_is_refused_rather_than_closed_up(club):
    fields = {"system": "swiss", "nbRounds": 1, "clockTime": 3, "prizes": "20,,5"}
    refusal = club.person().http.post("/api/tournament", data=fields).json()
    assert (refusal["code"], refusal["values"]) == ("badField", {"field": "prizes"})
