"""Nobody loses rating in a tournament that a stranger entered them in."""


def refusal(person, path, **fields):
    response = person.http.post(f"/api/tournament/{path}", json=fields)
    assert response.status_code == 403, response.text
    return response.json()["code"]


def test_a_stranger_is_entered_in_a_rated_tournament_by_no_route(club):
    organiser, name = club.person(), club.person().name
    rated, casual = (
        organiser.create(system="knockout", waitMinutes=5, rated=rated) for rated in (True, False)
    )
    assert refusal(organiser, f"{rated}/player/{name}") == "mustJoin"
    assert refusal(organiser, f"{rated}/players", usernames=[name]) == "mustJoin"
    organiser.post(f"/api/tournament/{casual}/player/{name}")
    assert refusal(organiser, casual, rated=True) == "enteredUnrated"
    organiser.post(f"/api/tournament/{casual}/terminate")
    assert refusal(organiser, f"{rated}/qualify", **{"from": casual}, nb=1) == "mustJoin"
    assert organiser.get(f"/api/tournament/{rated}")["nbPlayers"] == 0


def test_an_admin_enters_anyone_and_one_on_the_roster_enters_another(club):
    admin, organiser, fellow, stranger = club.person(admin=True), *(club.person() for _ in "abc")
    rows = "".join(f"Ann {p.name},{p.name}\n" for p in (organiser, fellow))
    admin.http.post("/api/roster/import?link=true", content=f"name,username\n{rows}")
    id = organiser.create(waitMinutes=5)
    organiser.post(f"/api/tournament/{id}/player/{fellow.name}")
    assert refusal(organiser, f"{id}/player/{stranger.name}") == "mustJoin"
    admin.post(f"/api/tournament/{id}/player/{stranger.name}")
    assert organiser.get(f"/api/tournament/{id}")["nbPlayers"] == 2
