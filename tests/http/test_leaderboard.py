from tests.unit.arena.game.table import FOOLS_MATE


def test_a_spectator_is_pushed_the_standings_when_a_game_ends(club):
    game, spectator = club.game(), club.visitor().socket()
    spectator.send("watch", tournament=game.tournament)
    assert [row["score"] for row in spectator.expect("standings")["players"]] == [0, 0]
    assert spectator.expect("tournament")["featured"] == {"id": game.id}

    game.play(FOOLS_MATE)

    leader = spectator.expect("standings", lambda f: f["players"][0]["score"])["players"][0]
    assert (leader["rank"], leader["name"], leader["score"]) == (1, game.black_person.name, 2)
    assert leader["sheet"] == {"scores": "2", "fire": False, "reasons": ["win"]}


def test_a_player_turns_the_page_and_is_told_their_own_rank(club):
    people = [club.person() for _ in range(12)]
    tournament = people[0].create(waitMinutes=60)
    for person in people:
        person.post(f"/api/tournament/{tournament}/join")
    socket = people[-1].socket()

    socket.send("watch", tournament=tournament, page=2)

    rows = socket.expect("standings", page=2, nbPlayers=12)["players"]
    assert [(row["rank"], row["name"], row.get("away")) for row in rows] == [
        (11, people[10].name, True),
        (12, people[11].name, None),
    ]
    assert socket.expect("me")["rank"] == 12
    page = people[-1].get(f"/api/tournament/{tournament}", page=2)
    assert (page["standing"]["players"], page["me"]["rank"]) == (rows, 12)
    people[0].post(f"/api/tournament/{tournament}/withdraw")
    assert socket.expect("me")["rank"] == 11


def test_a_player_is_found_by_part_of_their_name(club):
    game = club.game()
    name = game.white_person.name
    found = game.organiser.get(f"/api/tournament/{game.tournament}/search", term=name[1:].upper())
    assert [row["name"] for row in found["players"]] == [name]


def test_the_history_follows_a_leader_game_by_game(club):
    game = club.game()
    game.play(FOOLS_MATE)
    game.black.expect("score")
    leader = game.organiser.get(f"/api/tournament/{game.tournament}/history")["players"][0]
    assert leader["name"] == game.black_person.name
    assert [score for _, score in leader["points"]] == [0, 2]


def test_a_loopback_server_says_that_its_links_reach_no_other_device(club):
    organiser = club.person()
    about = organiser.get("/api/server")
    assert (about["url"], about["loopbackOnly"]) == (club.server.url, True)
    code = organiser.http.get(f"/api/tournament/{organiser.create()}/qr.svg")
    assert code.headers["content-type"] == "image/svg+xml"
    assert "<svg" in code.text


def test_all_of_a_crowd_get_every_move_and_the_result(club):
    game, visitor = club.game(), club.visitor()
    crowd = [visitor.socket() for _ in range(300)]
    for spectator in crowd:
        spectator.send("watch", tournament=game.tournament)
        spectator.send("watch", game=game.id)
        spectator.expect("game")

    game.play(FOOLS_MATE)

    for spectator in crowd:
        spectator.expect("standings", lambda frame: frame["players"][0]["score"] == 2)
        spectator.expect("gameEnd")
        assert [f["ply"] for f in spectator.unread if f["type"] == "move"] == [1, 2, 3, 4]
