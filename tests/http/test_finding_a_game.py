"""Quick pairing, open challenges, rematches, takebacks and chat at the board."""

from contextlib import contextmanager

from tests.support.servers import wait_until

CLOCK = {"clock.limit": 300, "clock.increment": 2}


def code(person, path, **fields):
    return person.http.post(path, json=fields).json().get("code")


@contextmanager
def seeking(person, **terms):
    with person.http.stream("POST", "/api/board/seek", data=terms) as answer:
        assert answer.status_code == 200
        yield answer


def seekers(club, minutes):
    pools = club.visitor().get("/api/pool")["pools"]
    return sum(pool["players"] for pool in pools if pool["clock"]["initial"] == minutes * 60)


def friendly(club, **terms):
    white, black = club.person(), club.person()
    game = white.post(f"/api/challenge/{black.name}", color="white", **CLOCK, **terms)["id"]
    black.post(f"/api/challenge/{game}/accept")
    return white, black, game


def test_a_seek_is_paired_on_its_terms_and_never_across_a_block(club):
    one, blocked, choosy, other = (club.person() for _ in range(4))
    one.post(f"/api/rel/block/{blocked.name}")
    events = one.events()
    with (
        seeking(one, time=7, increment=1, rated=True, color="black") as sought,
        seeking(blocked, time=7, increment=1, rated=True, color="black"),
        seeking(choosy, time=7, increment=1, rated=True, ratingRange="2500-2900"),
    ):
        wait_until(lambda: seekers(club, 7) == 3, "the pool's size")
        blocked.post(f"/api/rel/block/{other.name}")
        with seeking(other, time=7, increment=1, rated=True):
            game = events.expect("gameStart")["game"]
        assert (game["opponent"]["username"], game["color"]) == (other.name, "black")
        assert game["rated"] and sought.read().strip() == b""
        wait_until(lambda: seekers(club, 7) == 2, "the pool's size")
    wait_until(lambda: seekers(club, 7) == 0, "the pool's size")
    assert code(one, "/api/board/seek", time=7) == "playing"
    assert code(club.bot(), "/api/board/seek", time=7) == "noBots"
    assert code(club.visitor(), "/api/board/seek", time=7) == "signIn"
    assert code(choosy, "/api/board/seek", time=7, ratingRange="high") == "badField"
    one.act(game["id"], "abort")
    export = one.http.get(f"/game/export/{game['id']}", headers={"Accept": "application/json"})
    assert game["source"] == export.json()["source"] == "pool"


def test_a_house_bot_plays_a_casual_game_and_takes_a_rematch(club):
    person = club.person()
    socket = person.socket()
    game = person.post("/api/pool/house-bot", time=3, color="black", level=1)["id"]
    start = socket.expect("gameStart", game=game)
    assert (start["white"]["name"], start["rated"]) == ("PawnBot-0", False)
    socket.expect("move", game=game, ply=1)
    assert code(person, "/api/pool/house-bot", time=3) == "playing"
    person.act(game, "resign")
    again = person.post(f"/api/game/{game}/rematch")["id"]
    assert socket.expect("gameStart", game=again)["color"] == "white"
    person.act(again, "abort")


def test_an_open_challenge_is_played_by_the_first_two_who_accept_it(club):
    maker, blocked, friend, late = (club.person() for _ in range(4))
    maker.post(f"/api/rel/block/{blocked.name}")
    made = maker.post("/api/challenge/open", **CLOCK)
    api = f"/api/challenge/{made['id']}"
    assert made["url"].endswith(f"/challenge/{made['id']}") and made["challenger"] is None
    maker.post(f"{api}/accept", color="black")
    maker.post(f"{api}/accept")
    seen = club.visitor().get(f"/api/challenge/open/{made['id']}")
    assert (seen["challenger"]["name"], seen["status"]) == (maker.name, "created")
    assert code(blocked, f"{api}/accept") == "blocked"
    assert code(late, f"{api}/cancel") == code(late, f"{api}/decline") == "notYours"
    assert code(friend, f"{api}/accept", color="black") == "colorTaken"
    friend.post(f"{api}/accept")
    assert friend.game(made["id"]).expect("gameFull")["white"]["name"] == friend.name
    assert code(late, f"{api}/accept") == "challengeClosed"
    friend.act(made["id"], "abort")

    named = maker.post("/api/challenge/open", users=f"{friend.name},{blocked.name}", **CLOCK)["id"]
    assert code(late, f"/api/challenge/{named}/accept") == "notYours"
    maker.post(f"/api/challenge/{named}/cancel")
    assert code(friend, f"/api/challenge/{named}/accept") == "challengeClosed"


def test_a_rematch_swaps_colours_and_plays_a_chess960_position_from_both_sides(club):
    white, black, game = friendly(club, variant="chess960", rated=True)
    first = white.game(game).expect("gameFull")
    assert code(white, f"/api/game/{game}/rematch") == "noRematch"
    white.act(game, "resign")
    assert code(club.person(), f"/api/game/{game}/rematch") == "notYourGame"
    socket = black.socket()
    offer = white.post(f"/api/game/{game}/rematch")
    assert socket.expect("challenge")["challenge"]["rematchOf"] == game
    assert white.post(f"/api/game/{game}/rematch")["id"] == offer["id"]
    assert black.post(f"/api/game/{game}/rematch")["status"] == "accepted"
    second = white.game(offer["id"]).expect("gameFull")
    assert (second["white"]["name"], second["rated"]) == (black.name, True)
    assert second["initialFen"] == first["initialFen"]
    assert white.act(offer["id"], "takeback/yes").json()["code"] == "noTakeback"
    white.act(offer["id"], "abort")


def test_a_takeback_shortens_the_game_and_a_stale_resend_does_not_undo_it(club):
    white, black, game = friendly(club)
    socket, stream = white.socket(), black.game(game)
    for mover, uci in ((white, "e2e4"), (black, "e7e5"), (white, "d1h5")):
        mover.act(game, f"move/{uci}").raise_for_status()
    white.act(game, "takeback/yes")
    stream.expect("gameState", wtakeback=True)
    black.act(game, "takeback/no")
    socket.expect("takebackDecline", color="black")
    assert white.act(game, "takeback/yes").json()["code"] == "noTakeback"
    black.act(game, "move/b8c6")
    socket.send("takeback", game=game)
    socket.expect("takebackOffer", where=lambda frame: frame["seq"] > 6)
    black.act(game, "takeback/1")
    assert socket.expect("takeback", ply=2, takebacks=1)["btime"] == 300_000
    assert "wtakeback" not in stream.expect("gameState", moves="e2e4 e7e5")
    assert socket.refused("move", game=game, uci="d1h5", ply=3, takebacks=0)["code"] == "wrongPly"
    socket.send("move", game=game, uci="g1f3", ply=3, takebacks=1)
    stream.expect("gameState", moves="e2e4 e7e5 g1f3")
    # Black's first move goes too, and has its countdown again.
    black.act(game, "takeback/yes")
    white.act(game, "takeback/yes")
    assert socket.expect("takeback", ply=1)["countdown"] == 30_000
    black.act(game, "move/c7c5").raise_for_status()
    black.act(game, "resign")
    export = white.http.get(f"/game/export/{game}", headers={"Accept": "application/json"})
    assert export.json()["moves"] == "e4 c5"


def test_chat_at_the_board_says_why_a_line_is_refused(club):
    white, black, game = friendly(club)
    socket, chat = black.socket(), f"/api/game/{game}/chat"
    socket.expect("gameStart")
    white.post(chat, text="Good luck")
    socket.expect("chatLine", username=white.name, text="Good luck")
    black.post(f"/api/rel/block/{white.name}")
    assert code(white, chat, text="Hello?") == "blocked"
    assert white.act(game, "chat", json={"text": "Hello?"}).status_code == 200
    assert black.get(f"/api/board/game/{game}/chat") == []
    white.act(game, "abort")


def test_a_ban_ends_a_game_made_by_link_and_the_links_that_wait(club):
    maker, first, second = (club.person() for _ in range(3))
    moderator = club.moderator()
    game, unused = (maker.post("/api/challenge/open", **CLOCK)["id"] for _ in range(2))
    for person in (first, second):
        person.post(f"/api/challenge/{game}/accept")
    stream = second.game(game)
    moderator.post(f"/api/user/{first.name}/ban", reason="Rude")
    assert stream.rest()[-1]["status"] != "started"
    moderator.post(f"/api/user/{maker.name}/ban", reason="Rude")
    assert code(second, f"/api/challenge/{unused}/accept") == "challengeClosed"


def test_a_seek_that_stands_ends_when_the_site_switches_challenges_off(club):
    with seeking(club.person(), time=9):
        wait_until(lambda: seekers(club, 9) == 1, "the seek")
        club.admin().post("/api/site", challenges=False)
        try:
            wait_until(lambda: seekers(club, 9) == 0, "its end")
        finally:
            club.admin().post("/api/site", challenges=True)


def test_whom_the_organiser_has_muted_is_silent_at_the_board_too(club):
    game = club.game()
    mute = f"/api/tournament/{game.tournament}/player/{game.white_person.name}/mute"
    game.organiser.post(mute)
    assert code(game.white_person, f"/api/game/{game.id}/chat", text="Hello") == "muted"
    game.organiser.post(mute, muted=False)
    game.white_person.post(f"/api/game/{game.id}/chat", text="Sorry")
    assert game.black.expect("chatLine")["text"] == "Sorry"
