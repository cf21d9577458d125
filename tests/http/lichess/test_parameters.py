"""Lichess's parameters are honoured or refused by name, and its required fields are there."""

import json

import pytest

from tests.support.servers import wait_until

MATE = "f2f3 e7e5 g2g4 d8h4"
ARENA = {"clockTime": 3, "minutes": 10, "waitMinutes": 60}
SWISS = {"clock.limit": 180, "clock.increment": 2, "nbRounds": 3}


def lines(person, path, **query):
    response = person.http.get(path, params=query, headers={"Accept": "application/x-ndjson"})
    assert response.status_code == 200, response.text
    return [json.loads(line) for line in response.text.splitlines()]


def new_team(leader):
    return leader.post("/api/team", name=f"Team {leader.name}")["id"]


def new_swiss(club, leader, team, **fields):
    made = leader.post(f"/api/swiss/new/{team}", **SWISS | fields)["id"]
    club.created.append((leader, made))
    return made


def refusal(response):
    assert response.status_code == 400, response.text
    return response.json()["error"]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        *(
            ("/api/games/user/{}", n)
            for n in ("analysed", "division", "literate", "withBookmarked")
        ),
        *(("/api/user/{}", name) for name in ("trophies", "rank", "fideId")),
        ("/api/player/autocomplete", "teacher"),
    ],
)
def test_what_we_lack_is_refused_by_name_unless_it_is_switched_off(club, path, name):
    person = club.person()
    path = path.format(person.name)
    assert person.http.get(path, params={"term": "abc", name: "False"}).status_code == 200
    asked = person.http.get(path, params={"term": "abc", name: "true"})
    assert refusal(asked) == f"{name}: this is not supported"


@pytest.mark.parametrize(
    ("name", "off", "on"),
    [
        ("conditions.nbRatedGame.nb", 0, 5),
        ("conditions.accountAge", 0, 7),
        ("conditions.playYourGames", False, True),
    ],
)
def test_a_condition_that_we_lack_passes_only_when_it_is_off(club, name, off, on):
    leader = club.person()
    team = new_team(leader)
    leader.create(**ARENA, **{name: off})
    new_swiss(club, leader, team, **{name: off})
    for path, fields in (("/api/tournament", ARENA), (f"/api/swiss/new/{team}", SWISS)):
        assert refusal(leader.http.post(path, json=fields | {name: on})).startswith(name)


def test_a_challenge_refuses_what_it_cannot_do(club):
    one, other = club.person(), club.person()
    path, clock = f"/api/challenge/{other.name}", {"clock.limit": 60}
    assert "keepAliveStream" in refusal(one.http.post(path, json=clock | {"keepAliveStream": True}))
    made = one.post(path, **clock, keepAliveStream=False)
    assert made["perf"].keys() == {"name", "icon"}
    path = f"/api/challenge/{made['id']}"
    assert "color" in refusal(other.http.post(f"{path}/accept?color=white"))
    assert "opponentToken" in refusal(one.http.post(f"{path}/cancel?opponentToken=x"))
    one.post(f"{path}/cancel")


def test_an_export_has_the_opening_and_the_last_position_when_asked(club):
    pair = club.bot_game(clockIncrement=2, name="Friday")
    pair.play("g1f3 b8c6 e2e4 e7e5 f1b5 h7h5")
    path = f"/game/export/{pair.id}"
    [plain] = lines(pair.white, path, opening=False, evals=True)
    assert not {"opening", "lastFen"} & plain.keys()
    assert plain["clock"] == {"initial": 180, "increment": 2, "totalTime": 260}
    assert plain["source"] == "arena"
    assert plain["arenaTour"] == {"id": pair.tournament, "name": "Friday"}
    [full] = lines(pair.white, path, opening=True, lastFen=True, pgnInJson=True)
    assert full["opening"] == {"eco": "C60", "name": "Ruy Lopez", "ply": 5}
    assert full["lastFen"].startswith("r1bqkbnr/pppp1pp1/2n5/1B2p2p/4P3/5N2/PPPP1PPP/RNBQK2R w")
    assert '[ECO "C60"]\n[Opening "Ruy Lopez"]' in full["pgn"]


def test_a_result_with_no_game_follows_the_options_of_an_export(club):
    arbiter = club.arbiter()
    hall = arbiter.create(
        system="roundRobin", overTheBoard=True, waitMinutes=60, firstMoveSeconds=None
    )
    for _ in range(2):
        arbiter.post(f"/api/tournament/{hall}/player/{club.bot().name}")
    arbiter.post(f"/api/tournament/{hall}/start")
    wait_until(lambda: arbiter.get(f"/api/tournament/{hall}").get("round"), "round 1")
    [board] = arbiter.get(f"/api/tournament/{hall}/rounds")["rounds"][0]["boards"]
    arbiter.post(f"/api/tournament/{hall}/result", slot=board["slot"], result="1-0")
    path = f"/api/tournament/{hall}/games"
    assert arbiter.http.get(path, params={"tags": False}).text.strip() == "1-0"
    [game] = lines(arbiter, path, pgnInJson=True, moves=False)
    assert '[Result "1-0"]' in game["pgn"] and "moves" not in game


def test_a_kind_of_game_that_is_not_played_here_matches_nothing(club):
    pair = club.bot_game()
    pair.play(MATE)
    path = f"/api/games/user/{pair.white.name}"
    assert [g["id"] for g in lines(pair.white, path, perfType="blitz,correspondence")] == [pair.id]
    assert lines(pair.white, path, perfType="correspondence,atomic") == []
    assert refusal(pair.white.http.get(path, params={"perfType": "blits"})).startswith("perfType")


def test_a_profile_has_its_address_its_progress_and_the_games_against_the_reader(club, server):
    pair = club.bot_game()
    path = f"/api/user/{pair.black.name}"
    before = pair.white.get(path)
    assert (before["count"]["playing"], before["perfs"]["blitz"]["prog"]) == (1, 0)
    assert before["url"].endswith(f"/@/{pair.black.name}")
    pair.play(MATE)
    wait_until(lambda: pair.white.get(path)["count"]["all"], "the archive")
    after = pair.white.get(path)
    blitz = after["perfs"]["blitz"]
    assert blitz["prog"] == blitz["rating"] - before["perfs"]["blitz"]["rating"] > 0
    assert (after["count"]["me"], after["perfs"]["rapid"]["prog"]) == (1, 0)


def test_a_game_in_play_shows_its_clock_its_turn_and_its_countdown(club):
    pair = club.bot_game(clockIncrement=2)
    [status] = pair.black.get("/api/users/status", ids=pair.white.name, withGameMetas=True)
    assert status["playing"] == {"id": pair.id, "clock": "3+2", "variant": "standard"}
    assert [p.get("/api/account/playing")["nbMyTurn"] for p in (pair.white, pair.black)] == [1, 0]
    stream = pair.white.game(pair.id)
    countdown = stream.expect("gameFull")["state"]["expiration"]
    assert 0 <= countdown["idleMillis"] < countdown["millisToMove"] >= 60_000
    pair.play("e2e4 e7e5")
    assert "expiration" not in stream.expect("gameState", moves="e2e4 e7e5")


def test_pair_me_asap_gets_a_player_with_no_connection_one_game(club):
    arena = club.person().create()
    idle, *eager = (club.person() for _ in range(3))
    idle.post(f"/api/tournament/{arena}/join", pairMeAsap=False)
    for person in (*eager, eager[0]):
        person.post(f"/api/tournament/{arena}/join", pairMeAsap=True)
    wait_until(lambda: eager[0].get("/api/account/playing")["nowPlaying"], "a game")
    [game] = eager[0].get("/api/account/playing")["nowPlaying"]
    assert game["opponent"]["username"] == eager[1].name
    assert not idle.get("/api/users/status", ids=eager[1].name)[0]["online"]


def test_the_lists_of_a_team_are_filtered(club):
    first, second = club.person(), club.person()
    team = new_team(first)
    second.post(f"/team/{team}/join")
    first.post(f"/api/team/{team}/leader/{second.name}")
    ours = {"conditions.teamMember.teamId": team, "waitMinutes": 60}
    made = {
        "arena": (first.create(name="Early", **ours), second.create(name="Late", **ours)),
        "swiss": (new_swiss(club, first, team, name="Early"), new_swiss(club, second, team)),
    }
    for system, (early, late) in made.items():
        for query, expected in (
            ({"max": 200, "status": "created"}, {early, late}),
            ({"status": "finished"}, set()),
            ({"createdBy": second.name.lower()}, {late}),
            ({"name": "early", "max": 1}, {early}),
        ):
            found = lines(first, f"/api/team/{team}/{system}", **query)
            assert {line["id"] for line in found} == expected, (system, query)


def test_autocomplete_keeps_to_a_team_or_to_a_tournament_that_the_caller_may_see(club):
    leader, player, path = club.person(), club.person(), "/api/player/autocomplete"
    assert player.get(path, term="p", team=new_team(leader)) == [leader.name]
    arena = leader.create(password="code", waitMinutes=60)
    player.post(f"/api/tournament/{arena}/join", password="code")
    assert leader.get(path, term="p", tour=arena) == [player.name]
    assert club.visitor().http.get(path, params={"term": "p", "tour": arena}).status_code == 404
    assert leader.get(path, term=player.name, exists=True) is True
    assert leader.get(path, term=player.name[:-1], exists=True) is False


def test_an_interval_of_minus_one_puts_a_manual_swiss_back_on_the_clock(club):
    leader = club.person()
    swiss = new_swiss(club, leader, new_team(leader), roundInterval=99_999_999)
    leader.post(f"/api/swiss/{swiss}/edit", roundInterval=-1)
    assert leader.get(f"/api/tournament/{swiss}")["roundInterval"] == 30


def test_a_swiss_says_which_of_its_conditions_the_reader_meets(club):
    leader = club.person()
    swiss = new_swiss(club, leader, new_team(leader), **{"conditions.minRating.rating": 1000})
    assert leader.get(f"/api/swiss/{swiss}")["verdicts"]["accepted"]
    verdicts = club.person().get(f"/api/swiss/{swiss}")["verdicts"]
    team, rating = verdicts["list"]
    assert not verdicts["accepted"] and "not in the team" in team["verdict"]
    assert rating == {"condition": "Rated at least 1000", "verdict": "ok"}


def test_the_game_of_a_swiss_says_that_it_is_one(club):
    arbiter, bots = club.arbiter(), [club.bot(), club.bot()]
    swiss = arbiter.create(system="swiss", nbRounds=1, waitMinutes=60)
    streams = [bot.events() for bot in bots]
    for bot in bots:
        arbiter.post(f"/api/tournament/{swiss}/player/{bot.name}")
    arbiter.post(f"/api/tournament/{swiss}/start")
    game = streams[0].expect("gameStart")["game"]
    [exported] = lines(arbiter, f"/game/export/{game['id']}")
    assert game["source"] == exported["source"] == "swiss"
    assert exported["swissTour"]["id"] == swiss and "arenaTour" not in exported
