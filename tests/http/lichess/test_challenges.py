import pytest
import redis

from app.platform.limits import MAX_OPEN_CHALLENGES
from app.platform.redis import keys
from tests.support.servers import wait_until

CLOCK = {"clock.limit": 180, "clock.increment": 2}


def challenge(challenger, opponent, **fields):
    return challenger.post(f"/api/challenge/{opponent.name.lower()}", **CLOCK | fields)["id"]


def test_an_accepted_challenge_becomes_a_rated_game_with_its_id_and_no_tournament(club):
    person, bot, visitor = club.person(), club.bot(), club.visitor()
    socket, events = person.socket(), bot.events()
    id = challenge(person, bot, color="black", rated=True)
    told = events.expect("challenge")["challenge"]
    assert (told["id"], told["challenger"]["name"], told["color"]) == (id, person.name, "black")
    assert told["timeControl"] == {"type": "clock", "limit": 180, "increment": 2, "show": "3+2"}
    assert bot.get("/api/challenge") == {"in": [told], "out": []}
    bot.post(f"/api/challenge/{id}/accept")
    started, full = events.expect("gameStart")["game"], bot.game(id).expect("gameFull")
    snapshot = socket.expect("gameStart", game=id, color="black")
    bot.post(f"/api/bot/game/{id}/move/e2e4")
    person.post(f"/api/board/game/{id}/move/e7e5")
    bot.post(f"/api/bot/game/{id}/resign")
    assert socket.expect("rating", game=id)["ratingDiff"] > 0
    export = visitor.http.get(f"/game/export/{id}", headers={"Accept": "application/json"}).json()
    assert (export["winner"], started["id"]) == ("black", id)
    for shown in (started, full, snapshot, export):
        assert not shown.keys() & {"tournament", "tournamentId"}
    assert '[Event "Rated blitz game"]' in visitor.http.get(f"/api/games/user/{bot.name}").text
    assert not {frame["type"] for frame in socket.settled()} & {"score", "tournamentEnd"}


def test_a_challenge_is_no_tournament_while_open_or_once_archived(club, server):
    person, bot = club.person(), club.bot()
    id = challenge(person, bot)
    inner = id[:8]

    def check():
        for path in ("/api/tournament", f"/api/user/{person.name}/tournament/created"):
            assert inner not in person.http.get(path).text
        for tail in ("", "/results", "/games"):
            assert person.http.get(f"/api/tournament/{inner}{tail}").status_code == 404
        for tail in ("", "/join", "/start", "/terminate", f"/player/{bot.name}"):
            assert person.http.post(f"/api/tournament/{inner}{tail}").status_code == 404

    check()
    assert person.socket().refused("watch", tournament=inner)["code"] == "noSuchTournament"
    person.post(f"/api/challenge/{id}/cancel")
    with redis.Redis.from_url(server.redis_url) as store:
        wait_until(lambda: store.zscore(keys.LIVE, inner) is None, "it to be archived")
    check()
    assert person.get(f"/api/challenge/{id}/show")["status"] == "canceled"
    fields = {"system": "challenge", "clockTime": 3, "minutes": 10}
    assert person.http.post("/api/tournament", json=fields).status_code == 400


def test_a_declined_challenge_gives_its_reason_and_cannot_then_be_accepted(club):
    bot, person = club.bot(), club.person()
    events = bot.events()
    id = challenge(bot, person)
    assert person.socket().expect("challenge")["challenge"]["direction"] == "in"
    person.post(f"/api/challenge/{id}/decline", reason="tooFast")
    assert events.expect("challengeDeclined")["challenge"]["declineReasonKey"] == "toofast"
    assert "declined" in person.http.post(f"/api/challenge/{id}/accept").json()["error"]
    assert bot.get("/api/challenge") == {"in": [], "out": []}


def test_only_the_challenger_cancels_and_only_the_opponent_answers(club):
    person, bot, stranger = club.person(), club.bot(), club.person()
    id = challenge(person, bot)
    events = bot.events()
    assert events.expect("challenge")["challenge"]["id"] == id
    for who, action, status in (
        (person, "accept", 400),
        (bot, "cancel", 400),
        (stranger, "accept", 404),
    ):
        assert who.http.post(f"/api/challenge/{id}/{action}").status_code == status
    person.post(f"/api/challenge/{id}/cancel")
    assert events.expect("challengeCanceled")["challenge"]["id"] == id


@pytest.mark.parametrize("route", ["/api/bot/game/{}/abort", "/api/challenge/{}/cancel"])
def test_the_game_of_a_challenge_can_be_aborted(club, route):
    bot, opponent = club.bot(), club.bot()
    id = challenge(bot, opponent)
    opponent.post(f"/api/challenge/{id}/accept")
    stream = opponent.game(id)
    bot.post(route.format(id))
    assert stream.rest()[-1]["status"] == "aborted"


@pytest.mark.parametrize(
    "fields",
    [
        {"variant": "atomic"},
        {"fen": "8/8/8/8/8/k7/8/K7 w - - 0 1"},
        {"days": 3},
        {"rules": "noAbort"},
    ],
)
def test_a_setting_that_is_not_supported_is_refused_by_name(club, fields):
    response = club.person().http.post(f"/api/challenge/{club.bot().name}", data=CLOCK | fields)
    assert response.status_code == 400
    assert response.json()["error"].startswith(next(iter(fields)))


def test_nobody_challenges_themselves_or_keeps_too_many_open(club):
    person, bot = club.person(), club.bot()
    assert person.http.post(f"/api/challenge/{person.name}", json=CLOCK).status_code == 400
    ids = [challenge(person, bot) for _ in range(MAX_OPEN_CHALLENGES)]
    assert person.http.post(f"/api/challenge/{bot.name}", json=CLOCK).status_code == 429
    for id in ids:
        bot.post(f"/api/challenge/{id}/decline")
