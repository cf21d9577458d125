"""Disqualifying a cheat, and undoing that."""

import json

import pytest

from tests.support.servers import is_live, wait_until


def win(game, winner):
    game.play("e2e4 e7e5")
    loser = game.black if winner is game.white_person else game.white
    loser.send("resign", game=game.id)
    game.white.expect("rating", game=game.id)


def rating(person, speed="blitz"):
    perf = person.get(f"/api/user/{person.name}")["perfs"][speed]
    return perf["rating"], perf["games"]


def shown(club, id, people, speed):
    """All that the public reads of an event and its players, once it is archived."""
    wait_until(lambda: not is_live(club.server, id), "the archive")
    visitor, api = club.visitor(), f"/api/tournament/{id}"
    head = visitor.get(api)
    return {
        "head": {name: head.get(name) for name in ("winner", "podium", "isFinished")},
        "results": visitor.http.get(f"{api}/results?sheet=true").text,
        "games": visitor.http.get(f"{api}/games").text,
        "ratings": [rating(person, speed) for person in people],
        "counts": [visitor.get(f"/api/user/{person.name}")["count"] for person in people],
    }


def names(results):
    return [json.loads(line)["username"] for line in results.splitlines()]


def test_a_finished_arena_goes_to_the_victim_as_previewed_and_comes_back_exactly(club):
    game, admin = club.game(), club.admin()
    id, people = game.tournament, (cheat := game.white_person, victim := game.black_person)
    win(game, cheat)
    game.organiser.post(f"/api/tournament/{id}/terminate")
    before = shown(club, id, people, "blitz")

    [preview] = admin.get(f"/api/user/{cheat.name}/disqualify", tournaments=id)["tournaments"]
    assert [(each["was"], each["result"]) for each in preview["games"]] == [("1-0", "0-1")]
    assert preview["podiumAfter"] == [{"name": victim.name, "rank": 1, "score": 2}]
    assert shown(club, id, people, "blitz") == before

    path = f"/api/tournament/{id}/player/{cheat.name}/disqualify"
    for _ in range(2):
        admin.post(path, reason="An engine")
    after = shown(club, id, people, "blitz")
    assert (names(after["results"]), after["head"]["winner"]["name"]) == (
        [victim.name],
        victim.name,
    )
    assert '[Result "0-1"]' in after["games"]
    assert after["ratings"] == before["ratings"][::-1]
    assert preview["ratings"] == {
        person.name: new[0] - old[0]
        for person, old, new in zip(people, before["ratings"], after["ratings"], strict=True)
    }
    assert [count["win"] for count in after["counts"]] == [0, 1]

    assert game.organiser.http.post(path, json={"undo": True}).json()["code"] == "trustedRuling"
    admin.post(path, undo=True)
    assert shown(club, id, people, "blitz") == before


def test_an_organiser_without_trust_changes_the_standings_and_no_rating(club):
    game = club.game()
    win(game, cheat := game.white_person)
    was, api = rating(cheat), f"/api/tournament/{game.tournament}"
    path = f"{api}/player/{cheat.name}/disqualify"
    assert game.organiser.http.post(path).json()["code"] == "badField"
    game.organiser.post(path, reason="An engine")
    [row] = game.organiser.get(api)["standing"]["players"]
    assert (row["name"], row["score"], rating(cheat)) == (game.black_person.name, 2, was)
    assert cheat.http.post(f"{api}/join").json()["code"] == "removed"
    game.organiser.post(path, undo=True)
    assert game.organiser.get(api)["standing"]["players"][0]["name"] == cheat.name


def test_a_game_in_play_goes_to_the_opponent(club):
    game = club.game()
    game.play("e2e4 e7e5")
    path = f"/api/tournament/{game.tournament}/player/{game.white_person.name}/disqualify"
    game.organiser.post(path, reason="An engine")
    assert game.black.expect("gameEnd")["winner"] == "black"


def open_boards(organiser, api, system):
    if system == "knockout":
        page = organiser.get(f"{api}/bracket")
        games = [
            g for r in page["rounds"] for match in r["matches"] for g in match.get("games", ())
        ]
    else:
        games = [g for r in organiser.get(f"{api}/rounds")["rounds"] for g in r["boards"]]
    return [game for game in games if "result" not in game]


def hall(club, system, **terms):
    organiser, people = club.arbiter(), [club.person() for _ in range(4)]
    terms |= {} if system == "knockout" else {"roundInterval": 0}
    fields = {"system": system, "clockTime": 15, "overTheBoard": True, "rated": True}
    id = organiser.post("/api/tournament", waitMinutes=60, **fields, **terms)["id"]
    api = f"/api/tournament/{id}"
    organiser.post(f"{api}/players", usernames=[person.name for person in people])
    organiser.post(f"{api}/start")
    return organiser, id, api, people


@pytest.mark.parametrize(
    ("system", "terms"),
    [("swiss", {"nbRounds": 2, "prizes": [20]}), ("roundRobin", {}), ("knockout", {})],
)
def test_every_format_in_a_hall_follows_and_is_restored(club, system, terms):
    organiser, id, api, people = hall(club, system, **terms)
    cheat, wins = people[0], 0

    def enter_results():
        nonlocal wins
        for board in open_boards(organiser, api, system):
            wins += cheat.name in (board["white"]["name"], board["black"]["name"])
            result = "0-1" if board["black"]["name"] == cheat.name else "1-0"
            organiser.post(f"{api}/result", slot=board["slot"], result=result)
        return organiser.get(api)["isFinished"]

    wait_until(enter_results, "the last result")
    before = shown(club, id, people, "rapid")
    assert before["head"]["winner"]["name"] == cheat.name

    path = f"/api/user/{cheat.name}/disqualify"
    [preview] = organiser.get(path, tournaments=id)["tournaments"]
    organiser.post(path, tournaments=id, reason="A phone")
    after = shown(club, id, people, "rapid")
    assert cheat.name not in names(after["results"])
    assert [place["name"] for place in preview["podiumAfter"]] == names(after["results"])
    assert after["head"]["winner"]["name"] == names(after["results"])[0]
    assert after["ratings"][0][0] == before["ratings"][0][0] + preview["ratings"][cheat.name] < 1500
    assert len(preview["games"]) == (0 if system == "knockout" else wins)

    organiser.post(path, tournaments=id, undo=True)
    assert shown(club, id, people, "rapid") == before


def test_a_board_that_a_slip_has_closed_opens_again(club):
    organiser, _, api, people = hall(club, "swiss", nbRounds=2)
    boards = wait_until(lambda: open_boards(organiser, api, "swiss"), "round 1")
    path = f"{api}/player/{people[0].name}/disqualify"
    organiser.post(path, reason="The wrong row")
    assert len(open_boards(organiser, api, "swiss")) == 1
    organiser.post(path, undo=True)
    assert open_boards(organiser, api, "swiss") == boards


def test_if_one_event_refuses_none_is_changed(club):
    game, other = club.game(), club.person().create()
    ids, name = f"{game.tournament},{other}", game.white_person.name
    refusal = club.admin().http.post(
        f"/api/user/{name}/disqualify", json={"tournaments": ids, "reason": "x"}
    )
    assert refusal.json()["code"] == "notEntered"
    assert club.visitor().get(f"/api/tournament/{game.tournament}")["nbPlayers"] == 2
