"""What follows a disqualification beyond the standings, and comes back when it is undone."""

import pytest

from tests.http.test_cheats import names, shown
from tests.http.test_ratings import Evening
from tests.support.servers import is_live, wait_until


def pages(club, id, *paths):
    wait_until(lambda: not is_live(club.server, id), "the archive")
    return [club.admin().get(path) | {"version": 0} for path in paths]


def champions(trophies, name):
    found = [each for each in trophies["trophies"] if each["name"] == name]
    return [champion["name"] for trophy in found for champion in trophy["champions"]]


def test_prizes_trophies_and_a_finished_season(club):
    arbiter, people = club.arbiter(), [club.person(rating=1500) for _ in range(2)]
    (cheat, victim), cup, shield = people, f"Cup {arbiter.name}", f"Shield {arbiter.name}"
    series = arbiter.post("/api/series", name="Season", seasonTrophy=shield)["id"]
    evening = Evening(arbiter, people, series=series, prizes=[20], ratingPrize=5, trophy=cup)
    evening.play(cheat, victim)
    evening.archived(club)
    arbiter.post(f"/api/series/{series}", finished=True)
    paths = (f"{evening.path}/prizes", f"/api/series/{series}", "/api/trophies")
    before = pages(club, evening.id, *paths)

    evening.post(f"player/{cheat.name}/disqualify", reason="A phone")
    prizes, season, trophies = pages(club, evening.id, *paths)
    assert [award["name"] for award in prizes["awards"]] == [victim.name] * 2
    assert [(row["name"], row["score"]) for row in season["standing"]] == [(victim.name, 1)]
    assert champions(trophies, cup) == champions(trophies, shield) == [victim.name]

    evening.post(f"player/{cheat.name}/disqualify", undo=True)
    assert pages(club, evening.id, *paths) == before


def play_out(evening, winner):
    """Enter results until it is over. `winner` chooses from a board's two names."""

    def enter():
        playoff = evening.organiser.http.get(f"{evening.path}/playoff").json()
        games = [game for part in playoff.get("parts", ()) for game in part["games"]]
        for board in (*evening.boards(), *games):
            if "result" not in board:
                evening.win(board, winner(board["white"]["name"], board["black"]["name"]))
        return evening.get()["isFinished"]

    wait_until(enter, "the last result")


@pytest.mark.parametrize("place", [0, 2])
def test_an_event_that_a_playoff_decided(club, place):
    arbiter, people = club.arbiter(), [club.person() for _ in range(4)]
    evening = Evening(arbiter, people, playoff=True, prizes=[20, 10])
    play_out(evening, min)
    before = shown(club, evening.id, people, "rapid")
    paths = (f"{evening.path}/prizes", f"{evening.path}/playoff")
    documents, cheat = pages(club, evening.id, *paths), names(before["results"])[place]

    evening.post(f"player/{cheat}/disqualify", reason="A phone")
    if place == 0:
        # The victim now ties for first, and the new playoff waits for the arbiter.
        wait_until(lambda: arbiter.http.post(f"{evening.path}/next-round").is_success, "the tie")
    play_out(evening, max)
    after = shown(club, evening.id, people, "rapid")
    assert after["head"]["winner"]["name"] == names(after["results"])[0] != cheat

    evening.post(f"player/{cheat}/disqualify", undo=True)
    again = shown(club, evening.id, people, "rapid")
    # The games of a second playoff were played, and stay in the export.
    assert again | {"games": ""} == before | {"games": ""}
    assert pages(club, evening.id, *paths) == documents


def online(club, organiser, id, teams=(None, None), people=None):
    """White beats Black. Gives them in that order."""
    people = people or [club.person(), club.person()]
    sockets = [person.socket() for person in people]
    for socket, team in zip(sockets, teams, strict=True):
        socket.send("join", tournament=id, team=team)
        socket.settled()
    organiser.post(f"/api/tournament/{id}/start")
    starts = [socket.expect("gameStart") for socket in sockets]
    white, black = people if starts[0]["color"] == "white" else people[::-1]
    for person, action in ((white, "move/e2e4"), (black, "move/e7e5"), (black, "resign")):
        person.post(f"/api/board/game/{starts[0]['game']}/{action}")
    sockets[0].expect("rating")
    return white, black


def test_a_swiss_online(club):
    admin = club.admin()
    id = admin.post("/api/tournament", system="swiss", clockTime=3, nbRounds=1, waitMinutes=9)["id"]
    cheat, victim = people = online(club, admin, id)
    before, api = shown(club, id, people, "blitz"), f"/api/tournament/{id}"
    table = pages(club, id, f"{api}/crosstable")
    admin.post(f"{api}/player/{cheat.name}/disqualify", reason="An engine")
    after = shown(club, id, people, "blitz")
    assert after["head"]["winner"]["name"] == victim.name
    assert after["ratings"] == before["ratings"][::-1]
    assert '[Result "0-1"]' in after["games"]
    admin.post(f"{api}/player/{cheat.name}/disqualify", undo=True)
    assert shown(club, id, people, "blitz") == before
    assert pages(club, id, f"{api}/crosstable") == table


def test_a_team_battle(club):
    admin, people = club.admin(), [club.person(), club.person()]
    teams = [club.team(person) for person in people]
    id = admin.create(waitMinutes=9, teamBattleByTeam=club.team(admin))
    admin.post(f"/api/tournament/team-battle/{id}", teams=",".join(teams), nbLeaders=1)
    cheat, victim = online(club, admin, id, teams, people)
    admin.post(f"{(api := f'/api/tournament/{id}')}/terminate")
    before = pages(club, id, f"{api}/teams")
    admin.post(f"{api}/player/{cheat.name}/disqualify", reason="An engine")
    [after] = pages(club, id, f"{api}/teams")
    scores = [(team["id"], team["score"]) for team in after["teams"] if team["score"]]
    assert scores == [(teams[people.index(victim)], 2)]
    admin.post(f"{api}/player/{cheat.name}/disqualify", undo=True)
    assert pages(club, id, f"{api}/teams") == before
