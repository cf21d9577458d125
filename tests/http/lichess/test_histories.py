import json

from arena.tournament.ids import tournament_of
from tests.support.servers import is_live, wait_until


def rows(person, path, **query):
    response = person.http.get(path, params=query, headers={"Accept": "application/x-ndjson"})
    assert response.status_code == 200, response.text
    return [json.loads(line) for line in response.text.splitlines()]


def ids(person, name, **query):
    return [game["id"] for game in rows(person, f"/api/games/user/{name}", **query)]


def test_a_users_games_are_filtered_and_sorted(club):
    pair, visitor = club.bot_game(), club.visitor()
    bot, first = pair.white, pair.id
    pair.play("e2e4 e7e5")
    bot.act(first, "resign")
    second = bot.event_stream.expect("gameStart")["game"]["id"]
    pair.black.act(second, "move/e2e4")
    bot.act(second, "move/e7e5")
    bot.act(second, "resign")
    third = bot.event_stream.expect("gameStart")["game"]["id"]
    wait_until(lambda: ids(visitor, bot.name) == [second, first], "the archive")
    assert ids(visitor, bot.name, ongoing=True, max=2) == [third, second]
    assert ids(visitor, bot.name, ongoing=True, sort="dateAsc") == [first, second, third]
    assert ids(visitor, bot.name, ongoing=True, finished=False, vs=pair.black.name) == [third]
    assert ids(visitor, bot.name, color="white", perfType="blitz,rapid") == [first]
    assert ids(visitor, bot.name, ongoing=True, rated=False) == []
    assert ids(visitor, bot.name, ongoing=True, rated=True) == [third, second, first]
    for nothing in (
        {"vs": "x"},
        {"perfType": "bullet"},
        {"until": 1},
        {"max": 0},
    ):
        assert ids(visitor, bot.name, ongoing=True, **nothing) == []
    assert rows(visitor, f"/api/user/{bot.name}/current-game")[0]["id"] == third
    [played] = rows(visitor, f"/api/user/{bot.name}/tournament/played")
    assert (played["tournament"]["id"], played["player"]["rank"]) == (pair.tournament, 2)


def test_a_private_events_games_show_only_to_those_who_may_see_it(club):
    pair = club.bot_game(private=True)
    name = pair.white.name
    pair.white.act(pair.id, "resign")
    pair.white.event_stream.expect("gameStart")
    wait_until(lambda: ids(pair.organiser, name) == [pair.id], "the archive")
    assert len(ids(pair.black, name, ongoing=True)) == 2
    created = f"/api/user/{pair.organiser.name}/tournament/created"
    assert [each["id"] for each in rows(pair.organiser, created)] == [pair.tournament]
    for outsider in (club.visitor(), club.person()):
        assert ids(outsider, name, ongoing=True) == []
        assert (
            rows(outsider, created) == rows(outsider, f"/api/user/{name}/tournament/played") == []
        )
        assert outsider.http.post("/api/games/export/_ids", content=pair.id).text == ""
        assert outsider.http.get(f"/api/user/{name}/current-game").status_code == 404
        [status] = outsider.get("/api/users/status", ids=name, withGameIds=True)
        assert not status.keys() & {"playing", "playingId"}


def test_a_game_is_in_its_players_export_as_soon_as_they_hear_that_it_has_ended(club):
    pair, played = club.bot_game(), []
    bot, game = pair.white, pair.id
    for _ in range(3):
        bot.act(game, "resign")
        played.append(game)
        assert rows(bot, f"/game/export/{game}")[0]["counted"]
        assert ids(bot, bot.name, sort="dateAsc") == played
        assert ids(bot, bot.name) == played[::-1]
        game = bot.event_stream.expect("gameStart")["game"]["id"]


def test_games_of_live_and_of_archived_tournaments_come_in_one_order(club):
    pair = club.bot_game()
    bot, rival = pair.white, pair.black
    bot.post(f"/api/tournament/{pair.tournament}/withdraw")
    bot.act(pair.id, "resign")
    challenge = bot.post(f"/api/challenge/{rival.name}", **{"clock.limit": 60})["id"]
    rival.post(f"/api/challenge/{challenge}/accept")
    bot.act(challenge, "resign")
    wait_until(lambda: not is_live(club.server, tournament_of(challenge)), "the archive")
    assert ids(bot, bot.name) == [challenge, pair.id]
    assert ids(bot, bot.name, sort="dateAsc") == [pair.id, challenge]


def test_a_link_in_lichess_form_leads_to_the_game_for_those_who_may_see_it(club):
    pair = club.bot_game(private=True)
    for side, query in (("", ""), ("/white", "?side=white"), ("/black", "?side=black")):
        path = f"/{pair.id}{side}"
        assert pair.white.http.get(path).headers["location"] == f"/game/{pair.id}{query}"
        assert club.visitor().http.get(path).json() == {"error": "Not found", "code": "notFound"}
    assert pair.white.http.get("/doesnotexist").status_code == 404
