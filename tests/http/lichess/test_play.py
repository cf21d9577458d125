import pytest

from tests.support.club import Person, ends_after_the_full_game, numbered
from tests.support.servers import wait_until
from tests.unit.arena.game.table import quiet_moves


def paused(person, tournament):
    return person.get(f"/api/tournament/{tournament}")["me"]["withdraw"]


def test_an_open_event_stream_is_paired_again_with_no_further_call(club):
    pair = club.bot_game()
    pair.white.act(pair.id, "resign")
    assert pair.white.event_stream.expect("gameStart")["game"]["id"] != pair.id


def test_a_bot_and_a_browser_meet_and_talk(club):
    tournament, person, bot = club.person().create(), club.person(), club.bot()
    socket, events = person.socket(), bot.events()
    socket.send("join", tournament=tournament)
    bot.post(f"/api/tournament/{tournament}/join")
    start, game = socket.expect("gameStart"), events.expect("gameStart")["game"]
    assert start[game["color"]]["title"] == "BOT"
    stream, id = bot.game(game["id"]), game["id"]
    for ply, uci in enumerate(("e2e4", "e7e5"), 1):
        if (ply == 1) == (game["color"] == "white"):
            bot.post(f"/api/bot/game/{id}/move/{uci}")
        else:
            socket.send("move", game=id, uci=uci, ply=ply)
        assert numbered(club.server, socket.expect("move", ply=ply)) == [("move", ply)]
        bot.act(id, "chat", data={"room": "player", "text": f"<{ply}>"})
        assert socket.expect("chatLine", game=id)["text"] == f"<{ply}>"
    stream.expect("gameState", moves="e2e4 e7e5")
    person.post(f"/api/board/game/{id}/chat", room="player", text="Hello")
    assert stream.expect("chatLine", username=person.name)["text"] == "Hello"
    lines = person.get(f"/api/board/game/{id}/chat")
    assert [line["text"] for line in lines] == ["<1>", "<2>", "Hello"]


def test_a_draw_is_offered_and_accepted_along_with_moves(club):
    pair, offering = club.bot_game(), {"offeringDraw": "true"}
    stream = pair.black.game(pair.id)
    assert pair.white.act(pair.id, "move/e2e4", params=offering).is_success
    assert "wdraw" not in stream.expect("gameState", moves="e2e4")
    pair.black.act(pair.id, "move/e7e5")
    pair.white.act(pair.id, "move/g1f3", params=offering)
    assert stream.expect("gameState", wdraw=True)["moves"] == "e2e4 e7e5 g1f3"
    assert pair.black.act(pair.id, "move/e5e4", params=offering).status_code == 400
    assert pair.black.act(pair.id, "move/b8c6", params=offering).is_success
    assert stream.rest()[-1]["status"] == "draw"


def test_berserk_reaches_the_stream_with_the_new_clock_and_no_increment(club):
    pair = club.bot_game(clockIncrement=2)
    stream = pair.black.game(pair.id)
    pair.white.act(pair.id, "berserk")
    state = stream.expect("gameState", wtime=90_000)
    assert (state["moves"], state["winc"], state["binc"]) == ("", 0, 2_000)


def test_armageddon_has_its_true_clocks_and_no_increment_until_it_is_earned(club):
    pair = club.bot_game(armageddon=True, clockTime=5)
    state = pair.white.game(pair.id).expect("gameFull")["state"]
    assert [state[key] for key in ("wtime", "btime", "winc", "binc")] == [300_000, 240_000, 0, 0]
    pair.play(" ".join(quiet_moves(119)))
    state = pair.white.game(pair.id).expect("gameFull")["state"]
    assert (state["winc"], state["binc"]) == (3_000, 0)


def test_castling_is_taken_in_either_spelling(club):
    pair = club.bot_game()
    pair.play("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1 e8g8")
    assert pair.white.game(pair.id).expect("gameFull")["state"]["moves"].endswith("e1g1 e8g8")


def test_a_player_hears_that_the_opponent_has_gone_and_come_back_and_can_claim(club):
    returning, lost = club.bot_game(clockTime=2), club.bot_game(clockTime=2)
    returning.play("e2e4 e7e5 g1f3")
    # A queen down, Black has a third of the usual wait.
    lost.play("e2e4 e7e5 g1f3 d8h4 f3h4")
    streams = [pair.white.game(pair.id) for pair in (returning, lost)]
    socket = returning.white.socket()
    returning.black.event_stream.close()
    lost.black.event_stream.close()
    assert 0 < streams[0].expect("opponentGone", gone=True)["claimWinInSeconds"] <= 35
    assert socket.expect("opponentGone")["game"] == returning.id
    assert returning.white.act(returning.id, "claim-victory").json()["code"] == "claimTooEarly"
    returning.black.game(returning.id)
    streams[0].expect("opponentGone", gone=False)
    streams[1].expect("opponentGone", gone=True, claimWinInSeconds=0)
    lost.white.post(f"/api/board/game/{lost.id}/claim-victory/")
    assert streams[1].rest()[-1]["status"] == "timeout"


@pytest.mark.parametrize("withdraws", [False, True])
def test_a_bot_that_missed_a_game_is_back_when_it_reconnects_unless_it_withdrew(club, withdraws):
    pair = club.bot_game(firstMoveSeconds=0.5)
    pair.white.event_stream.expect("gameFinish")
    wait_until(lambda: paused(pair.white, pair.tournament), "the pause")
    pair.black.event_stream.close()
    if withdraws:
        pair.white.post(f"/api/tournament/{pair.tournament}/withdraw")
    pair.white.events()
    assert paused(pair.white, pair.tournament) is withdraws


def test_a_user_is_online_and_playing_only_while_that_is_so(club):
    pair, visitor = club.bot_game(), club.visitor()

    def status():
        return visitor.get("/api/users/status", ids=f"{pair.white.name},x", withGameIds="True")[0]

    assert {"online": True, "title": "BOT", "playingId": pair.id}.items() <= status().items()
    assert pair.white.name in visitor.http.get("/api/bot/online").text
    pair.white.event_stream.close()
    wait_until(lambda: not status()["online"], "the bot to leave")
    assert pair.white.name not in visitor.http.get("/api/bot/online").text


def test_streams_need_a_scope_and_end_when_their_token_is_revoked(club, server):
    pair = club.bot_game()

    def narrowed(scope):
        made = pair.white.post("/api/account/tokens", scopes=[scope], description="Test")
        return made["id"], Person(server, club, pair.white.name, made["token"])

    _, reader = narrowed("tournament:read")
    assert reader.http.get("/api/stream/event").status_code == 403
    assert reader.act(pair.id, "move/e2e4").status_code == 403
    id, player = narrowed("bot:play")
    events, game = player.events(), player.game(pair.id)
    pair.white.http.delete(f"/api/account/tokens/{id}")
    assert ends_after_the_full_game(server, game)
    assert events.rest()[0]["type"] == "gameStart"


@pytest.mark.parametrize(
    "route",
    [
        "POST /api/challenge/ai",
        "POST /api/import",
        "GET /api/games/export/imports",
        "GET /api/account/email",
        "GET /api/puzzle/daily",
        "GET /api/stream/game/abcdefgh",
    ],
)
def test_a_lichess_route_that_is_not_served_is_a_json_404(club, route):
    response = club.person().http.request(*route.split())
    assert (response.status_code, bool(response.json()["error"])) == (404, True)
